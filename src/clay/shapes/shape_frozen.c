#include "base/error.h"
#include "base/memory.h"
#include "clay/shapes/shape_layers.h"
#include "clay/site/relax.h"

// Enough to rebuild the band from a step of its whole height.
enum { HEALING_ITERATIONS = 8 };

void shape_spare_frozen(const clay_state *before, int3 at, bool adding,
                        int16_t cells[BRICK_CELLS]) {
    const brick *mask = grid_brick(&before->layers[LAYER_FROZEN], at);
    if (mask == &brick_empty) {
        return;
    }
    const brick *old = grid_brick(&before->grid, at);
    for (int cell = 0; cell < BRICK_CELLS; cell++) {
        int32_t was = old->cells[cell];
        int32_t kept = adding ? int_max(cells[cell], int_min(was, FROZEN_GAP - was)) : was;
        if (was < CELL_EMPTY) {
            cells[cell] = value_towards(kept, cells[cell], layer_freedom(mask->cells[cell]));
        }
    }
}

static bool was_held_back(const clay_state *state, const clay_state *before, int3 at) {
    return grid_brick(&before->layers[LAYER_FROZEN], at) != &brick_empty &&
           grid_brick(&state->grid, at) != grid_brick(&before->grid, at);
}

static bool start_healing(site *s, int3 around) {
    int_box box = int_box_grow((int_box){around, around}, 1);
    int3 at = box.min;
    do {
        if (s->slots[site_slot_at(s, at)].work) {
            continue;
        }
        work_brick *b = site_start_work(s, at);
        if (!b) {
            return false;
        }
        b->active = mask_not((cell_mask){{0}});
        b->softened = true;
        cells_fill(b->floor, CELL_SOLID);
    } while (int_box_next(box, &at));
    return true;
}

static glaise_status heal(site *s, clay_state *state, const clay_state *before, const int3 *places,
                          size_t count, glaise_error *error) {
    int_box box = int_box_none();
    for (size_t i = 0; i < count; i++) {
        if (was_held_back(state, before, places[i])) {
            box = int_box_join(box, (int_box){places[i], places[i]});
        }
    }
    if (int_box_is_empty(box)) {
        return GLAISE_OK;
    }
    TRY(site_open_clay(s, state, int_box_grow(box, 1), error));
    for (size_t i = 0; i < count; i++) {
        if (was_held_back(state, before, places[i]) && !start_healing(s, places[i])) {
            return memory_exhausted(state->grid.context, error);
        }
    }
    site_redistance(s, HEALING_ITERATIONS, 0);
    return site_commit(s, error);
}

glaise_status shape_heal_frozen(clay_state *state, const clay_state *before, const int3 *places,
                                size_t count, glaise_error *error) {
    if (grid_is_empty(&before->layers[LAYER_FROZEN])) {
        return GLAISE_OK;
    }
    site s = {0};
    glaise_status status = heal(&s, state, before, places, count, error);
    site_release(&s);
    return status;
}
