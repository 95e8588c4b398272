// Exact signed distances to the shapes. Points are in the solid's own frame.
#include "clay/cells_wide.h"
#include "clay/shapes/ellipsoid_wide.h"
#include "clay/shapes/solid.h"

typedef struct measures {
    float half[3];
    float radius, second_radius, rounding;
    float bottom, top; // a cone's ends along its axis
} measures;

// A rounded solid is a smaller sharp one, grown again by the rounding.
static measures measure(const solid *s) {
    double round = s->rounding;
    double half = s->half_size[1] - round;
    measures m = {{(float)(s->half_size[0] - round), (float)half, (float)(s->half_size[2] - round)},
                  (float)s->radius,
                  (float)s->second_radius,
                  (float)round,
                  (float)-half,
                  (float)half};
    if (round > 0 && s->kind != GLAISE_BOX) {
        cone_core core = solid_cone_core(s);
        m.bottom = (float)core.bottom;
        m.top = (float)core.top;
        m.radius = (float)core.bottom_radius;
        m.second_radius = (float)core.top_radius;
    }
    return m;
}

WIDE_INLINE wide from_axis(wide3 p) {
    return wide_sqrt(p.x * p.x + p.z * p.z);
}

WIDE_INLINE wide box_distance(wide3 p, const measures *m) {
    wide3 past = {wide_abs(p.x) - m->half[0], wide_abs(p.y) - m->half[1],
                  wide_abs(p.z) - m->half[2]};
    wide3 outside = {wide_at_least(past.x, 0), wide_at_least(past.y, 0), wide_at_least(past.z, 0)};
    return wide3_norm(outside) + wide_at_most(wide_max(past.x, wide_max(past.y, past.z)), 0);
}

// In the half plane through the axis, the nearest of three segments: two caps and the side.
WIDE_INLINE wide cone_distance(wide3 p, const measures *m) {
    wide out = from_axis(p) - m->radius;
    wide up = p.y - m->bottom;
    float widening = m->second_radius - m->radius;
    float height = m->top - m->bottom;
    wide t =
        wide_clamp((out * widening + up * height) / (widening * widening + height * height), 0, 1);
    wide side_out = out - t * widening;
    wide side_up = up - t * height;
    wide past_bottom = wide_at_least(out, 0);
    wide past_top = wide_at_least(out - widening, 0);
    wide caps = wide_min(past_bottom * past_bottom + up * up,
                         past_top * past_top + (up - height) * (up - height));
    wide distance = wide_sqrt(wide_min(caps, side_out * side_out + side_up * side_up));
    wide_int inside = (up > 0) & (up < height) & (out * height < up * widening);
    return wide_select(inside, -distance, distance);
}

WIDE_INLINE wide local_distance(glaise_shape_kind kind, wide3 p, const measures *m) {
    switch (kind) {
    case GLAISE_SPHERE:
        return wide3_norm(p) - m->radius;
    case GLAISE_ELLIPSOID:
        return ellipsoid_distance(p, m->half);
    case GLAISE_CAPSULE:
        p.y -= wide_clamp(p.y, -m->half[1], m->half[1]);
        return wide3_norm(p) - m->radius;
    case GLAISE_BOX:
        return box_distance(p, m) - m->rounding;
    case GLAISE_TORUS: {
        wide out = from_axis(p) - m->radius;
        return wide_sqrt(out * out + p.y * p.y) - m->second_radius;
    }
    default:
        return cone_distance(p, m) - m->rounding;
    }
}

static wide3 to_frame(const solid *s, glaise_vec3 offset) {
    return (wide3){wide_splat((float)glaise_vec3_dot(offset, s->axes[0])),
                   wide_splat((float)glaise_vec3_dot(offset, s->axes[1])),
                   wide_splat((float)glaise_vec3_dot(offset, s->axes[2]))};
}

float KERNEL(solid_distance)(const solid *s, glaise_vec3 point) {
    measures m = measure(s);
    return local_distance(s->kind, to_frame(s, glaise_vec3_sub(point, s->center)), &m)[0];
}

void KERNEL(solid_distances)(const solid *s, int3 at, float distances[BRICK_CELLS]) {
    measures m = measure(s);
    wide3 first = to_frame(s, glaise_vec3_sub(int3_to_vec3(brick_first_cell(at)), s->center));
    first = wide3_add(first, wide3_scale(to_frame(s, (glaise_vec3){1, 0, 0}), wide_lane_numbers()));
    wide3 step_y = to_frame(s, (glaise_vec3){0, 1, 0});
    wide3 step_z = to_frame(s, (glaise_vec3){0, 0, 1});
    for (int z = 0; z < BRICK_SIDE; z++) {
        wide3 slice = wide3_add(first, wide3_scale(step_z, wide_splat((float)z)));
        for (int y = 0; y < BRICK_SIDE; y++) {
            wide3 p = wide3_add(slice, wide3_scale(step_y, wide_splat((float)y)));
            wide_store(distances + brick_index(0, y, z), local_distance(s->kind, p, &m));
        }
    }
}
