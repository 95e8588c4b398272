#include "formats/number.h"

#include "formats/bytes.h"

#include <float.h>
#include <stdlib.h>

enum {
    EXACT_POWERS = 22,   // the powers of ten that a double holds exactly
    MAX_EXPONENT = 9999, // far past any double
    PLAIN_ZEROS = 12,    // more than this beside the digits, and a number gets an exponent
};

// Eighteen digits fit in an int64_t; a number below this has room for one more.
static const uint64_t ROOM_FOR_A_DIGIT = UINT64_C(100000000000000000);

static const double POWERS[EXACT_POWERS + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

// Correctly rounded within the exact powers, and good to 15 digits beyond them.
static double times_power_of_ten(double value, int64_t exponent) {
    for (; exponent > EXACT_POWERS; exponent -= EXACT_POWERS) {
        value *= POWERS[EXACT_POWERS];
    }
    for (; exponent < -EXACT_POWERS; exponent += EXACT_POWERS) {
        value /= POWERS[EXACT_POWERS];
    }
    return exponent < 0 ? value / POWERS[-exponent] : value * POWERS[exponent];
}

const char *number_read_whole(const char *text, int64_t *value) {
    const char *first = text + (*text == '-' || *text == '+');
    const char *at = first;
    uint64_t digits = 0;
    for (; is_digit(*at) && digits < ROOM_FOR_A_DIGIT; at++) {
        digits = 10 * digits + (uint64_t)(*at - '0');
    }
    *value = *text == '-' ? -(int64_t)digits : (int64_t)digits;
    return at > first && !is_digit(*at) ? at : NULL;
}

static const char *read_exponent(const char *at, int64_t *exponent) {
    int64_t stated;
    const char *end = *at == 'e' || *at == 'E' ? number_read_whole(at + 1, &stated) : NULL;
    if (!end) {
        return at;
    }
    *exponent += stated > MAX_EXPONENT    ? MAX_EXPONENT
                 : stated < -MAX_EXPONENT ? -MAX_EXPONENT
                                          : stated;
    return end;
}

const char *number_read(const char *text, double *value, char *mark) {
    const char *first = text + (*text == '-' || *text == '+');
    const char *at = first;
    uint64_t digits = 0;
    int64_t exponent = 0;
    for (; is_digit(*at); at++) {
        if (digits < ROOM_FOR_A_DIGIT) {
            digits = 10 * digits + (uint64_t)(*at - '0');
        } else {
            exponent++;
        }
    }
    bool has_mark =
        is_digit(*at ? at[1] : '\0') ? *at == '.' || *at == ',' : *at == '.' && at > first;
    *mark = has_mark ? *at++ : '\0';
    for (; has_mark && is_digit(*at); at++) {
        if (digits < ROOM_FOR_A_DIGIT) {
            digits = 10 * digits + (uint64_t)(*at - '0');
            exponent--;
        }
    }
    if (at == first) {
        return NULL;
    }
    at = read_exponent(at, &exponent);
    double size = times_power_of_ten((double)(int64_t)digits, exponent);
    *value = *text == '-' ? -size : size;
    return at;
}

char *number_write_whole(char *out, uint64_t value) {
    char digits[NUMBER_TEXT_SIZE];
    char *first = digits + sizeof digits;
    do {
        *--first = (char)('0' + value % 10);
        value /= 10;
    } while (value);
    return store_bytes(out, first, (size_t)(digits + sizeof digits - first));
}

char *number_write_millionths(char *out, int64_t value) {
    const uint64_t million = 1000000;
    uint64_t size = value < 0 ? -(uint64_t)value : (uint64_t)value;
    out = number_write_whole(store_text(out, value < 0 ? "-" : ""), size / million);
    out = store_text(out, size % million ? "." : "");
    for (uint64_t rest = size % million * 10; rest; rest = rest % million * 10) {
        *out++ = (char)('0' + rest / million);
    }
    return out;
}

// The margin covers our own rounding, and readers that round to a double first.
static bool reads_back_as(double decimal, float value) {
    const double margin = 1e-14;
    return number_fits_float(decimal * (1 + margin)) && (float)(decimal * (1 + margin)) == value &&
           (float)(decimal * (1 - margin)) == value;
}

// Finds digits such that `digits` times ten to the `*exponent` stands for a positive value.
static uint64_t find_digits(float value, int *exponent) {
    int magnitude = (int)floor(log10((double)value));
    double digits = 0;
    for (int count = FLT_DIG; count <= FLT_DECIMAL_DIG; count++) {
        *exponent = magnitude + 1 - count;
        digits = rint(times_power_of_ten(value, -*exponent));
        if (reads_back_as(times_power_of_ten(digits, *exponent), value)) {
            break;
        }
    }
    uint64_t whole = (uint64_t)digits;
    for (; whole % 10 == 0; whole /= 10) {
        ++*exponent;
    }
    return whole;
}

static char *store_zeros(char *out, int count) {
    memset(out, '0', (size_t)count);
    return out + count;
}

char *number_write(char *out, float value) {
    if (value == 0) {
        return store_text(out, "0");
    }
    out = value < 0 ? store_text(out, "-") : out;
    int exponent;
    char digits[NUMBER_TEXT_SIZE];
    int count = (int)(number_write_whole(digits, find_digits(fabsf(value), &exponent)) - digits);
    int before_point = count + exponent;
    if (exponent > PLAIN_ZEROS || before_point < 2 - PLAIN_ZEROS) {
        out = store_text(store_bytes(out, digits, (size_t)count), exponent < 0 ? "e-" : "e");
        return number_write_whole(out, (uint64_t)abs(exponent));
    }
    if (exponent >= 0) {
        return store_zeros(store_bytes(out, digits, (size_t)count), exponent);
    }
    if (before_point <= 0) {
        out = store_zeros(store_text(out, "0."), -before_point);
        return store_bytes(out, digits, (size_t)count);
    }
    out = store_text(store_bytes(out, digits, (size_t)before_point), ".");
    return store_bytes(out, digits + before_point, (size_t)-exponent);
}
