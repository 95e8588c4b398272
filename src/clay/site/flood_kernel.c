#include "clay/cells_wide.h"
#include "clay/site/flood.h"

void KERNEL(cells_below)(const int16_t *cells, int32_t limit, cell_mask *below) {
    for (int row = 0; row < BRICK_ROWS; row++) {
        row_set_bits(below, row, wide_load_shorts(cells + row * BRICK_SIDE) < limit);
    }
}
