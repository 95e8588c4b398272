#include "clay/clay.h"

#include "base/def.h"
#include "base/error.h"
#include "base/memory.h"

#include <xxhash.h>

glaise_status glaise_clay_create(glaise_context *context, const glaise_clay_def *def,
                                 glaise_clay **clay, glaise_error *error) {
    *clay = NULL;
    glaise_clay_def settings = glaise_clay_defaults();
    TRY(DEF_READ(&settings, def, error));
    TRY(clay_check_cell(settings.cell, error));
    *clay = malloc(sizeof **clay);
    if (!*clay) {
        return fail_memory(error);
    }
    **clay = (glaise_clay){
        .now = state_empty(context, settings.cell),
        .fluidity = USUAL_FLUIDITY,
        .symmetry = glaise_symmetry_defaults(),
        .history = {.limit = settings.history_limit},
        .before_edit = state_empty(context, settings.cell),
    };
    return GLAISE_OK;
}

glaise_status glaise_clay_copy(const glaise_clay *clay, glaise_clay **copy, glaise_error *error) {
    glaise_clay_def def = glaise_clay_defaults();
    def.cell = clay->now.cell;
    def.history_limit = clay->history.limit;
    TRY(glaise_clay_create(clay->now.grid.context, &def, copy, error));
    (*copy)->now = state_share(&clay->now);
    (*copy)->fluidity = clay->fluidity;
    (*copy)->symmetry = clay->symmetry;
    (*copy)->wheel = clay->wheel;
    return GLAISE_OK;
}

void glaise_clay_destroy(glaise_clay *clay) {
    if (clay) {
        history_release(&clay->history);
        state_release(&clay->before_edit);
        state_release(&clay->now);
        free(clay);
    }
}

double glaise_clay_cell(const glaise_clay *clay) {
    return clay->now.cell;
}

int64_t glaise_clay_mass(const glaise_clay *clay) {
    return clay->now.grid.mass;
}

double glaise_clay_volume(const glaise_clay *clay) {
    return (double)clay->now.grid.mass / GLAISE_CELL_MASS * clay->now.cell * clay->now.cell *
           clay->now.cell;
}

static grid_step hash_region(void *user, grid_region region) {
    uint64_t *hash = user;
    if (!region.content) {
        return GRID_ENTER;
    }
    if (region.content != &brick_empty) {
        *hash = XXH3_64bits_withSeed(&region.box, sizeof region.box, *hash);
        *hash = XXH3_64bits_withSeed(region.content->cells, sizeof region.content->cells, *hash);
    }
    return GRID_SKIP;
}

uint64_t glaise_clay_hash(const glaise_clay *clay) {
    uint64_t hash = XXH3_64bits(&clay->now.cell, sizeof clay->now.cell);
    grid_walk(&clay->now.grid, grid_extent(), hash_region, &hash);
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        if (!grid_is_empty(&clay->now.layers[layer])) {
            hash += (uint64_t)layer + 1;
            grid_walk(&clay->now.layers[layer], grid_extent(), hash_region, &hash);
        }
    }
    return hash;
}

glaise_status clay_begin_edit(glaise_clay *clay, glaise_error *error) {
    if (clay->editing) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT,
                    "a stroke is under way on this clay: end or cancel it first");
    }
    if (!history_reserve(&clay->history)) {
        return fail_memory(error);
    }
    clay->editing = true;
    clay->before_edit = state_share(&clay->now);
    return GLAISE_OK;
}

// Old undo steps give way before they can crowd out new work.
static void keep_memory_free(glaise_clay *clay) {
    size_t wanted = clay->now.grid.context->memory_limit / 2;
    size_t available = memory_available(clay->now.grid.context);
    if (available < wanted) {
        history_make_room(&clay->history, wanted - available);
    }
}

glaise_status clay_end_edit(glaise_clay *clay, glaise_status outcome) {
    if (outcome == GLAISE_OK) {
        history_record(&clay->history, clay->before_edit, &clay->now);
        keep_memory_free(clay);
    } else {
        state_release(&clay->now);
        clay->now = clay->before_edit;
    }
    clay->before_edit = state_empty(clay->now.grid.context, clay->now.cell);
    clay->editing = false;
    return outcome;
}

bool glaise_clay_undo(glaise_clay *clay) {
    return !clay->editing && history_undo(&clay->history, &clay->now);
}

bool glaise_clay_redo(glaise_clay *clay) {
    return !clay->editing && history_redo(&clay->history, &clay->now);
}

size_t glaise_clay_undo_steps(const glaise_clay *clay) {
    return clay->history.done;
}

size_t glaise_clay_redo_steps(const glaise_clay *clay) {
    return clay->history.steps.count - clay->history.done;
}

void glaise_clay_set_history_limit(glaise_clay *clay, size_t bytes) {
    history_set_limit(&clay->history, bytes);
}
