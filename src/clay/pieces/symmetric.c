// Making a piece symmetric from one half.
#include "base/error.h"
#include "base/memory.h"
#include "clay/clay.h"
#include "clay/pieces/mend.h"
#include "clay/pieces/placement.h"
#include "clay/pieces/survey.h"
#include "clay/rewrite.h"

typedef struct halving {
    glaise_plane plane; // in cells
    grid *grid;
    const grid *image;
    place_set seam; // the bricks near the plane
} halving;

static grid_step take_region(void *user, grid_region region) {
    halving *job = user;
    double middle = glaise_plane_height(job->plane, bricks_center(region.box));
    double reach = bricks_radius(region.box) + BAND;
    bool uniform = region.content && brick_is_uniform(region.content);
    if (middle > reach || (uniform && grid_coverage(job->grid, region.box) ==
                                          (region.content->mass ? COVERS_ALL : COVERS_NONE))) {
        return GRID_SKIP;
    }
    bool done;
    if (middle < -reach && region.content) {
        done = uniform ? grid_fill(job->grid, int_box_intersect(region.box, grid_extent()),
                                   region.content)
                       : grid_put(job->grid, region.box.min, brick_share(region.content));
    } else if (int3_equal(region.box.min, region.box.max)) {
        done = place_set_add(&job->seam, region.box.min);
    } else {
        return GRID_ENTER;
    }
    return done ? GRID_SKIP : GRID_STOP;
}

static void join_halves(void *user, size_t index, const brick *old, int16_t cells[BRICK_CELLS]) {
    const halving *job = user;
    int3 at = job->seam.list.items[index];
    const brick *image = grid_brick(job->image, at);
    for (int i = 0; i < BRICK_CELLS; i++) {
        cells[i] =
            (glaise_plane_height(job->plane, int3_to_vec3(cell_in_brick(at, i))) < 0 ? image : old)
                ->cells[i];
    }
}

// The grid may be the shape or a layer.
static glaise_status take_back_half(grid *g, const grid *image, glaise_plane plane, bool is_shape,
                                    const glaise_monitor *monitor, glaise_error *error) {
    halving job = {.plane = plane, .grid = g, .image = image};
    glaise_status status = GLAISE_OK;
    if (!grid_walk(image, grid_extent(), take_region, &job)) {
        status = memory_exhausted(g->context, error);
    } else {
        rewrite seam = {job.seam.list.items, job.seam.list.count, join_halves, &job, "mirroring"};
        status = grid_rewrite(g, seam, monitor, error);
    }
    if (status == GLAISE_OK && is_shape) {
        status = grid_tidy(g, &job.seam, monitor, error);
    }
    place_set_release(&job.seam);
    return status;
}

static glaise_status mirror_pins(clay_state *state, const clay_state *image, glaise_plane plane,
                                 glaise_error *error) {
    size_t count = state->pins ? state->pins->count : 0;
    glaise_pin *pins = array_allocate(2 * count, sizeof *pins);
    if (!pins) {
        return fail_memory(error);
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        double side = glaise_plane_height(plane, state->pins->items[i].center);
        if (side >= 0) {
            pins[kept++] = state->pins->items[i];
        }
        if (side > 0) {
            pins[kept++] = image->pins->items[i];
        }
    }
    glaise_status status = clay_check_pins(pins, kept, error);
    if (status == GLAISE_OK && !state_set_pins(state, pins, kept)) {
        status = fail_memory(error);
    }
    free(pins);
    return status;
}

static glaise_status make_symmetric(glaise_clay *clay, clay_state *image, glaise_plane plane,
                                    const glaise_monitor *monitor, glaise_error *error) {
    clay_state *state = &clay->now;
    placement where = placement_from_mirror(plane);
    TRY(state_place(image, state, &where, monitor, error));
    TRY(mirror_pins(state, image, plane, error));
    plane.point = glaise_vec3_scale(plane.point, 1 / state->cell);
    TRY(take_back_half(&state->grid, &image->grid, plane, true, monitor, error));
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        TRY(take_back_half(&state->layers[layer], &image->layers[layer], plane, false, monitor,
                           error));
    }
    return GLAISE_OK;
}

glaise_status glaise_clay_make_symmetric(glaise_clay *clay, glaise_plane plane,
                                         const glaise_monitor *monitor, glaise_error *error) {
    TRY(plane_read(&plane, error));
    TRY(clay_begin_edit(clay, error));
    clay_state image = state_empty(clay->now.grid.context, clay->now.cell);
    glaise_status status = make_symmetric(clay, &image, plane, monitor, error);
    state_release(&image);
    return clay_end_edit(clay, status);
}
