// A rigid body in motion, and one row of a constraint Jacobian between two of them.
#pragma once

#include "physics/bodies/terse.h"

#include <glaise/bodies.h>

/// Keeps the squares and products of places and speeds finite.
#define LARGEST_MOTION 1e12

typedef struct body {
    glaise_vec3 velocity, spin;
    double inverse_mass;  ///< 0 for a fixed body
    mat3 inverse_inertia; ///< in the world's axes
    glaise_vec3 center;   ///< of mass
    glaise_quat rotation;
    glaise_mass mass;
    mat3 own_inverse_inertia;
    glaise_body_def def;
    glaise_vec3 force, torque; ///< in kg, mm and s
    double reach;              ///< from the centre to the farthest point that turning moves
    double thickness;          ///< about its least width; infinite for a fixed body
    double still_time;
    bool asleep, removed;
    bool moved;      ///< in the last window, or since
    double odometer; ///< how far its surface has travelled, at most
} body;

/// Refuses a mass that no solid could have, unless the body is fixed.
glaise_status body_set_mass(body *b, const glaise_mass *mass, bool fixed, glaise_error *error);

glaise_status body_set_state(body *b, const glaise_body_state *state, glaise_error *error);
glaise_body_state body_state(const body *b);

/// Where the centre of mass and the axes will be after `h` of free motion.
glaise_pose body_ahead(const body *b, double h);

/// Moves there, keeping the angular momentum.
void body_drift(body *b, double h);

static inline bool body_is_active(const body *b) {
    return b->inverse_mass > 0 && !b->asleep;
}

/// Active, or fixed and driven.
static inline bool body_is_moving(const body *b) {
    return body_is_active(b) || dot(b->velocity, b->velocity) + dot(b->spin, b->spin) > 0;
}

/// A constraint's rate is `along . (va - vb) + turn[0] . wa - turn[1] . wb`.
typedef struct row {
    glaise_vec3 along, turn[2];
    glaise_vec3 spin[2]; ///< what a unit impulse adds to each body's
} row;

static inline row row_make(const body *a, const body *b, glaise_vec3 along, glaise_vec3 turn_a,
                           glaise_vec3 turn_b) {
    return (row){along,
                 {turn_a, turn_b},
                 {mat3_apply(a->inverse_inertia, turn_a), mat3_apply(b->inverse_inertia, turn_b)}};
}

/// The rate at which a point of `a` leaves a point of `b`.
static inline row row_between(const body *a, const body *b, glaise_vec3 along, glaise_vec3 on_a,
                              glaise_vec3 on_b) {
    return row_make(a, b, along, cross(sub(on_a, a->center), along),
                    cross(sub(on_b, b->center), along));
}

static inline double row_rate(const row *r, const body *a, const body *b) {
    return dot(r->along, sub(a->velocity, b->velocity)) + dot(r->turn[0], a->spin) -
           dot(r->turn[1], b->spin);
}

static inline void row_push(const row *r, body *a, body *b, double impulse) {
    a->velocity = vec3_add_scaled(a->velocity, r->along, impulse * a->inverse_mass);
    a->spin = vec3_add_scaled(a->spin, r->spin[0], impulse);
    b->velocity = vec3_add_scaled(b->velocity, r->along, -impulse * b->inverse_mass);
    b->spin = vec3_add_scaled(b->spin, r->spin[1], -impulse);
}

/// What a unit impulse on one row adds to the rate of another between the same bodies.
static inline double row_response(const row *r, const row *other, const body *a, const body *b) {
    return (a->inverse_mass + b->inverse_mass) * dot(r->along, other->along) +
           dot(r->turn[0], other->spin[0]) + dot(r->turn[1], other->spin[1]);
}
