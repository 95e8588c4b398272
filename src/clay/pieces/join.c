// Joining one piece to another, and subtracting it.
#include "base/error.h"
#include "clay/clay.h"
#include "clay/layers/places.h"
#include "clay/pieces/mend.h"
#include "clay/pieces/placement.h"
#include "clay/pieces/survey.h"
#include "clay/shapes/combine.h"
#include "clay/surface/far_field.h"

#include <string.h>

typedef struct joining {
    clay_state other; // in the cells of the clay
    const clay_state *before;
    const grid *after;
    combination how;
    int_box box;
    far_field far, far_before; // only for a blend
    place_list places;
} joining;

static coverage covers(const void *user, int_box cube, double blend) {
    const joining *job = user;
    coverage stored = grid_coverage(&job->other.grid, cube);
    if (blend == 0 || stored != COVERS_NONE) {
        return stored;
    }
    double radius = bricks_radius(cube) + 1;
    double limit = job->far.high + radius;
    double own = far_field_at(&job->far_before, bricks_center(cube), limit);
    own = (job->how.carving ? -own : own) - radius;
    double other = far_field_at(&job->far, bricks_center(cube), limit) - radius;
    // A fillet is at most a quarter of the blend high.
    bool in_fillet = fmin(own, other) < BAND + blend / 4 && other < BAND + blend &&
                     own < BAND + 1.25 * blend - 1;
    return in_fillet ? COVERS_PART : COVERS_NONE;
}

static void measure(const void *user, int3 at, float distances[BRICK_CELLS]) {
    const joining *job = user;
    const brick *b = grid_brick(&job->other.grid, at);
    memset(distances, 0, BRICK_CELLS * sizeof *distances);
    if (job->how.blend > 0 &&
        (far_field_gap(&job->far_before, at) < job->far.high - 1 ||
         grid_brick(&job->before->grid, at) != (job->how.carving ? &brick_solid : &brick_empty))) {
        KERNEL_FOR(job->other.grid.context, far_field_distances)(&job->far, at, distances);
    }
    KERNEL_FOR(job->other.grid.context, extend_band)(b, distances);
}

static void take_cell(const clay_state *from, int3 cell, layer_set used, layer_cells *here, int i) {
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        if (layer_is_in(used, layer)) {
            layer_open(here, layer)[i] = (int16_t)grid_cell(&from->layers[layer], cell);
        }
    }
}

// Each cell takes the layers of the piece that it is nearer to, or deeper in.
static void merge_brick(void *user, size_t index, layer_cells *here) {
    const joining *job = user;
    int3 at = job->places.items[index];
    layer_set used = layers_in_use(job->before) | layers_in_use(&job->other);
    const int16_t *own = grid_brick(&job->before->grid, at)->cells;
    const int16_t *other = grid_brick(&job->other.grid, at)->cells;
    const int16_t *joined = grid_brick(job->after, at)->cells;
    cell_mask taken = {{0}};
    for (int i = 0; i < BRICK_CELLS; i++) {
        bool frozen = own[i] < CELL_EMPTY && here->old[LAYER_FROZEN]->cells[i] == layer_value(1);
        taken.slices[i >> 6] |= (uint64_t)(other[i] < own[i] && !frozen) << (i & 63);
        // A fillet fills space where the layers meant nothing. It takes the clay at its foot.
        if (job->how.blend > 0 && own[i] == CELL_EMPTY && other[i] == CELL_EMPTY &&
            joined[i] < CELL_EMPTY) {
            int3 cells[2] = {cell_in_brick(at, i), cell_in_brick(at, i)};
            bool second =
                far_field_foot(&job->far_before, cells) > far_field_foot(&job->far, cells + 1);
            take_cell(second ? &job->other : job->before, cells[second], used, here, i);
        }
    }
    for (int layer = 0; layer < LAYER_COUNT && mask_any(taken); layer++) {
        const brick *from = grid_brick(&job->other.layers[layer], at);
        int16_t *cells = from != here->old[layer] ? layer_open(here, layer) : NULL;
        for (int i = 0; cells && i < BRICK_CELLS; i++) {
            cells[i] = (int16_t)(mask_has(&taken, i) ? from->cells[i] : cells[i]);
        }
    }
}

static glaise_status merge_layers(joining *job, clay_state *state, const glaise_monitor *monitor,
                                  glaise_error *error) {
    layer_set used = layers_in_use(state) | layers_in_use(&job->other);
    if (job->how.carving || !used) {
        return GLAISE_OK;
    }
    job->after = &state->grid;
    TRY(list_clay_places(&state->grid, job->box, NULL, NULL, used, &job->places, error));
    return layers_rewrite(state,
                          (layers_job){job->places.items, job->places.count, merge_brick, job},
                          monitor, error);
}

static glaise_status join(joining *job, clay_state *state, const glaise_monitor *monitor,
                          glaise_error *error) {
    if (grid_is_empty(&job->other.grid)) {
        return GLAISE_OK;
    }
    double blend = job->how.blend;
    job->box = int_box_grow(grid_bounds(&job->other.grid, grid_extent()),
                            (int32_t)ceil(blend / BRICK_SIDE));
    TRY(blend_prepare(&job->far, &job->other.grid, job->box, (combination){.blend = blend}, error));
    TRY(blend_prepare(&job->far_before, &job->before->grid, job->box, job->how, error));
    job->how.far = &job->far_before;
    TRY(state_combine_tidily(state, (operand){job, job->box, covers, measure}, job->how, monitor,
                             error));
    return merge_layers(job, state, monitor, error);
}

static glaise_status apply(glaise_clay *clay, const glaise_clay *other, const glaise_move *move,
                           double blend, bool carving, const glaise_monitor *monitor,
                           glaise_error *error) {
    joining job = {.other = state_empty(clay->now.grid.context, clay->now.cell),
                   .before = &clay->before_edit,
                   .how = {.carving = carving, .stage = carving ? "subtracting" : "joining"}};
    placement where;
    TRY(placement_from_move(move, &where, error));
    TRY(blend_in_cells(blend, clay->now.cell, &job.how.blend, error));
    if (other->now.grid.context != clay->now.grid.context) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "the two pieces must belong to one context");
    }
    TRY(clay_begin_edit(clay, error));
    glaise_status status = state_place(&job.other, &other->now, &where, monitor, error);
    if (status == GLAISE_OK) {
        status = join(&job, &clay->now, monitor, error);
    }
    far_field_release(&job.far);
    far_field_release(&job.far_before);
    free(job.places.items);
    state_release(&job.other);
    return clay_end_edit(clay, status);
}

glaise_status glaise_clay_join(glaise_clay *clay, const glaise_clay *other, const glaise_move *move,
                               double blend, const glaise_monitor *monitor, glaise_error *error) {
    return apply(clay, other, move, blend, false, monitor, error);
}

glaise_status glaise_clay_subtract(glaise_clay *clay, const glaise_clay *other,
                                   const glaise_move *move, double blend,
                                   const glaise_monitor *monitor, glaise_error *error) {
    return apply(clay, other, move, blend, true, monitor, error);
}
