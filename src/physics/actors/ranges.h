// Checking many settings at once.
#pragma once

#include <glaise/math.h>

/// Settings stay within this, so that no product of them overflows.
#define LARGEST_SETTING 1e12
#define SMALLEST_SIZE 1e-6
#define LONGEST_STEP 60.0

typedef struct range {
    const char *name;
    double value, least, most;
} range;

static inline range range_from_zero(const char *name, double value) {
    return (range){name, value, 0, LARGEST_SETTING};
}

static inline range range_of_size(const char *name, double value) {
    return (range){name, value, SMALLEST_SIZE, LARGEST_SETTING};
}

static inline range range_of_length(const char *name, glaise_vec3 v) {
    return range_from_zero(name, glaise_vec3_norm(v));
}

glaise_status ranges_check(const range *ranges, size_t count, glaise_error *error);

#define CHECK_RANGES(error, ...)                                                                   \
    ranges_check((const range[]){__VA_ARGS__},                                                     \
                 sizeof((const range[]){__VA_ARGS__}) / sizeof(range), error)
