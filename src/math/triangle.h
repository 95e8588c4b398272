#pragma once

#include <glaise/math.h>

/// A point of a triangle: its first corner, plus `u` of the way to the second and `v` to the third.
typedef struct triangle_point {
    double u, v;
} triangle_point;

/// Exact where the three values are the same.
static inline glaise_vec3 triangle_mix(const glaise_vec3 values[3], triangle_point at) {
    return glaise_vec3_add(glaise_vec3_lerp(values[0], values[1], at.u),
                           glaise_vec3_scale(glaise_vec3_sub(values[2], values[0]), at.v));
}

/// The triangle may have no area.
triangle_point triangle_nearest(const glaise_vec3 corners[3], glaise_vec3 point);
