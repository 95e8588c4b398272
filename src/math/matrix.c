#include "math/mat3.h"

// The share of its terms' sizes below which a determinant is taken for rounding errors.
static const double CANCELLED = 1e-12;

enum { MOST_POLAR_STEPS = 40 };

// The determinant with every term made positive.
static double size_of_terms(mat3 m) {
    return fabs(m.x.x) * (fabs(m.y.y * m.z.z) + fabs(m.y.z * m.z.y)) +
           fabs(m.x.y) * (fabs(m.y.z * m.z.x) + fabs(m.y.x * m.z.z)) +
           fabs(m.x.z) * (fabs(m.y.x * m.z.y) + fabs(m.y.y * m.z.x));
}

bool glaise_mat3_inverse(mat3 m, mat3 *inverse) {
    double determinant = mat3_determinant(m);
    if (!(fabs(determinant) > CANCELLED * size_of_terms(m))) {
        return false;
    }
    mat3 found = glaise_mat3_transpose(mat3_scale(mat3_cofactors(m), 1 / determinant));
    if (!isfinite(mat3_norm(found))) {
        return false;
    }
    *inverse = found;
    return true;
}

bool glaise_mat3_is_rotation(mat3 m, double tolerance) {
    mat3 drift = mat3_add_scaled(mat3_transposed_times(m, m), mat3_identity(), -1);
    return mat3_norm(drift) <= tolerance && mat3_determinant(m) > 0;
}

// Newton's method for the polar decomposition: the mean of a matrix and its inverse transpose,
// each scaled to the same size.
bool glaise_mat3_orthonormalize(mat3 *m) {
    mat3 now = *m;
    for (int i = 0; i < MOST_POLAR_STEPS; i++) {
        mat3 inverse;
        if (!(mat3_determinant(now) > 0) || !glaise_mat3_inverse(now, &inverse)) {
            return false;
        }
        double balance = sqrt(mat3_norm(inverse) / mat3_norm(now));
        now = mat3_add_scaled(mat3_scale(now, balance / 2), glaise_mat3_transpose(inverse),
                              0.5 / balance);
        if (glaise_mat3_is_rotation(now, 1e-14)) {
            *m = now;
            return true;
        }
    }
    return false;
}

glaise_mat4 glaise_mat4_make(mat3 linear, glaise_vec3 shift) {
    return (glaise_mat4){{{linear.x.x, linear.x.y, linear.x.z, 0},
                          {linear.y.x, linear.y.y, linear.y.z, 0},
                          {linear.z.x, linear.z.y, linear.z.z, 0},
                          {shift.x, shift.y, shift.z, 1}}};
}

glaise_mat4 glaise_mat4_identity(void) {
    return glaise_mat4_make(mat3_identity(), (glaise_vec3){0, 0, 0});
}

static glaise_vec3 without_row(const double column[4], int row) {
    return (glaise_vec3){column[row <= 0], column[1 + (row <= 1)], column[2 + (row <= 2)]};
}

static mat3 without(const glaise_mat4 *m, int column, int row) {
    return (mat3){without_row(m->at[column <= 0], row), without_row(m->at[1 + (column <= 1)], row),
                  without_row(m->at[2 + (column <= 2)], row)};
}

static double cofactor(const glaise_mat4 *m, int column, int row) {
    double minor = mat3_determinant(without(m, column, row));
    return (column + row) % 2 ? -minor : minor;
}

mat3 glaise_mat4_linear(glaise_mat4 m) {
    return without(&m, 3, 3);
}

glaise_vec3 glaise_mat4_shift(glaise_mat4 m) {
    return (glaise_vec3){m.at[3][0], m.at[3][1], m.at[3][2]};
}

bool glaise_mat4_is_affine(glaise_mat4 m) {
    return fabs(m.at[0][3]) + fabs(m.at[1][3]) + fabs(m.at[2][3]) + fabs(m.at[3][3] - 1) <=
           CANCELLED;
}

glaise_mat4 glaise_mat4_multiply(glaise_mat4 a, glaise_mat4 b) {
    glaise_mat4 product = {{{0}}};
    for (int column = 0; column < 4; column++) {
        for (int k = 0; k < 4; k++) {
            for (int row = 0; row < 4; row++) {
                product.at[column][row] += a.at[k][row] * b.at[column][k];
            }
        }
    }
    return product;
}

glaise_mat4 glaise_mat4_transpose(glaise_mat4 m) {
    glaise_mat4 flipped;
    for (int i = 0; i < 16; i++) {
        flipped.at[i / 4][i % 4] = m.at[i % 4][i / 4];
    }
    return flipped;
}

double glaise_mat4_determinant(glaise_mat4 m) {
    double sum = 0;
    for (int column = 0; column < 4; column++) {
        sum += m.at[column][3] * cofactor(&m, column, 3);
    }
    return sum;
}

bool glaise_mat4_inverse(glaise_mat4 m, glaise_mat4 *inverse) {
    double determinant = glaise_mat4_determinant(m);
    double size = 0;
    for (int column = 0; column < 4; column++) {
        size += fabs(m.at[column][3]) * size_of_terms(without(&m, column, 3));
    }
    bool exists = fabs(determinant) > CANCELLED * size;
    glaise_mat4 found;
    for (int i = 0; i < 16 && exists; i++) {
        found.at[i / 4][i % 4] = cofactor(&m, i % 4, i / 4) / determinant;
        exists = isfinite(found.at[i / 4][i % 4]);
    }
    if (exists) {
        *inverse = found;
    }
    return exists;
}

bool glaise_mat4_is_rigid(glaise_mat4 m, double tolerance) {
    return glaise_mat4_is_affine(m) && glaise_vec3_is_finite(glaise_mat4_shift(m)) &&
           glaise_mat3_is_rotation(glaise_mat4_linear(m), tolerance);
}

bool glaise_mat4_orthonormalize(glaise_mat4 *m) {
    mat3 linear = glaise_mat4_linear(*m);
    if (!glaise_mat3_orthonormalize(&linear)) {
        return false;
    }
    *m = glaise_mat4_make(linear, glaise_mat4_shift(*m));
    return true;
}

glaise_vec3 glaise_mat4_point(glaise_mat4 m, glaise_vec3 point) {
    glaise_vec3 moved = glaise_vec3_add(glaise_mat4_direction(m, point), glaise_mat4_shift(m));
    double w = m.at[0][3] * point.x + m.at[1][3] * point.y + m.at[2][3] * point.z + m.at[3][3];
    return w == 0 ? moved : glaise_vec3_scale(moved, 1 / w);
}

glaise_vec3 glaise_mat4_direction(glaise_mat4 m, glaise_vec3 direction) {
    return mat3_apply(glaise_mat4_linear(m), direction);
}

glaise_vec3 glaise_mat4_normal(glaise_mat4 m, glaise_vec3 normal) {
    mat3 linear = glaise_mat4_linear(m);
    glaise_vec3 turned = glaise_vec3_normalize(mat3_apply(mat3_cofactors(linear), normal));
    return glaise_vec3_scale(turned, mat3_determinant(linear) < 0 ? -1 : 1);
}
