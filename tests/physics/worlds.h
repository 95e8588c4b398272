// Setting up and reading worlds of bodies.
#pragma once

#include "support/clay.h"

static const double G = GLAISE_GRAVITY;

/// Nothing sleeps, so a test sees the solver at work.
static inline glaise_world *restless_world(double gravity) {
    glaise_world_def def = glaise_world_defaults();
    def.gravity.y = -gravity;
    def.sleep_speed = 0;
    glaise_world *world;
    CHECK_OK(glaise_world_create(&def, &world, &test_error));
    return world;
}

static inline glaise_collider *collider_of(glaise_shape shape) {
    glaise_collider *collider;
    CHECK_OK(glaise_collider_from_shape(&shape, &collider, &test_error));
    return collider;
}

static inline glaise_collider *carved_collider(glaise_shape shape, const glaise_shape *cuts,
                                               size_t count, double cell) {
    glaise_clay *clay = make_clay(test_context, cell);
    add_shape(clay, shape);
    for (size_t i = 0; i < count; i++) {
        carve_shape(clay, cuts[i]);
    }
    glaise_collider *collider;
    CHECK_OK(glaise_collider_from_clay(clay, &collider, &test_error));
    glaise_clay_destroy(clay);
    return collider;
}

static inline glaise_collider *clay_collider(glaise_shape shape, double cell) {
    return carved_collider(shape, NULL, 0, cell);
}

static inline glaise_body_def placed(glaise_shape shape) {
    glaise_vec3 center = shape.center;
    shape.center = VEC(0, 0, 0);
    glaise_body_def def = glaise_body_defaults(collider_of(shape));
    def.state.pose.position = center;
    return def;
}

/// Gives the world the def's collider.
static inline glaise_body added(glaise_world *world, glaise_body_def def) {
    glaise_body made;
    CHECK_OK(glaise_world_add(world, &def, &made, &test_error));
    glaise_collider_destroy((glaise_collider *)def.collider);
    return made;
}

static inline glaise_body add_ground(glaise_world *world, glaise_vec3 normal) {
    glaise_collider *plane;
    CHECK_OK(glaise_collider_from_plane(VEC(0, 0, 0), normal, &plane, &test_error));
    glaise_body_def def = glaise_body_defaults(plane);
    def.fixed = true;
    def.rolling = 0;
    return added(world, def);
}

static inline void advance(glaise_world *world, double duration) {
    CHECK_OK(glaise_world_advance(world, duration, NULL, &test_error));
}

static inline glaise_body_report report_of(const glaise_world *world, glaise_body which) {
    glaise_body_report report;
    CHECK_OK(glaise_world_body(world, which, &report, &test_error));
    return report;
}

typedef struct totals {
    glaise_vec3 momentum, angular;
    double energy; ///< of motion
} totals;

static inline totals plus_body(totals sum, glaise_mass mass, glaise_body_state s) {
    glaise_quat q = s.pose.rotation;
    glaise_vec3 momentum = glaise_vec3_scale(s.velocity, mass.mass);
    glaise_vec3 own = glaise_quat_rotate(
        q, glaise_mat3_apply(mass.inertia, glaise_quat_rotate(glaise_quat_inverse(q), s.spin)));
    glaise_vec3 orbit = glaise_vec3_cross(glaise_pose_apply(s.pose, mass.center), momentum);
    return (totals){glaise_vec3_add(sum.momentum, momentum),
                    glaise_vec3_add(sum.angular, glaise_vec3_add(own, orbit)),
                    sum.energy +
                        (glaise_vec3_dot(momentum, s.velocity) + glaise_vec3_dot(own, s.spin)) / 2};
}

/// Of bodies 1 to `last`.
static inline totals totals_of(const glaise_world *world, glaise_body last) {
    totals sum = {0};
    for (glaise_body i = 1; i <= last; i++) {
        sum = plus_body(sum, report_of(world, i).mass, report_of(world, i).state);
    }
    return sum;
}

#define CHECK_SAME(a, b, within) CHECK_BELOW(glaise_vec3_distance(a, b), within)
