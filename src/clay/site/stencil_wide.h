// A row of a work brick with its neighbours along each axis, for kernels. Values stay in their
// stored units.
#pragma once

#include "clay/cells_wide.h"
#include "clay/site/site.h"

WIDE_INLINE wide_short load_shorts(const int16_t *cells, int row) {
    wide_short v;
    memcpy(&v, cells + row * BRICK_SIDE, sizeof v);
    return v;
}

WIDE_INLINE wide row_values(const int16_t *cells, int row) {
    return wide_from_shorts(load_shorts(cells, row));
}

/// layer_freedom for a row of LAYER_FROZEN.
WIDE_INLINE wide row_freedom(const int16_t *mask, int row) {
    return ((float)INT16_MAX - wide_at_least(row_values(mask, row), CELL_EMPTY)) /
           (float)LAYER_UNIT;
}

/// The cells `step` away along `axis`. Both must be constants, and `step` one of -2, -1, 1 and 2.
WIDE_INLINE wide row_beside(const int16_t *cells, const neighbours *around, int row, int axis,
                            int step) {
    const int16_t *other = around->cells[2 * axis + (step > 0)];
    if (axis > 0) {
        int stride = axis == 1 ? 1 : BRICK_SIDE;
        int own = axis == 1 ? row & 7 : row >> 3;
        bool crosses = (unsigned)(own + step) >= BRICK_SIDE;
        return row_values(crosses ? other : cells, row + (((own + step) & 7) - own) * stride);
    }
    wide_short a = load_shorts(cells, row);
    wide_short b = load_shorts(other, row);
    return wide_from_shorts(step == -2 ? __builtin_shufflevector(b, a, 6, 7, 8, 9, 10, 11, 12, 13)
                            : step == -1
                                ? __builtin_shufflevector(b, a, 7, 8, 9, 10, 11, 12, 13, 14)
                            : step == 1 ? __builtin_shufflevector(a, b, 1, 2, 3, 4, 5, 6, 7, 8)
                                        : __builtin_shufflevector(a, b, 2, 3, 4, 5, 6, 7, 8, 9));
}

/// Twice the central differences.
WIDE_INLINE wide3 row_gradient(const int16_t *cells, const neighbours *around, int row) {
    return (wide3){row_beside(cells, around, row, 0, 1) - row_beside(cells, around, row, 0, -1),
                   row_beside(cells, around, row, 1, 1) - row_beside(cells, around, row, 1, -1),
                   row_beside(cells, around, row, 2, 1) - row_beside(cells, around, row, 2, -1)};
}

/// Rounds new values, and keeps them in the band and out of the tools.
WIDE_INLINE wide row_limit(const work_brick *b, int row, wide values) {
    return wide_max(wide_round(wide_at_most(values, CELL_EMPTY)), row_values(b->floor, row));
}

/// Writes the active cells of a row to `next`, whose other cells keep their `old` values.
WIDE_INLINE void row_write(work_brick *b, int row, wide old, wide values) {
    wide_int active = wide_mask_from_bits(row_bits(&b->active, row));
    wide_store_shorts(b->next + row * BRICK_SIDE,
                      wide_to_int(wide_select(active, row_limit(b, row, values), old)));
}
