#include "clay/site/hold.h"

#include "clay/layers/layers.h"

// The mask means nothing beyond the band. There a cell follows the band cells beside it.
static int32_t mask_beside(const neighbours *shapes, const neighbours *masks, const int16_t *shape,
                           const int16_t *mask, int cell) {
    int32_t most = CELL_EMPTY;
    for (int side = 0; side < 6; side++) {
        int shift = 3 * (side / 2);
        int along = (cell >> shift & 7) + (side % 2 ? 1 : -1);
        int other = (cell & ~(7 << shift)) | (along & 7) << shift;
        bool crosses = (unsigned)along >= BRICK_SIDE;
        if ((crosses ? shapes->cells[side] : shape)[other] < CELL_EMPTY) {
            most = int_max(most, (crosses ? masks->cells[side] : mask)[other]);
        }
    }
    return most;
}

void hold_start(const site *s, work_brick *b) {
    b->held = false;
    b->softened = false;
    if (!site_is_masked(s)) {
        return;
    }
    const grid *frozen = &s->state->layers[LAYER_FROZEN];
    const int16_t *shape = s->stored[b->slot]->cells;
    const int16_t *mask = grid_brick(frozen, b->at)->cells;
    bool any = mask != brick_empty.cells;
    neighbours shapes;
    neighbours masks;
    for (int side = 0; side < 6; side++) {
        int step = side % 2 ? 1 : -1;
        int3 at = int3_add(b->at, int3_scale((int3){side<2, side / 2 == 1, side> 3}, step));
        shapes.cells[side] = s->stored[site_slot_at(s, at)]->cells;
        masks.cells[side] = grid_brick(frozen, at)->cells;
        any |= masks.cells[side] != brick_empty.cells;
    }
    for (int cell = 0; any && cell < BRICK_CELLS; cell++) {
        b->freedom[cell] = layer_freedom(shape[cell] < CELL_EMPTY
                                             ? mask[cell]
                                             : mask_beside(&shapes, &masks, shape, mask, cell));
        b->held |= b->freedom[cell] < 1;
    }
}

void hold_restore(const site *s, const work_brick *b, int16_t cells[BRICK_CELLS]) {
    const int16_t *stored = s->stored[b->slot]->cells;
    for (int cell = 0; cell < BRICK_CELLS; cell++) {
        cells[cell] = (int16_t)(b->freedom[cell] > 0 ? cells[cell] : stored[cell]);
    }
}

void hold_settle(void *unused, const site *s, work_brick *b) {
    (void)unused;
    if (!b->held) {
        return;
    }
    const int16_t *stored = s->stored[b->slot]->cells;
    for (int cell = 0; !b->softened && cell < BRICK_CELLS; cell++) {
        b->cells[cell] = value_towards(stored[cell], b->cells[cell], b->freedom[cell]);
    }
    b->softened = true;
    hold_restore(s, b, b->cells);
}

void hold_settle_weights(void *unused, const site *s, work_brick *b) {
    if (!b->held) {
        return;
    }
    hold_settle(unused, s, b);
    for (int cell = 0; cell < BRICK_CELLS; cell++) {
        if (b->weighted_rows >> (cell / BRICK_SIDE) & 1) {
            b->weight[cell] *= b->freedom[cell];
        }
        if (b->freedom[cell] == 0) {
            b->active.slices[cell >> 6] &= ~(UINT64_C(1) << (cell & 63));
        }
    }
}
