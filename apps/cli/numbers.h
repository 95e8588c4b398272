// Numbers on the command line. Each function accepts the whole text or none of it.
#pragma once

#include <stdbool.h>
#include <stddef.h>

/// Finite.
bool parse_number(const char *text, double *number);

/// Above 0. "mm" may follow.
bool parse_length(const char *text, double *length);

bool parse_whole(const char *text, size_t least, size_t most, size_t *number);

typedef struct word_pair {
    char first[64];
    const char *second;
} word_pair;

/// Splits at the first of the `separators`.
bool split_pair(const char *text, const char *separators, word_pair *pair);
