#include "support/check.h"

#include <stdlib.h>
#include <string.h>

glaise_error test_error;
glaise_context *test_context;

void check_failed(const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vprint_error(format, arguments);
    va_end(arguments);
    print_error("\n");
    _fail(file, line);
    abort();
}

void check_fails(glaise_status got, glaise_status status, const char *words, const char *file,
                 int line) {
    if (got != status || test_error.status != status || !strstr(test_error.message, words)) {
        check_failed(file, line, "expected status %d with \"%s\", got %d: %s", status, words, got,
                     got == GLAISE_OK ? "no error" : test_error.message);
    }
}

void check_near(double value, double expected, double tolerance, const char *name, const char *file,
                int line) {
    if (!(fabs(value - expected) <= tolerance)) {
        check_failed(file, line, "%s is %.9g, not within %g of %.9g", name, value, tolerance,
                     expected);
    }
}

void check_below(double value, double limit, const char *name, const char *file, int line) {
    if (!(value < limit)) {
        check_failed(file, line, "%s is %.9g, not below %g", name, value, limit);
    }
}

int test_setup(void **state) {
    (void)state;
    return glaise_context_create(NULL, &test_context, NULL) != GLAISE_OK;
}

int test_teardown(void **state) {
    (void)state;
    glaise_context_destroy(test_context);
    return 0;
}

// SplitMix64.
uint64_t random_bits(uint64_t *seed) {
    uint64_t z = *seed += UINT64_C(0x9E3779B97F4A7C15);
    z = (z ^ z >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    z = (z ^ z >> 27) * UINT64_C(0x94D049BB133111EB);
    return z ^ z >> 31;
}

double random_between(uint64_t *seed, double low, double high) {
    return low + (high - low) * ldexp((double)(random_bits(seed) >> 11), -53);
}

glaise_vec3 random_direction(uint64_t *seed) {
    double y = random_between(seed, -1, 1);
    double angle = random_between(seed, 0, 2 * GLAISE_PI);
    return VEC(sqrt(1 - y * y) * cos(angle), y, sqrt(1 - y * y) * sin(angle));
}

glaise_quat random_rotation(uint64_t *seed) {
    glaise_vec3 axis = random_direction(seed);
    return glaise_quat_from_axis_angle(axis, random_between(seed, 0, GLAISE_PI));
}
