#include "clay/cells_wide.h"
#include "clay/shapes/combine.h"

void KERNEL(combine_sharp)(const brick *old, float sign, const float *shape,
                           int16_t cells[BRICK_CELLS]) {
    for (int row = 0; row < BRICK_ROWS; row++) {
        wide clay = row_load(old->cells, row) * sign;
        row_store(cells, row, wide_min(clay, wide_load(shape + row * BRICK_SIDE)) * sign);
    }
}

// Over the band's outer half, the stored distance hands over to the far one.
WIDE_INLINE wide extended(wide stored, wide far) {
    return stored + wide_at_least(far - stored, 0) * wide_smoothstep(stored * (2.0F / BAND) - 1.0F);
}

void KERNEL(extend_band)(const brick *b, float distances[BRICK_CELLS]) {
    for (int row = 0; row < BRICK_ROWS; row++) {
        float *own = distances + row * BRICK_SIDE;
        wide_store(own, extended(row_load(b->cells, row), wide_load(own)));
    }
}

void KERNEL(combine_blended)(const brick *old, float sign, const float *shape, const float *far,
                             float blend, int16_t cells[BRICK_CELLS]) {
    for (int row = 0; row < BRICK_ROWS; row++) {
        wide stored = row_load(old->cells, row) * sign;
        wide clay = extended(stored, wide_load(far + row * BRICK_SIDE) * sign);
        wide added = wide_load(shape + row * BRICK_SIDE);
        // The quadratic smooth minimum.
        wide overlap = wide_at_least(blend - wide_abs(clay - added), 0);
        wide joined = wide_min(clay, added) - overlap * overlap * (0.25F / blend);
        row_store(cells, row, wide_min(joined, stored) * sign);
    }
}
