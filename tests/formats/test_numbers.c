// The C library is the judge.
#include "formats/bytes.h"
#include "formats/number.h"
#include "support/check.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

static void expect_round_trip(float value) {
    char text[NUMBER_TEXT_SIZE], mark;
    char *end = number_write(text, value);
    *end = '\0';
    double ours;
    REQUIRE(number_read(text, &ours, &mark) == end);
    if (strtof(text, NULL) != value || (float)strtod(text, NULL) != value || (float)ours != value ||
        !number_fits_float(ours)) {
        check_failed(__FILE__, __LINE__, "%.9g was written as %s", value, text);
    }
}

TEST(every_float_reads_back_exactly) {
    uint64_t seed = 1;
    for (int i = 0; i < 200000; i++) {
        float value = float_from_bits((uint32_t)random_bits(&seed));
        expect_round_trip(isfinite(value) ? value : 0);
        expect_round_trip((float)random_between(&seed, -300, 300));
    }
    for (int exponent = -149; exponent < 128; exponent++) {
        expect_round_trip(ldexpf(1, exponent));
        expect_round_trip(nextafterf((float)pow(10, exponent / 4.0), 0));
    }
    expect_round_trip(FLT_MAX);
    expect_round_trip(7.038531e-26F); // its shortest form reads back wrongly by way of a double
}

TEST(simple_numbers_are_written_simply) {
    static const char *const texts[] = {"0", "0.1", "-12.5", "100", "0.00025", "1e20", "15e-21"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        char text[NUMBER_TEXT_SIZE];
        *number_write(text, strtof(texts[i], NULL)) = '\0';
        assert_string_equal(text, texts[i]);
    }
}

TEST(numbers_of_any_length_are_read_to_a_doubles_precision) {
    uint64_t seed = 2;
    for (int i = 0; i < 20000; i++) {
        char text[128], mark;
        double value = ldexp(random_between(&seed, -1, 1), i % 200 - 100), ours;
        snprintf(text, sizeof text, i % 2 ? "%+.*e" : "%.*f", i % 61, value);
        REQUIRE(number_read(text, &ours, &mark) == text + strlen(text));
        CHECK_NEAR(ours, strtod(text, NULL), 1e-15 * fabs(ours));
    }
}

TEST(what_is_not_a_number_is_refused) {
    static const char *const texts[] = {"", "-", ".", "+.e1", "e5", "nan", "inf", ", 1"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        double value;
        char mark;
        assert_null(number_read(texts[i], &value, &mark));
    }
    int64_t whole;
    assert_null(number_read_whole("18446744073709551617", &whole));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_float_reads_back_exactly),
        cmocka_unit_test(simple_numbers_are_written_simply),
        cmocka_unit_test(numbers_of_any_length_are_read_to_a_doubles_precision),
        cmocka_unit_test(what_is_not_a_number_is_refused),
    };
    return RUN_TESTS(tests);
}
