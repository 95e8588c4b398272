// A symmetric positive definite matrix whose rows are stored from their first entry to the
// diagonal, and its Cholesky factor, which has the same outline.
#pragma once

#include "base/dispatch.h"

/// Rows and vectors are padded with zeros to a multiple of this.
enum { SKYLINE_BLOCK = 8 };

typedef struct skyline {
    int size;
    int *first;     ///< each row's first stored column
    size_t *start;  ///< where each row's first stored column is in `entries`
    float *entries; ///< below the diagonal
    float *diagonal;
} skyline;

static inline int skyline_padded(int size) {
    return (size + SKYLINE_BLOCK - 1) / SKYLINE_BLOCK * SKYLINE_BLOCK;
}

/// A zero matrix whose row i starts at column `first[i]`. Release it even on failure. False if
/// memory ran out.
bool skyline_create(skyline *m, int size, const int *first);

void skyline_release(skyline *m);

/// Adds to an entry on or below the diagonal. One above it is ignored, as its mirror stands for it.
void skyline_add(skyline *m, int row, int column, double amount);

KERNEL_DECLARE(void, skyline_factor, skyline *m);

/// Solves for three padded right-hand sides, which lie one after another, in place.
KERNEL_DECLARE(void, skyline_solve, const skyline *factor, float *sides);
