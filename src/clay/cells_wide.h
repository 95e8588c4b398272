// A brick's rows of cells as wide values, for kernels. Row `y + 8 z` starts at cell `8 row`.
#pragma once

#include "base/wide.h"
#include "clay/brick.h"

/// Stored values as distances in cells.
WIDE_INLINE wide row_load(const int16_t *cells, int row) {
    return wide_from_int(wide_load_shorts(cells + row * BRICK_SIDE)) * (1.0F / CELL_UNIT);
}

/// Distances in cells as stored values.
WIDE_INLINE wide row_quantise(wide distance) {
    return wide_round(wide_clamp(distance, -BAND, BAND) * (float)CELL_UNIT);
}

WIDE_INLINE void row_store(int16_t *cells, int row, wide distance) {
    wide_store_shorts(cells + row * BRICK_SIDE, wide_to_int(row_quantise(distance)));
}

/// cell_mass of stored values.
WIDE_INLINE wide_int row_mass(wide values) {
    wide left = (float)MASS_REACH - wide_clamp(wide_abs(values), MASS_CORE, MASS_REACH);
    wide corner = (float)MASS_CORE - wide_from_int(wide_to_int(left * left * (1.0F / CELL_UNIT)));
    return wide_to_int(0.5F * CELL_UNIT - wide_clamp(values, -MASS_CORE, MASS_CORE) -
                       wide_flip_by(corner, values));
}

/// The positions of a row's cells, given that of the brick's first cell.
WIDE_INLINE wide3 row_points(const float first_cell[3], int row) {
    int y = row % BRICK_SIDE;
    int z = row / BRICK_SIDE;
    return (wide3){wide_lane_numbers() + first_cell[0], wide_splat(first_cell[1] + (float)y),
                   wide_splat(first_cell[2] + (float)z)};
}

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a mask's rows are read as its bytes");

WIDE_INLINE unsigned row_bits(const cell_mask *mask, int row) {
    return ((const uint8_t *)mask->slices)[row];
}

WIDE_INLINE void row_set_bits(cell_mask *mask, int row, wide_int lanes) {
    ((uint8_t *)mask->slices)[row] = (uint8_t)wide_bits(lanes);
}
