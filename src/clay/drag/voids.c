#include "clay/drag/voids.h"

#include "clay/site/flood.h"

static void fill_brick(void *user, const site *s, work_brick *b) {
    (void)user;
    cell_mask hole = mask_without(s->masks[0][b->slot], s->masks[1][b->slot]);
    for (int cell = mask_any(hole) ? 0 : BRICK_CELLS; cell < BRICK_CELLS; cell++) {
        if (mask_has(&hole, cell)) {
            b->cells[cell] = CELL_SOLID;
        }
    }
}

void fill_voids(site *s) {
    cell_mask *air = s->masks[0];
    cell_mask *real = s->masks[1];
    for (size_t slot = 0; slot < s->slot_count; slot++) {
        const work_brick *b = s->slots[slot].work;
        air[slot] = real[slot] = mask_not(s->stored[slot]->inside);
        if (b) {
            cell_mask banded;
            KERNEL_FOR(s->grid->context, cells_below)(b->cells, CELL_EMPTY, &banded);
            real[slot] = mask_both(air[slot], mask_either(banded, mask_not(b->active)));
        }
    }
    site_flood(s, air, real);
    site_each(s, 0, fill_brick, NULL);
}
