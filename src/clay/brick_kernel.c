#include "clay/cells_wide.h"

void KERNEL(brick_summarise)(brick *b) {
    wide_int mass = {0};
    for (int row = 0; row < BRICK_ROWS; row++) {
        wide_int values = wide_load_shorts(b->cells + row * BRICK_SIDE);
        mass += row_mass(wide_from_int(values));
        row_set_bits(&b->inside, row, values < 0);
    }
    b->mass = (int32_t)wide_sum(mass);
}
