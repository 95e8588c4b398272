// Numbers to and from text. The C library's calls follow the locale, and are several times slower.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

enum { NUMBER_TEXT_SIZE = 24 }; ///< more than any number below takes

/// Whether it rounds to a finite float.
static inline bool number_fits_float(double value) {
    return fabs(value) < 0x1.ffffffp127;
}

/// Reads the decimal number at `text`, which must end in a zero byte at the latest. Returns its
/// end, or NULL if there is none. `*mark` is its decimal mark: '.', ',' or 0. May give infinity.
const char *number_read(const char *text, double *value, char *mark);

/// The same for a whole number of up to 18 digits.
const char *number_read_whole(const char *text, int64_t *value);

/// Writes a finite float, in few digits, so that it reads back exactly. Returns the end.
char *number_write(char *out, float value);

char *number_write_whole(char *out, uint64_t value);

/// Writes so many millionths as a decimal number, without trailing zeros.
char *number_write_millionths(char *out, int64_t value);
