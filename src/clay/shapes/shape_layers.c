#include "clay/shapes/shape_layers.h"

#include "base/error.h"
#include "clay/layers/places.h"

// In cells: half the width over which two colours meet in a crease. Less would show the grid.
static const double LEAST_MIXING = 0.75;

typedef struct filling {
    const added_shape *added;
    glaise_context *context;
    layer_set layers;
    place_list places;
} filling;

// The distances of one brick's cells, in cells.
typedef struct meeting {
    int3 at;
    const brick *old;
    float shape[BRICK_CELLS];
    float far[BRICK_CELLS];
    bool has_far;
} meeting;

static double distance_to_shape(const filling *job, int_box cube) {
    return KERNEL_FOR(job->context, solid_distance)(job->added->shape, bricks_center(cube));
}

static bool is_near_shape(void *user, int_box cube) {
    const filling *job = user;
    return distance_to_shape(job, cube) - bricks_radius(cube) <= BAND + job->added->blend + 1;
}

static double distance_to_clay(const meeting *m, int cell) {
    if (m->old->cells[cell] < CELL_EMPTY) {
        return int_max(m->old->cells[cell], 0) / (double)CELL_UNIT;
    }
    return m->has_far ? fmax(m->far[cell], BAND) : INFINITY;
}

// The shape's share follows the smooth minimum's own mix, and is whole a little way inside it.
static double shape_share(const filling *job, const meeting *m, int cell) {
    double width = 2 * fmax(job->added->blend, LEAST_MIXING);
    return fmax(layer_ease(0.5 + (distance_to_clay(m, cell) - m->shape[cell]) / width),
                layer_ease(-m->shape[cell] / 2));
}

static void mix_cell(const filling *job, const meeting *m, int cell, layer_cells *here) {
    const added_shape *added = job->added;
    int32_t was = m->old->cells[cell];
    float share = (float)shape_share(job, m, cell);
    if (was <= FROZEN_GAP / 2) {
        share *= layer_freedom(here->old[LAYER_FROZEN]->cells[cell]);
    }
    // A fillet fills space where the layers meant nothing. It takes the clay at its foot.
    bool from_foot = was == CELL_EMPTY && share < 1;
    int3 foot = int3_add(brick_first_cell(m->at), brick_offset(cell));
    if (from_foot) {
        far_field_foot(added->far, &foot);
    }
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        if (layer_is_in(job->layers, layer)) {
            int16_t *value = &here->cells[layer][cell];
            int32_t base = !from_foot              ? *value
                           : layer == LAYER_FROZEN ? CELL_EMPTY
                                                   : grid_cell(&added->before->layers[layer], foot);
            *value = value_towards(base, added->material.values[layer], share);
        }
    }
}

static void fill_brick(void *user, size_t index, layer_cells *here) {
    const filling *job = user;
    const added_shape *added = job->added;
    meeting m;
    m.at = job->places.items[index];
    m.old = grid_brick(&added->before->grid, m.at);
    double nearest = distance_to_shape(job, (int_box){m.at, m.at}) - BRICK_RADIUS;
    double farthest = nearest + 2 * BRICK_RADIUS;
    m.has_far = added->blend > 0 && added->far->surface.leaf_count && farthest > -BAND &&
                far_field_gap(added->far, m.at) < farthest + added->blend;
    bool alone = (m.old == &brick_empty && !m.has_far) ||
                 (farthest <= -BAND && here->old[LAYER_FROZEN] == &brick_empty);
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        int16_t *cells = layer_is_in(job->layers, layer) ? layer_open(here, layer) : NULL;
        if (cells && alone) {
            cells_fill(cells, added->material.values[layer]);
        }
    }
    if (alone) {
        return;
    }
    KERNEL_FOR(job->context, solid_distances)(added->shape, m.at, m.shape);
    if (m.has_far) {
        KERNEL_FOR(job->context, far_field_distances)(added->far, m.at, m.far);
    }
    for (int cell = 0; cell < BRICK_CELLS; cell++) {
        mix_cell(job, &m, cell, here);
    }
}

glaise_status shape_fill_layers(clay_state *state, const added_shape *added,
                                const glaise_monitor *monitor, glaise_error *error) {
    filling job = {.added = added,
                   .context = state->grid.context,
                   .layers = layers_in_use(state) | material_layers(&added->material)};
    if (!job.layers) {
        return GLAISE_OK;
    }
    int_box box = bricks_near(solid_bounds(added->shape), BAND + added->blend + 1);
    glaise_status status =
        list_clay_places(&state->grid, box, is_near_shape, &job, job.layers, &job.places, error);
    if (status == GLAISE_OK) {
        status = layers_rewrite(state,
                                (layers_job){job.places.items, job.places.count, fill_brick, &job},
                                monitor, error);
    }
    free(job.places.items);
    return status;
}

static bool trim_box(void *user, int_box box, const brick *before, const brick *after) {
    (void)before;
    clay_state *state = user;
    for (int layer = 0; after == &brick_empty && layer < LAYER_COUNT; layer++) {
        if (!grid_fill(&state->layers[layer], box, &brick_empty)) {
            return false;
        }
    }
    return true;
}

bool shape_trim_layers(clay_state *state, const clay_state *before) {
    return !state_has_layers(state) || grid_compare(&before->grid, &state->grid, trim_box, state);
}
