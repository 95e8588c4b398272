// A bit for each cell of a brick: a word per z, a byte per y, a bit per x.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { MASK_SLICES = 8 };

typedef struct cell_mask {
    uint64_t slices[MASK_SLICES];
} cell_mask;

#define SLICE_FIRST_COLUMN UINT64_C(0x0101010101010101)
#define SLICE_LAST_COLUMN UINT64_C(0x8080808080808080)
#define SLICE_LAST_ROW UINT64_C(0xFF00000000000000)

/// Gives each cell the bit of the cell at x + 1. `beyond` is the same slice of the next brick.
static inline uint64_t slice_next_column(uint64_t slice, uint64_t beyond) {
    return (slice >> 1 & ~SLICE_LAST_COLUMN) | (beyond & SLICE_FIRST_COLUMN) << 7;
}

static inline uint64_t slice_previous_column(uint64_t slice, uint64_t before) {
    return (slice << 1 & ~SLICE_FIRST_COLUMN) | (before & SLICE_LAST_COLUMN) >> 7;
}

static inline uint64_t slice_next_row(uint64_t slice, uint64_t beyond) {
    return slice >> 8 | beyond << 56;
}

static inline uint64_t slice_previous_row(uint64_t slice, uint64_t before) {
    return slice << 8 | before >> 56;
}

static inline cell_mask mask_either(cell_mask a, cell_mask b) {
    for (int z = 0; z < MASK_SLICES; z++) {
        a.slices[z] |= b.slices[z];
    }
    return a;
}

static inline cell_mask mask_not(cell_mask a) {
    for (int z = 0; z < MASK_SLICES; z++) {
        a.slices[z] = ~a.slices[z];
    }
    return a;
}

static inline cell_mask mask_both(cell_mask a, cell_mask b) {
    for (int z = 0; z < MASK_SLICES; z++) {
        a.slices[z] &= b.slices[z];
    }
    return a;
}

static inline cell_mask mask_without(cell_mask a, cell_mask b) {
    return mask_both(a, mask_not(b));
}

static inline bool mask_any(cell_mask a) {
    uint64_t any = 0;
    for (int z = 0; z < MASK_SLICES; z++) {
        any |= a.slices[z];
    }
    return any != 0;
}

static inline int mask_count(cell_mask a) {
    int count = 0;
    for (int z = 0; z < MASK_SLICES; z++) {
        count += __builtin_popcountll(a.slices[z]);
    }
    return count;
}

static inline bool mask_has(const cell_mask *a, int index) {
    return a->slices[index >> 6] >> (index & 63) & 1;
}

/// Only the first cell of the mask, if it has any.
static inline cell_mask mask_first(cell_mask a) {
    bool found = false;
    for (int z = 0; z < MASK_SLICES; z++) {
        a.slices[z] = found ? 0 : a.slices[z] & -a.slices[z];
        found |= a.slices[z] != 0;
    }
    return a;
}
