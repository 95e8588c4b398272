#include "clay/layers/layers.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/pool.h"
#include "clay/layers/constants.h"

#include <string.h>

enum { BRICKS_PER_TASK = 8, MOST_BRICKS = 5 * 5 * 5 };

layer_set layers_in_use(const clay_state *state) {
    layer_set used = 0;
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        used |= grid_is_empty(&state->layers[layer]) ? 0 : 1U << layer;
    }
    return used;
}

bool layer_is_constant(const grid *layer, int_box box, int16_t *value) {
    *value = CELL_EMPTY;
    box = int_box_intersect(box, grid_extent());
    if (grid_is_empty(layer) || int_box_is_empty(box)) {
        return true;
    }
    const brick *bricks[MOST_BRICKS];
    grid_bricks(layer, box, bricks);
    *value = bricks[0]->cells[0];
    int3 size = int_box_size(box);
    for (int i = 0; i < size.x * size.y * size.z; i++) {
        if ((i == 0 || bricks[i] != bricks[i - 1]) &&
            (bricks[i]->cells[0] != *value || !cells_are_constant(bricks[i]->cells))) {
            return false;
        }
    }
    return true;
}

int16_t *layer_open(layer_cells *here, int layer) {
    if (!layer_is_in(here->opened, layer)) {
        here->opened |= 1U << layer;
        memcpy(here->cells[layer], here->old[layer]->cells, sizeof here->cells[layer]);
    }
    return here->cells[layer];
}

typedef struct outcome {
    const brick *made[LAYER_COUNT];
    int16_t values[LAYER_COUNT];
    uint8_t constant; // the layers that are to get a shared brick of their value
} outcome;

typedef struct rewriting {
    clay_state *state;
    layers_job job;
    outcome *outcomes;
    atomic_bool exhausted;
} rewriting;

static bool seal(glaise_context *context, const layer_cells *here, outcome *result) {
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        const int16_t *cells = here->cells[layer];
        if (!layer_is_in(here->opened, layer) ||
            memcmp(cells, here->old[layer]->cells, sizeof here->cells[layer]) == 0) {
            continue;
        }
        if (cells_are_constant(cells)) {
            result->constant |= (uint8_t)(1U << layer);
            result->values[layer] = cells[0];
            continue;
        }
        result->made[layer] = brick_create(context, cells);
        if (!result->made[layer]) {
            return false;
        }
    }
    return true;
}

static void compute_places(void *user, size_t begin, size_t end, int worker) {
    (void)worker;
    rewriting *work = user;
    for (size_t i = begin; i < end && !atomic_load(&work->exhausted); i++) {
        layer_cells here;
        here.opened = 0;
        for (int layer = 0; layer < LAYER_COUNT; layer++) {
            const grid *g = &work->state->layers[layer];
            here.old[layer] = grid_is_empty(g) ? &brick_empty : grid_brick(g, work->job.places[i]);
        }
        work->job.write(work->job.user, i, &here);
        if (!seal(work->state->grid.context, &here, &work->outcomes[i])) {
            atomic_store(&work->exhausted, true);
        }
    }
}

// Takes over the outcomes' bricks whether or not they are `wanted`. False if memory ran out.
static bool store(const rewriting *work, bool wanted) {
    constant_bricks constants = {.context = work->state->grid.context};
    bool stored = true;
    for (size_t i = 0; i < work->job.count; i++) {
        const outcome *result = &work->outcomes[i];
        for (int layer = 0; layer < LAYER_COUNT; layer++) {
            grid *g = &work->state->layers[layer];
            if (!wanted || !stored) {
                brick_release(constants.context, result->made[layer]);
            } else if (result->made[layer]) {
                stored = grid_put(g, work->job.places[i], result->made[layer]);
            } else if (layer_is_in(result->constant, layer)) {
                const brick *shared = constant_brick(&constants, result->values[layer]);
                stored = shared && grid_put(g, work->job.places[i], shared);
            }
        }
    }
    constant_bricks_release(&constants);
    return stored;
}

glaise_status layers_rewrite(clay_state *state, layers_job job, const glaise_monitor *monitor,
                             glaise_error *error) {
    glaise_context *context = state->grid.context;
    rewriting work = {state, job, calloc(job.count + 1, sizeof *work.outcomes), false};
    if (!work.outcomes) {
        return fail_memory(error);
    }
    glaise_status status = parallel_for_monitored(
        context, job.count, BRICKS_PER_TASK, compute_places, &work, "colouring", monitor, error);
    bool exhausted = atomic_load(&work.exhausted);
    exhausted |= !store(&work, status == GLAISE_OK && !exhausted);
    free(work.outcomes);
    return exhausted ? memory_exhausted(context, error) : status;
}
