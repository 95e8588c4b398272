// 3 x 3 matrices, stored as columns.
#pragma once

#include <glaise/math.h>

typedef struct mat3 {
    glaise_vec3 x, y, z;
} mat3;

static inline mat3 mat3_identity(void) {
    return (mat3){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
}

/// `sum + v * factor`.
static inline glaise_vec3 vec3_add_scaled(glaise_vec3 sum, glaise_vec3 v, double factor) {
    return glaise_vec3_add(sum, glaise_vec3_scale(v, factor));
}

static inline glaise_vec3 mat3_apply(mat3 m, glaise_vec3 v) {
    return vec3_add_scaled(vec3_add_scaled(glaise_vec3_scale(m.x, v.x), m.y, v.y), m.z, v.z);
}

static inline glaise_vec3 mat3_apply_transposed(mat3 m, glaise_vec3 v) {
    return (glaise_vec3){glaise_vec3_dot(m.x, v), glaise_vec3_dot(m.y, v), glaise_vec3_dot(m.z, v)};
}

static inline mat3 mat3_scale(mat3 m, double factor) {
    return (mat3){glaise_vec3_scale(m.x, factor), glaise_vec3_scale(m.y, factor),
                  glaise_vec3_scale(m.z, factor)};
}

/// `sum + m * factor`.
static inline mat3 mat3_add_scaled(mat3 sum, mat3 m, double factor) {
    return (mat3){vec3_add_scaled(sum.x, m.x, factor), vec3_add_scaled(sum.y, m.y, factor),
                  vec3_add_scaled(sum.z, m.z, factor)};
}

/// `sum + a b^T`.
static inline mat3 mat3_add_outer(mat3 sum, glaise_vec3 a, glaise_vec3 b) {
    return (mat3){vec3_add_scaled(sum.x, a, b.x), vec3_add_scaled(sum.y, a, b.y),
                  vec3_add_scaled(sum.z, a, b.z)};
}

/// `a^T b`.
static inline mat3 mat3_transposed_times(mat3 a, mat3 b) {
    return (mat3){mat3_apply_transposed(a, b.x), mat3_apply_transposed(a, b.y),
                  mat3_apply_transposed(a, b.z)};
}

/// The inverse transpose, times the determinant.
static inline mat3 mat3_cofactors(mat3 m) {
    return (mat3){glaise_vec3_cross(m.y, m.z), glaise_vec3_cross(m.z, m.x),
                  glaise_vec3_cross(m.x, m.y)};
}

static inline double mat3_determinant(mat3 m) {
    return glaise_vec3_dot(m.x, glaise_vec3_cross(m.y, m.z));
}

/// The x with `m x = v`. The determinant must not be zero.
static inline glaise_vec3 mat3_solve(mat3 m, glaise_vec3 v) {
    return glaise_vec3_scale(mat3_apply_transposed(mat3_cofactors(m), v), 1 / mat3_determinant(m));
}

/// The root of the sum of squares.
static inline double mat3_norm(mat3 m) {
    return sqrt(glaise_vec3_dot(m.x, m.x) + glaise_vec3_dot(m.y, m.y) + glaise_vec3_dot(m.z, m.z));
}

static inline mat3 mat3_from_quat(glaise_quat q) {
    return (mat3){
        {1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y + q.z * q.w), 2 * (q.x * q.z - q.y * q.w)},
        {2 * (q.x * q.y - q.z * q.w), 1 - 2 * (q.x * q.x + q.z * q.z), 2 * (q.y * q.z + q.x * q.w)},
        {2 * (q.x * q.z + q.y * q.w), 2 * (q.y * q.z - q.x * q.w),
         1 - 2 * (q.x * q.x + q.y * q.y)}};
}

/// The rotation nearest to `m`, found from a guess. The nearer the guess, the less it costs.
glaise_quat mat3_nearest_rotation(mat3 m, glaise_quat guess);
