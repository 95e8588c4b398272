// Giving the whole piece one material.
#include "base/error.h"
#include "clay/clay.h"
#include "clay/layers/material.h"
#include "clay/layers/places.h"

typedef struct filling {
    layer_set layers;
    stored_material material;
} filling;

static void fill_brick(void *user, size_t index, layer_cells *here) {
    (void)index;
    const filling *job = user;
    const brick *mask = here->old[LAYER_FROZEN];
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        if (!layer_is_in(job->layers, layer)) {
            continue;
        }
        int16_t *cells = layer_open(here, layer);
        if (mask == &brick_empty) {
            cells_fill(cells, job->material.values[layer]);
            continue;
        }
        for (int cell = 0; cell < BRICK_CELLS; cell++) {
            cells[cell] = value_towards(cells[cell], job->material.values[layer],
                                        layer_freedom(mask->cells[cell]));
        }
    }
}

glaise_status material_fill(clay_state *state, layer_set layers, const stored_material *material,
                            const glaise_monitor *monitor, glaise_error *error) {
    filling job = {layers, *material};
    if (layer_is_in(job.layers, LAYER_FROZEN) || grid_is_empty(&state->layers[LAYER_FROZEN])) {
        for (int layer = 0; layer < LAYER_COUNT; layer++) {
            if (layer_is_in(job.layers, layer)) {
                grid_release(&state->layers[layer]);
            }
        }
    }
    job.layers &= layers_in_use(state) | material_layers(&job.material);
    if (!job.layers) {
        return GLAISE_OK;
    }
    place_list places = {0};
    glaise_status status =
        list_clay_places(&state->grid, grid_extent(), NULL, NULL, job.layers, &places, error);
    if (status == GLAISE_OK) {
        status = layers_rewrite(state, (layers_job){places.items, places.count, fill_brick, &job},
                                monitor, error);
    }
    free(places.items);
    return status;
}

glaise_status glaise_clay_fill(glaise_clay *clay, unsigned layers, glaise_material material,
                               const glaise_monitor *monitor, glaise_error *error) {
    const unsigned known = GLAISE_LAYER_COLOUR | GLAISE_LAYER_WETNESS | GLAISE_LAYER_FROZEN;
    if (!layers || layers & ~known) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT,
                    "%u is not a set of layers: combine values of glaise_layer", layers);
    }
    layer_set chosen = (layers & GLAISE_LAYER_COLOUR ? COLOUR_LAYERS : 0U) |
                       (layers & GLAISE_LAYER_WETNESS ? 1U << LAYER_WETNESS : 0) |
                       (layers & GLAISE_LAYER_FROZEN ? 1U << LAYER_FROZEN : 0);
    stored_material stored;
    TRY(material_store(material, &stored, error));
    TRY(clay_begin_edit(clay, error));
    return clay_end_edit(clay, material_fill(&clay->now, chosen, &stored, monitor, error));
}

glaise_status glaise_clay_clear(glaise_clay *clay, unsigned layers, const glaise_monitor *monitor,
                                glaise_error *error) {
    return glaise_clay_fill(clay, layers, glaise_plain_material(), monitor, error);
}
