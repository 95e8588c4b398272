#include "math/mat3.h"
#include "math/parallel.h"

#include <glaise/rotation.h>

// Each row is the quaternion times four times one of its components. The largest is the most exact.
glaise_quat glaise_quat_from_mat3(mat3 m) {
    double xy = m.x.y + m.y.x, yz = m.y.z + m.z.y, zx = m.z.x + m.x.z;
    double wx = m.y.z - m.z.y, wy = m.z.x - m.x.z, wz = m.x.y - m.y.x;
    const double rows[4][4] = {{1 + m.x.x - m.y.y - m.z.z, xy, zx, wx},
                               {xy, 1 - m.x.x + m.y.y - m.z.z, yz, wy},
                               {zx, yz, 1 - m.x.x - m.y.y + m.z.z, wz},
                               {wx, wy, wz, 1 + m.x.x + m.y.y + m.z.z}};
    int best = 3;
    for (int i = 0; i < 3; i++) {
        best = rows[i][i] > rows[best][best] ? i : best;
    }
    const double *q = rows[best];
    double sign = q[3] < 0 ? -1 : 1;
    return glaise_quat_normalize((glaise_quat){sign * q[0], sign * q[1], sign * q[2], sign * q[3]});
}

glaise_axis_angle glaise_quat_to_axis_angle(glaise_quat q) {
    glaise_vec3 vector = glaise_quat_to_rotation_vector(q);
    double angle = glaise_vec3_norm(vector);
    return (glaise_axis_angle){angle == 0 ? (glaise_vec3){0, 1, 0} : glaise_vec3_normalize(vector),
                               angle};
}

mat3 glaise_mat3_from_axis_angle(glaise_vec3 axis, double angle) {
    if (!glaise_vec3_make_unit(&axis)) {
        return mat3_identity();
    }
    mat3 cross = {{0, axis.z, -axis.y}, {-axis.z, 0, axis.x}, {axis.y, -axis.x, 0}};
    mat3 flat = mat3_add_scaled(mat3_scale(mat3_identity(), cos(angle)), cross, sin(angle));
    return mat3_add_outer(flat, glaise_vec3_scale(axis, 1 - cos(angle)), axis);
}

glaise_quat glaise_quat_limit(glaise_quat q, glaise_vec3 low, glaise_vec3 high) {
    glaise_vec3 vector = glaise_quat_to_rotation_vector(q);
    return glaise_quat_from_rotation_vector(glaise_vec3_min(high, glaise_vec3_max(low, vector)));
}

glaise_vec3 glaise_quat_angular_velocity(glaise_quat from, glaise_quat to, double seconds) {
    glaise_quat turn = glaise_quat_multiply(to, glaise_quat_inverse(from));
    return glaise_vec3_scale(glaise_quat_to_rotation_vector(turn), seconds == 0 ? 0 : 1 / seconds);
}

glaise_quat glaise_quat_spin(glaise_quat q, glaise_vec3 angular_velocity, double seconds) {
    glaise_quat turn =
        glaise_quat_from_rotation_vector(glaise_vec3_scale(angular_velocity, seconds));
    return glaise_quat_normalize(glaise_quat_multiply(turn, q));
}

glaise_quat glaise_quat_between(glaise_vec3 from, glaise_vec3 to) {
    if (!glaise_vec3_make_unit(&from) || !glaise_vec3_make_unit(&to)) {
        return glaise_quat_identity();
    }
    // Near a half turn, rounding tilts the short cross product, so it is set square again.
    glaise_vec3 axis = glaise_vec3_reject(glaise_vec3_cross(from, to), from);
    double sine = glaise_vec3_norm(axis);
    return glaise_quat_from_axis_angle(sine > PARALLEL_SINE ? axis
                                                            : glaise_vec3_perpendicular(from),
                                       atan2(sine, glaise_vec3_dot(from, to)));
}

// The unit vector square to the unit vector `kept`, and to `other`. False if there are many.
static bool find_across(glaise_vec3 kept, glaise_vec3 other, glaise_vec3 *across) {
    if (!glaise_vec3_make_unit(&other)) {
        return false;
    }
    glaise_vec3 product = glaise_vec3_reject(glaise_vec3_cross(kept, other), kept);
    *across = glaise_vec3_normalize(product);
    return glaise_vec3_norm(product) > PARALLEL_SINE;
}

glaise_quat glaise_quat_look_along(glaise_vec3 forward, glaise_vec3 up) {
    glaise_vec3 right;
    if (!glaise_vec3_make_unit(&forward) ||
        !(find_across(forward, up, &right) ||
          find_across(forward, (glaise_vec3){0, 1, 0}, &right))) {
        return glaise_quat_between((glaise_vec3){0, 0, -1}, forward);
    }
    return glaise_quat_from_mat3(
        (mat3){right, glaise_vec3_cross(right, forward), glaise_vec3_scale(forward, -1)});
}

glaise_quat glaise_billboard(glaise_vec3 position, glaise_vec3 eye, glaise_vec3 up) {
    return glaise_quat_look_along(glaise_vec3_sub(position, eye), up);
}

glaise_quat glaise_billboard_about(glaise_vec3 position, glaise_vec3 eye, glaise_vec3 axis) {
    glaise_vec3 right;
    if (!glaise_vec3_make_unit(&axis)) {
        return glaise_billboard(position, eye, axis);
    }
    if (!find_across(axis, glaise_vec3_sub(eye, position), &right)) {
        return glaise_quat_between((glaise_vec3){0, 1, 0}, axis);
    }
    return glaise_quat_from_mat3((mat3){right, axis, glaise_vec3_cross(right, axis)});
}
