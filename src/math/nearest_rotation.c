#include "math/mat3.h"

enum { MOST_STEPS = 12 };

// In radians. Newton's method squares the error, so after a step this small none is left.
static const double LAST_STEP = 3e-3;

// Newton's method on the trace of R^T m. Where that is not concave, a plain step uphill.
static glaise_vec3 step_towards(mat3 a) {
    glaise_vec3 uphill = {a.y.z - a.z.y, a.z.x - a.x.z, a.x.y - a.y.x};
    double xy = -(a.x.y + a.y.x) / 2;
    double yz = -(a.y.z + a.z.y) / 2;
    double zx = -(a.z.x + a.x.z) / 2;
    mat3 bend = {{a.y.y + a.z.z, xy, zx}, {xy, a.z.z + a.x.x, yz}, {zx, yz, a.x.x + a.y.y}};
    double trace = a.x.x + a.y.y + a.z.z;
    if (trace > 0 && bend.x.x > 0 && bend.x.x * bend.y.y > xy * xy &&
        mat3_determinant(bend) > 0.01 * trace * trace * trace) {
        glaise_vec3 step = mat3_solve(bend, uphill);
        return glaise_vec3_dot(step, step) < 1 ? step : glaise_vec3_normalize(step);
    }
    return glaise_vec3_scale(uphill, 1 / (mat3_norm(a) + 1e-300));
}

glaise_quat glaise_mat3_nearest_rotation(mat3 m, glaise_quat guess) {
    for (int i = 0; i < MOST_STEPS; i++) {
        glaise_vec3 step = step_towards(mat3_transposed_times(mat3_from_quat(guess), m));
        glaise_quat q =
            glaise_quat_multiply(guess, (glaise_quat){step.x / 2, step.y / 2, step.z / 2, 1});
        double shrink = 1 / sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
        guess = (glaise_quat){q.x * shrink, q.y * shrink, q.z * shrink, q.w * shrink};
        if (glaise_vec3_dot(step, step) < LAST_STEP * LAST_STEP) {
            break;
        }
    }
    return guess;
}
