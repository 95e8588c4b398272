/// 3 x 3 and 4 x 4 matrices. They act on column vectors, and are stored as columns.
#ifndef GLAISE_MATRIX_H
#define GLAISE_MATRIX_H

#include <glaise/vector.h>

/// The columns, which are where the three axes go.
typedef struct glaise_mat3 {
    glaise_vec3 x, y, z;
} glaise_mat3;

static inline glaise_mat3 glaise_mat3_identity(void) {
    glaise_mat3 result = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    return result;
}

static inline glaise_vec3 glaise_mat3_apply(glaise_mat3 m, glaise_vec3 v) {
    return glaise_vec3_add_scaled(glaise_vec3_add_scaled(glaise_vec3_scale(m.x, v.x), m.y, v.y),
                                  m.z, v.z);
}

static inline glaise_vec3 glaise_mat3_apply_transposed(glaise_mat3 m, glaise_vec3 v) {
    return glaise_vec3_make(glaise_vec3_dot(m.x, v), glaise_vec3_dot(m.y, v),
                            glaise_vec3_dot(m.z, v));
}

static inline glaise_mat3 glaise_mat3_scale(glaise_mat3 m, double factor) {
    glaise_mat3 result = {glaise_vec3_scale(m.x, factor), glaise_vec3_scale(m.y, factor),
                          glaise_vec3_scale(m.z, factor)};
    return result;
}

/// `sum + m * factor`.
static inline glaise_mat3 glaise_mat3_add_scaled(glaise_mat3 sum, glaise_mat3 m, double factor) {
    glaise_mat3 result = {glaise_vec3_add_scaled(sum.x, m.x, factor),
                          glaise_vec3_add_scaled(sum.y, m.y, factor),
                          glaise_vec3_add_scaled(sum.z, m.z, factor)};
    return result;
}

/// `sum + a b^T`.
static inline glaise_mat3 glaise_mat3_add_outer(glaise_mat3 sum, glaise_vec3 a, glaise_vec3 b) {
    glaise_mat3 result = {glaise_vec3_add_scaled(sum.x, a, b.x),
                          glaise_vec3_add_scaled(sum.y, a, b.y),
                          glaise_vec3_add_scaled(sum.z, a, b.z)};
    return result;
}

static inline glaise_mat3 glaise_mat3_diagonal(glaise_vec3 d) {
    glaise_mat3 result = {{d.x, 0, 0}, {0, d.y, 0}, {0, 0, d.z}};
    return result;
}

static inline glaise_mat3 glaise_mat3_transpose(glaise_mat3 m) {
    glaise_mat3 result = {{m.x.x, m.y.x, m.z.x}, {m.x.y, m.y.y, m.z.y}, {m.x.z, m.y.z, m.z.z}};
    return result;
}

/// `a b`, which applies `a` after `b`.
static inline glaise_mat3 glaise_mat3_multiply(glaise_mat3 a, glaise_mat3 b) {
    glaise_mat3 result = {glaise_mat3_apply(a, b.x), glaise_mat3_apply(a, b.y),
                          glaise_mat3_apply(a, b.z)};
    return result;
}

/// `a^T b`.
static inline glaise_mat3 glaise_mat3_transposed_times(glaise_mat3 a, glaise_mat3 b) {
    glaise_mat3 result = {glaise_mat3_apply_transposed(a, b.x),
                          glaise_mat3_apply_transposed(a, b.y),
                          glaise_mat3_apply_transposed(a, b.z)};
    return result;
}

/// The inverse transpose, times the determinant.
static inline glaise_mat3 glaise_mat3_cofactors(glaise_mat3 m) {
    glaise_mat3 result = {glaise_vec3_cross(m.y, m.z), glaise_vec3_cross(m.z, m.x),
                          glaise_vec3_cross(m.x, m.y)};
    return result;
}

static inline double glaise_mat3_determinant(glaise_mat3 m) {
    return glaise_vec3_dot(m.x, glaise_vec3_cross(m.y, m.z));
}

