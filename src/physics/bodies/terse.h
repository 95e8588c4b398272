// Short names for the arithmetic and the checks that fill the equations of motion.
#pragma once

#include "base/error.h"
#include "math/mat3.h"

#define MM_PER_METRE 1000.0

static inline glaise_vec3 add(glaise_vec3 a, glaise_vec3 b) {
    return glaise_vec3_add(a, b);
}

static inline glaise_vec3 sub(glaise_vec3 a, glaise_vec3 b) {
    return glaise_vec3_sub(a, b);
}

static inline glaise_vec3 scale(glaise_vec3 v, double factor) {
    return glaise_vec3_scale(v, factor);
}

static inline glaise_vec3 cross(glaise_vec3 a, glaise_vec3 b) {
    return glaise_vec3_cross(a, b);
}

static inline double dot(glaise_vec3 a, glaise_vec3 b) {
    return glaise_vec3_dot(a, b);
}

static inline double norm(glaise_vec3 v) {
    return glaise_vec3_norm(v);
}

static inline bool is_positive(double x) {
    return x > 0 && x < INFINITY;
}

static inline bool is_amount(double x) {
    return x >= 0 && x < INFINITY;
}

static inline bool is_share(double x) {
    return x >= 0 && x <= 1;
}

/// How many equal steps, none longer than `step` but for rounding, make up a duration.
static inline glaise_status count_steps(double duration, double step, double most, size_t *count,
                                        glaise_error *error) {
    if (!is_amount(duration)) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "the duration must be finite, and 0 or more");
    }
    double steps = ceil(duration / step * (1 - 1e-9));
    if (steps > most) {
        return FAIL(error, GLAISE_ERROR_LIMIT,
                    "%g s needs %g steps, and one call may take %.0f: advance by less at a time",
                    duration, steps, most);
    }
    *count = (size_t)steps;
    return GLAISE_OK;
}
