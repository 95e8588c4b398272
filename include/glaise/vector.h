/// Angles, projections and other work on the vectors of math.h.
#ifndef GLAISE_VECTOR_H
#define GLAISE_VECTOR_H

#include <glaise/math.h>

typedef struct glaise_vec2 {
    double x, y;
} glaise_vec2;

/// `sum + v * factor`.
static inline glaise_vec3 glaise_vec3_add_scaled(glaise_vec3 sum, glaise_vec3 v, double factor) {
    return glaise_vec3_add(sum, glaise_vec3_scale(v, factor));
}

/// Component by component.
static inline glaise_vec3 glaise_vec3_multiply(glaise_vec3 a, glaise_vec3 b) {
    return glaise_vec3_make(a.x * b.x, a.y * b.y, a.z * b.z);
}

static inline double glaise_vec3_norm_squared(glaise_vec3 v) {
    return glaise_vec3_dot(v, v);
}

/// The part of `v` along `onto`, which may have any length. Zero if `onto` is.
static inline glaise_vec3 glaise_vec3_project(glaise_vec3 v, glaise_vec3 onto) {
    double squared = glaise_vec3_norm_squared(onto);
    return glaise_vec3_scale(onto, squared > 0 ? glaise_vec3_dot(v, onto) / squared : 0);
}

/// The rest of `v`: its part at right angles to `from`.
static inline glaise_vec3 glaise_vec3_reject(glaise_vec3 v, glaise_vec3 from) {
    return glaise_vec3_sub(v, glaise_vec3_project(v, from));
}

/// The image of `v` in a mirror with this normal, of any length. A zero normal changes nothing.
static inline glaise_vec3 glaise_vec3_reflect(glaise_vec3 v, glaise_vec3 normal) {
    return glaise_vec3_add_scaled(v, glaise_vec3_project(v, normal), -2);
}

/// Makes `v` unit length, however long or short it is. If it is zero or not finite, returns false
/// and leaves it.
GLAISE_API bool glaise_vec3_make_unit(glaise_vec3 *v);

/// From 0 to pi, and precise at both ends. 0 if either vector has no direction.
GLAISE_API double glaise_vec3_angle(glaise_vec3 a, glaise_vec3 b);

/// Some unit vector at right angles to `v`. The X axis if `v` has no direction.
GLAISE_API glaise_vec3 glaise_vec3_perpendicular(glaise_vec3 v);

#endif
