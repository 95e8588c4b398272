// A body's state, and its motion between constraints.
#include "physics/bodies/body.h"

// Sylvester's test, on a matrix that must also be symmetric.
static bool is_inertia(mat3 m) {
    return m.x.x > 0 && m.x.x * m.y.y > m.x.y * m.y.x && is_positive(mat3_determinant(m)) &&
           mat3_norm(mat3_add_scaled(m, glaise_mat3_transpose(m), -1)) <= 1e-6 * mat3_norm(m);
}

glaise_status body_set_mass(body *b, const glaise_mass *mass, bool fixed, glaise_error *error) {
    if (fixed) {
        b->mass = (glaise_mass){0};
        b->inverse_mass = 0;
        b->own_inverse_inertia = (mat3){0};
        return GLAISE_OK;
    }
    if (!is_positive(mass->mass) || !glaise_vec3_is_finite(mass->center) ||
        !is_inertia(mass->inertia)) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT,
                    "a body needs a mass above 0, a finite centre, and an inertia that is "
                    "symmetric and positive about every axis");
    }
    b->mass = *mass;
    b->inverse_mass = 1 / mass->mass;
    b->own_inverse_inertia =
        mat3_scale(mat3_cofactors(mass->inertia), 1 / mat3_determinant(mass->inertia));
    return GLAISE_OK;
}

static void turn_to(body *b, glaise_quat rotation) {
    mat3 back = glaise_mat3_transpose(mat3_from_quat(rotation));
    b->rotation = rotation;
    b->inverse_inertia =
        mat3_transposed_times(back, mat3_transposed_times(b->own_inverse_inertia, back));
}

glaise_status body_set_state(body *b, const glaise_body_state *state, glaise_error *error) {
    glaise_quat q = state->pose.rotation;
    if (!(norm(state->pose.position) + norm(state->velocity) + norm(state->spin) <
          LARGEST_MOTION) ||
        !is_positive(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w)) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT,
                    "a body's position, velocity and spin must be finite and under %g, and its "
                    "rotation a quaternion other than 0",
                    LARGEST_MOTION);
    }
    turn_to(b, glaise_quat_normalize(q));
    b->center = add(state->pose.position, glaise_quat_rotate(b->rotation, b->mass.center));
    b->velocity = state->velocity;
    b->spin = state->spin;
    b->moved = true;
    return GLAISE_OK;
}

glaise_body_state body_state(const body *b) {
    glaise_vec3 origin = sub(b->center, glaise_quat_rotate(b->rotation, b->mass.center));
    return (glaise_body_state){{origin, b->rotation}, b->velocity, b->spin};
}

// The matrix of `v x`, times `m`.
static mat3 cross_each(glaise_vec3 v, mat3 m) {
    return (mat3){cross(v, m.x), cross(v, m.y), cross(v, m.z)};
}

// The spin halfway through a step, in the body's axes: the implicit midpoint rule for Euler's
// equations, by Newton's method. It keeps the energy of a tumbling body.
static glaise_vec3 midway_spin(mat3 inertia, glaise_vec3 start, double h) {
    enum { MOST_ROUNDS = 4 };
    glaise_vec3 momentum = mat3_apply(inertia, start);
    glaise_vec3 spin = start;
    for (int i = 0; i < MOST_ROUNDS; i++) {
        glaise_vec3 now = mat3_apply(inertia, spin);
        glaise_vec3 miss = vec3_add_scaled(sub(now, momentum), cross(spin, now), h / 2);
        if (dot(miss, miss) <= 1e-22 * dot(momentum, momentum)) {
            break;
        }
        mat3 slope = mat3_add_scaled(inertia, cross_each(spin, inertia), h / 2);
        slope = mat3_add_scaled(slope, cross_each(now, mat3_identity()), -h / 2);
        spin = sub(spin, mat3_solve(slope, miss));
    }
    return spin;
}

static glaise_vec3 own_spin(const body *b) {
    return mat3_apply_transposed(mat3_from_quat(b->rotation), b->spin);
}

glaise_pose body_ahead(const body *b, double h) {
    glaise_quat turn;
    if (b->inverse_mass > 0) {
        // Cayley's rotation is the one that matches the midpoint rule.
        glaise_vec3 half = scale(midway_spin(b->mass.inertia, own_spin(b), h), h / 2);
        turn = (glaise_quat){half.x, half.y, half.z, 1};
    } else {
        turn = glaise_quat_from_rotation_vector(scale(own_spin(b), h));
    }
    return (glaise_pose){vec3_add_scaled(b->center, b->velocity, h),
                         glaise_quat_normalize(glaise_quat_multiply(b->rotation, turn))};
}

void body_drift(body *b, double h) {
    glaise_pose ahead = body_ahead(b, h);
    glaise_vec3 momentum =
        mat3_apply(mat3_from_quat(b->rotation), mat3_apply(b->mass.inertia, own_spin(b)));
    b->odometer += h * (norm(b->velocity) + norm(b->spin) * b->reach);
    b->center = ahead.position;
    turn_to(b, ahead.rotation);
    if (b->inverse_mass > 0) {
        b->spin = mat3_apply(b->inverse_inertia, momentum);
    }
    b->moved = true;
}
