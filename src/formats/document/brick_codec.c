// The predictor is that of Ibarria, Lindstrom, Rossignac and Szymczak, "Out-of-core compression and
// decompression of large n-dimensional scalar fields" (2003), taught about the band's clamp.
#include "formats/document/brick_codec.h"

#include <stdlib.h>

// Cells in the order of the scan, with a layer of zeros before them along each axis.
enum {
    STEP_X = 1,
    STEP_Y = BRICK_SIDE + 1,
    STEP_Z = STEP_Y * STEP_Y,
    PADDED_CELLS = STEP_Z * STEP_Y
};

enum { LAST = BRICK_SIDE - 1, ALL_FLIPS = 7 };

static inline bool is_clamped(int32_t value) {
    return abs(value) == CELL_EMPTY;
}

static inline int32_t predict(const int32_t *at, int x, int y, int z) {
    int32_t a = at[-STEP_X], b = at[-STEP_Y], c = at[-STEP_Z];
    if (is_clamped(a) | is_clamped(b) | is_clamped(c)) {
        return is_clamped(a) ? a : is_clamped(b) ? b : c;
    }
    int32_t guess = a + b + c - at[-STEP_X - STEP_Y] - at[-STEP_X - STEP_Z] - at[-STEP_Y - STEP_Z] +
                    at[-STEP_X - STEP_Y - STEP_Z];
    // Along the first three edges that is only the last cell, so its slope is added.
    int along = x + y + z;
    if (along >= 2 && (along == x || along == y || along == z)) {
        guess += guess - at[-2 * (x ? STEP_X : y ? STEP_Y : STEP_Z)];
    }
    return int_min(int_max(guess, CELL_SOLID), CELL_EMPTY);
}

// Leaving the band is free, while entering it cannot be predicted. So the scan runs towards the
// side on which more cells are clamped.
static unsigned choose_flips(const int16_t cells[BRICK_CELLS]) {
    int32_t sum = 0, rise[3] = {0, 0, 0};
    for (int i = 0; i < BRICK_CELLS; i++) {
        sum += cells[i];
    }
    for (int u = 0; u < BRICK_SIDE; u++) {
        for (int v = 0; v < BRICK_SIDE; v++) {
            rise[0] += cells[brick_index(LAST, u, v)] - cells[brick_index(0, u, v)];
            rise[1] += cells[brick_index(u, LAST, v)] - cells[brick_index(u, 0, v)];
            rise[2] += cells[brick_index(u, v, LAST)] - cells[brick_index(u, v, 0)];
        }
    }
    unsigned flips = 0;
    for (int axis = 0; axis < 3; axis++) {
        flips |= (unsigned)(sum < 0 ? rise[axis] > 0 : rise[axis] < 0) << axis;
    }
    return flips;
}

// What to XOR with a position in the scan to get the cell's index.
static int flip_mask(unsigned flips) {
    return brick_index(flips & 1 ? LAST : 0, flips & 2 ? LAST : 0, flips & 4 ? LAST : 0);
}

static inline int32_t *padded_row(int32_t *padded, int y, int z) {
    return padded + STEP_X + (y + 1) * STEP_Y + (z + 1) * STEP_Z;
}

static size_t low_bytes_at(size_t index, size_t count) {
    return count + index * BRICK_CELLS;
}

void brick_encode(const int16_t cells[BRICK_CELLS], unsigned char *content, size_t index,
                  size_t count) {
    unsigned char *low = content + low_bytes_at(index, count), *high = low + count * BRICK_CELLS;
    content[index] = (unsigned char)choose_flips(cells);
    int mask = flip_mask(content[index]);
    int32_t padded[PADDED_CELLS] = {0};
    for (int row = 0, i = 0; row < BRICK_ROWS; row++) {
        int y = row % BRICK_SIDE, z = row / BRICK_SIDE;
        int32_t *at = padded_row(padded, y, z);
        for (int x = 0; x < BRICK_SIDE; x++, i++, at++) {
            *at = cells[i ^ mask];
            uint16_t difference = (uint16_t)(*at - predict(at, x, y, z));
            unsigned folded = (unsigned)difference << 1 ^ (difference >> 15 ? UINT16_MAX : 0U);
            low[i] = (unsigned char)folded;
            high[i] = (unsigned char)(folded >> 8);
        }
    }
}

bool brick_decode(const unsigned char *content, size_t index, size_t count,
                  int16_t cells[BRICK_CELLS]) {
    const unsigned char *low = content + low_bytes_at(index, count),
                        *high = low + count * BRICK_CELLS;
    bool valid = content[index] <= ALL_FLIPS;
    int mask = flip_mask(content[index]);
    int32_t padded[PADDED_CELLS] = {0};
    for (int row = 0, i = 0; row < BRICK_ROWS; row++) {
        int y = row % BRICK_SIDE, z = row / BRICK_SIDE;
        int32_t *at = padded_row(padded, y, z);
        for (int x = 0; x < BRICK_SIDE; x++, i++, at++) {
            int32_t folded = low[i] | high[i] << 8;
            int32_t difference = folded >> 1 ^ -(folded & 1);
            *at = cells[i ^ mask] = (int16_t)(uint16_t)(predict(at, x, y, z) + difference);
            valid &= abs(*at) <= CELL_EMPTY;
        }
    }
    return valid;
}