/// The x with `m x = v`. The determinant must not be zero: glaise_mat3_inverse checks.
static inline glaise_vec3 glaise_mat3_solve(glaise_mat3 m, glaise_vec3 v) {
    return glaise_vec3_scale(glaise_mat3_apply_transposed(glaise_mat3_cofactors(m), v),
                             1 / glaise_mat3_determinant(m));
}

/// The root of the sum of squares.
static inline double glaise_mat3_norm(glaise_mat3 m) {
    return sqrt(glaise_vec3_dot(m.x, m.x) + glaise_vec3_dot(m.y, m.y) + glaise_vec3_dot(m.z, m.z));
}

static inline glaise_mat3 glaise_mat3_from_quat(glaise_quat q) {
    glaise_mat3 result = {
        {1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y + q.z * q.w), 2 * (q.x * q.z - q.y * q.w)},
        {2 * (q.x * q.y - q.z * q.w), 1 - 2 * (q.x * q.x + q.z * q.z), 2 * (q.y * q.z + q.x * q.w)},
        {2 * (q.x * q.z + q.y * q.w), 2 * (q.y * q.z - q.x * q.w),
         1 - 2 * (q.x * q.x + q.y * q.y)}};
    return result;
}

/// The rotation nearest to `m`, found from a guess. The nearer the guess, the less it costs.
GLAISE_API glaise_quat glaise_mat3_nearest_rotation(glaise_mat3 m, glaise_quat guess);

/// Returns false, and leaves `inverse`, if `m` is not finite or is singular: if the terms of its
/// determinant cancel to 12 digits. Scaling a row or a column does not change that.
GLAISE_API bool glaise_mat3_inverse(glaise_mat3 m, glaise_mat3 *inverse);

/// Whether `m^T m` is within `tolerance` of the identity, and `m` is not a reflection.
GLAISE_API bool glaise_mat3_is_rotation(glaise_mat3 m, double tolerance);

/// Mends a rotation that has drifted: gives the nearest one, favouring no axis. Returns false, and
/// leaves `m`, if it is singular or reflects.
GLAISE_API bool glaise_mat3_orthonormalize(glaise_mat3 *m);

/// `at[column][row]`, as in OpenGL.
typedef struct glaise_mat4 {
    double at[4][4];
} glaise_mat4;

/// Takes p to `linear p + shift`.
GLAISE_API glaise_mat4 glaise_mat4_make(glaise_mat3 linear, glaise_vec3 shift);
GLAISE_API glaise_mat4 glaise_mat4_identity(void);

/// The upper left 3 x 3, and the last column.
GLAISE_API glaise_mat3 glaise_mat4_linear(glaise_mat4 m);
GLAISE_API glaise_vec3 glaise_mat4_shift(glaise_mat4 m);

/// Whether the last row is 0 0 0 1, to 12 digits.
GLAISE_API bool glaise_mat4_is_affine(glaise_mat4 m);

/// `a b`, which applies `a` after `b`.
GLAISE_API glaise_mat4 glaise_mat4_multiply(glaise_mat4 a, glaise_mat4 b);
GLAISE_API glaise_mat4 glaise_mat4_transpose(glaise_mat4 m);
GLAISE_API double glaise_mat4_determinant(glaise_mat4 m);

/// As glaise_mat3_inverse.
GLAISE_API bool glaise_mat4_inverse(glaise_mat4 m, glaise_mat4 *inverse);

/// Whether it only rotates and moves.
GLAISE_API bool glaise_mat4_is_rigid(glaise_mat4 m, double tolerance);

/// Mends the upper left 3 x 3, as glaise_mat3_orthonormalize does.
GLAISE_API bool glaise_mat4_orthonormalize(glaise_mat4 *m);

/// Divides by w, unless that is 0: a point sent to infinity comes back as its direction.
GLAISE_API glaise_vec3 glaise_mat4_point(glaise_mat4 m, glaise_vec3 point);

/// Ignores the shift.
GLAISE_API glaise_vec3 glaise_mat4_direction(glaise_mat4 m, glaise_vec3 direction);

/// For an affine matrix: by the inverse transpose, made unit length. Zero if the surface collapses.
GLAISE_API glaise_vec3 glaise_mat4_normal(glaise_mat4 m, glaise_vec3 normal);

#endif
