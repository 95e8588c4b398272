#include "numbers.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// The program never sets a locale, so strtod's decimal mark is the point.
static bool parse_with_unit(const char *text, const char *unit, double *number) {
    char *end;
    *number = strtod(text, &end);
    return end != text && isfinite(*number) && (*end == '\0' || strcmp(end, unit) == 0);
}

bool parse_number(const char *text, double *number) {
    return parse_with_unit(text, "", number);
}

bool parse_length(const char *text, double *length) {
    return parse_with_unit(text, "mm", length) && *length > 0;
}

bool parse_whole(const char *text, size_t least, size_t most, size_t *number) {
    char *end;
    errno = 0;
    unsigned long long whole = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)text[0]) || *end || errno || whole < least || whole > most) {
        return false;
    }
    *number = (size_t)whole;
    return true;
}

bool split_pair(const char *text, const char *separators, word_pair *pair) {
    size_t length = strcspn(text, separators);
    if (text[length] == '\0' || length >= sizeof pair->first) {
        return false;
    }
    memcpy(pair->first, text, length);
    pair->first[length] = '\0';
    pair->second = text + length + 1;
    return true;
}
