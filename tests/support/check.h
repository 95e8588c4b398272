// What every test includes: cmocka, the public API, and a few assertions.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <glaise/glaise.h>

/// Ends the test. Unlike cmocka's own, it tells static analysis that it does not return.
_Noreturn void check_failed(const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#define REQUIRE(condition)                                                                         \
    ((condition) ? (void)0 : check_failed(__FILE__, __LINE__, "%s is false", #condition))

/// The error to pass to calls inside CHECK_OK and CHECK_FAILS.
extern glaise_error test_error;

#define CHECK_OK(call)                                                                             \
    ((call) == GLAISE_OK ? (void)0 : check_failed(__FILE__, __LINE__, "%s", test_error.message))

/// The call fails with this status, and a message that holds `words`.
#define CHECK_FAILS(call, status, words) check_fails(call, status, words, __FILE__, __LINE__)

#define CHECK_NEAR(value, expected, tolerance)                                                     \
    check_near(value, expected, tolerance, #value, __FILE__, __LINE__)

#define CHECK_BELOW(value, limit) check_below(value, limit, #value, __FILE__, __LINE__)

void check_fails(glaise_status got, glaise_status status, const char *words, const char *file,
                 int line);
void check_near(double value, double expected, double tolerance, const char *name, const char *file,
                int line);
void check_below(double value, double limit, const char *name, const char *file, int line);

/// A test whose body may use test_context.
#define TEST(name) static void name(void **state __attribute__((unused)))

/// Made for each test program with the defaults.
extern glaise_context *test_context;

int test_setup(void **state);
int test_teardown(void **state);

#define RUN_TESTS(tests) cmocka_run_group_tests(tests, test_setup, test_teardown)

/// Seeded random numbers, the same on every machine.
uint64_t random_bits(uint64_t *seed);
double random_between(uint64_t *seed, double low, double high);
glaise_vec3 random_direction(uint64_t *seed);
glaise_quat random_rotation(uint64_t *seed);

#define VEC(x, y, z) glaise_vec3_make(x, y, z)
