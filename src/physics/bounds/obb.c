// Oriented boxes.
#include <glaise/bounds.h>
#include <glaise/matrix.h>

#include "base/error.h"

enum { JACOBI_TURNS = 24, SHRINK_ROUNDS = 48 };

static glaise_obb fit(const glaise_vec3 *points, size_t count, glaise_quat rotation) {
    glaise_mat3 axes = glaise_mat3_from_quat(rotation);
    glaise_vec3 min = glaise_mat3_apply_transposed(axes, points[0]), max = min;
    for (size_t i = 1; i < count; i++) {
        glaise_vec3 p = glaise_mat3_apply_transposed(axes, points[i]);
        min = glaise_vec3_min(min, p);
        max = glaise_vec3_max(max, p);
    }
    return (glaise_obb){{glaise_mat3_apply(axes, glaise_vec3_lerp(min, max, 0.5)), rotation},
                        glaise_vec3_scale(glaise_vec3_sub(max, min), 0.5)};
}

// Unlike the volume, it tells flat boxes apart.
static double surface(glaise_obb box) {
    glaise_vec3 h = box.half_size;
    return h.x * h.y + h.y * h.z + h.z * h.x;
}

static glaise_quat turned(glaise_quat rotation, glaise_vec3 own_axis, double angle) {
    return glaise_quat_normalize(
        glaise_quat_multiply(rotation, glaise_quat_from_axis_angle(own_axis, angle)));
}

// Jacobi's method on the covariance.
static glaise_quat principal_axes(const glaise_vec3 *points, size_t count) {
    glaise_vec3 mean = {0, 0, 0};
    for (size_t i = 0; i < count; i++) {
        mean = glaise_vec3_add_scaled(mean, points[i], 1 / (double)count);
    }
    glaise_mat3 spread = {0};
    for (size_t i = 0; i < count; i++) {
        glaise_vec3 offset = glaise_vec3_sub(points[i], mean);
        spread = glaise_mat3_add_outer(spread, offset, offset);
    }
    glaise_quat rotation = glaise_quat_identity();
    for (int i = 0; i < JACOBI_TURNS; i++) {
        glaise_vec3 u =
            glaise_quat_rotate(rotation, glaise_axis_direction((glaise_axis)((i + 1) % 3)));
        glaise_vec3 v =
            glaise_quat_rotate(rotation, glaise_axis_direction((glaise_axis)((i + 2) % 3)));
        glaise_vec3 of_u = glaise_mat3_apply(spread, u), of_v = glaise_mat3_apply(spread, v);
        double angle = atan2(2 * glaise_vec3_dot(u, of_v),
                             glaise_vec3_dot(u, of_u) - glaise_vec3_dot(v, of_v)) /
                       2;
        rotation = turned(rotation, glaise_axis_direction((glaise_axis)(i % 3)),
                          remainder(angle, GLAISE_PI / 2));
    }
    return rotation;
}

static glaise_obb shrink(const glaise_vec3 *points, size_t count, glaise_quat rotation) {
    glaise_obb best = fit(points, count, rotation);
    double angle = GLAISE_PI / 8;
    for (int round = 0; round < SHRINK_ROUNDS && angle > 1e-5; round++) {
        double before = surface(best);
        for (int i = 0; i < 14; i++) {
            glaise_vec3 axis = glaise_dop_direction(14, i / 2);
            glaise_obb tried =
                fit(points, count, turned(best.pose.rotation, axis, i % 2 ? angle : -angle));
            best = surface(tried) < surface(best) ? tried : best;
        }
        angle /= surface(best) < before ? 1 : 2;
    }
    return best;
}

glaise_status glaise_bounding_obb(const glaise_vec3 *points, size_t count, glaise_obb *box,
                                  glaise_error *error) {
    glaise_bounds aligned;
    TRY(glaise_bounding_box(points, count, &aligned, error));
    glaise_obb found = shrink(points, count, principal_axes(points, count));
    glaise_obb upright = fit(points, count, glaise_quat_identity());
    *box = surface(found) < surface(upright) ? found : upright;
    return GLAISE_OK;
}

static double extent(const glaise_vec3 axes[3], glaise_vec3 half_size, glaise_vec3 along) {
    return half_size.x * fabs(glaise_vec3_dot(axes[0], along)) +
           half_size.y * fabs(glaise_vec3_dot(axes[1], along)) +
           half_size.z * fabs(glaise_vec3_dot(axes[2], along));
}

// Boxes are apart only if one of 15 axes parts them (Gottschalk, Lin and Manocha, 1996).
bool glaise_obbs_overlap(glaise_obb a, glaise_obb b) {
    glaise_quat p = a.pose.rotation, q = b.pose.rotation;
    glaise_mat3 m = glaise_mat3_from_quat(glaise_quat_normalize(p));
    glaise_mat3 n = glaise_mat3_from_quat(glaise_quat_normalize(q));
    const glaise_vec3 axes[6] = {m.x, m.y, m.z, n.x, n.y, n.z};
    glaise_vec3 offset = glaise_vec3_sub(b.pose.position, a.pose.position);
    for (int i = 0; i < 15; i++) {
        glaise_vec3 along = i < 6 ? axes[i] : glaise_vec3_cross(axes[i % 3], axes[1 + i / 3]);
        if (!(fabs(glaise_vec3_dot(offset, along)) <=
              extent(axes, a.half_size, along) + extent(axes + 3, b.half_size, along))) {
            return false;
        }
    }
    return !isnan(p.x + p.y + p.z + p.w + q.x + q.y + q.z + q.w);
}
