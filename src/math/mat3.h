// Short names for the calls of glaise/matrix.h, for formulas that use many of them.
#pragma once

#include <glaise/matrix.h>

typedef glaise_mat3 mat3;

#define vec3_add_scaled glaise_vec3_add_scaled
#define mat3_identity glaise_mat3_identity
#define mat3_apply glaise_mat3_apply
#define mat3_apply_transposed glaise_mat3_apply_transposed
#define mat3_scale glaise_mat3_scale
#define mat3_add_scaled glaise_mat3_add_scaled
#define mat3_add_outer glaise_mat3_add_outer
#define mat3_transposed_times glaise_mat3_transposed_times
#define mat3_cofactors glaise_mat3_cofactors
#define mat3_determinant glaise_mat3_determinant
#define mat3_solve glaise_mat3_solve
#define mat3_norm glaise_mat3_norm
#define mat3_from_quat glaise_mat3_from_quat
#define mat3_nearest_rotation glaise_mat3_nearest_rotation
