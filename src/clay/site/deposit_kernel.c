#include "clay/site/deposit.h"
#include "clay/site/stencil_wide.h"

void KERNEL(tally_ledger)(void *sum, const site *s, work_brick *b) {
    wide_int mass = {0};
    for (int row = 0; row < BRICK_ROWS; row++) {
        mass += row_mass(row_values(b->cells, row));
    }
    wide_int area = {0};
    wide largest = wide_splat(0);
    for (uint64_t rows = b->weighted_rows; rows; rows &= rows - 1) {
        int row = __builtin_ctzll(rows);
        // A tent, not a step: it finds the area of a flat face wherever that lies between cells.
        wide nearness = wide_at_least(1.0F - wide_abs(row_load(b->cells, row)), 0);
        wide weight = wide_keep(nearness > 0, wide_load(b->weight + row * BRICK_SIDE)) *
                      (float)TALLY_WEIGHT_UNIT;
        area += wide_to_int(weight * nearness);
        largest = wide_max(largest, weight);
    }
    tally *t = sum;
    atomic_fetch_add(&t->mass, s->stored[b->slot]->mass - wide_sum(mass));
    atomic_fetch_add(&t->area, wide_sum(area));
    int peak = 0;
    for (int lane = 0; lane < WIDE_LANES; lane++) {
        peak = int_max(peak, (int)largest[lane]);
    }
    int known = atomic_load(&t->peak);
    while (known < peak && !atomic_compare_exchange_weak(&t->peak, &known, peak)) {
    }
}

void KERNEL(tally_lift)(void *sum, const site *s, work_brick *b) {
    (void)s;
    tally *t = sum;
    const float lift = t->lift;
    const bool keep = t->keep;
    const float farthest = 2 * CELL_UNIT; // no cell far from the surface may leap across it
    wide_int gained = {0};
    for (uint64_t rows = b->weighted_rows; rows; rows &= rows - 1) {
        int row = __builtin_ctzll(rows);
        wide old = row_values(b->cells, row);
        wide weight = wide_load(b->weight + row * BRICK_SIDE);
        wide lifted = row_limit(b, row, old - wide_clamp(lift * weight, -farthest, farthest));
        lifted = wide_select(weight > 0, lifted, old);
        gained += row_mass(lifted) - row_mass(old);
        if (keep) {
            wide_store_shorts(b->cells + row * BRICK_SIDE, wide_to_int(lifted));
        }
    }
    if (b->weighted_rows) {
        atomic_fetch_add(&t->mass, wide_sum(gained));
    }
}
