#include "clay/layers/constants.h"

const brick *constant_brick(constant_bricks *known, int16_t value) {
    uint32_t *index = brick_map_insert(&known->index_of_value, (int3){value, 0, 0});
    if (!index) {
        return NULL;
    }
    if (*index == BRICK_MAP_ABSENT) {
        int16_t cells[BRICK_CELLS];
        cells_fill(cells, value);
        const brick *made = brick_create(known->context, cells);
        if (!made || !ARRAY_PUSH(&known->bricks, made)) {
            brick_release(known->context, made);
            return NULL;
        }
        *index = (uint32_t)known->bricks.count - 1;
    }
    return brick_share(known->bricks.items[*index]);
}

void constant_bricks_release(constant_bricks *known) {
    for (size_t i = 0; i < known->bricks.count; i++) {
        brick_release(known->context, known->bricks.items[i]);
    }
    free(known->bricks.items);
    brick_map_release(&known->index_of_value);
}
