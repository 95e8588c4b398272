#include "clay/drag/resample.h"

#include "base/error.h"
#include "clay/drag/vacate.h"
#include "clay/rewrite.h"

#include <string.h>

// In cells. Where two parts of the clay come within WELD_GAP of each other, a fillet joins them.
static const float WELD_GAP = 1.5F;
static const float WELD_FILLET = 2.5F;

// A piece that lands on a place, in a list for each place.
typedef struct arrival {
    int piece, next;
} arrival;

typedef struct resampling {
    const clay_state *from;
    const clay_state *layers; // to carry
    int64_t mass;
    const warp *warp;
    int_box *landings; // for each piece
    brick_map index_at;
    ARRAY(int3) places;
    ARRAY(int) first_arrivals; // for each place
    ARRAY(arrival) arrivals;
    brick_marks **marks;
    atomic_bool exhausted, welded;
} resampling;

// With a piece of -1, only makes sure that the places are listed.
static bool list_places(resampling *job, int_box cells, int piece) {
    int_box box = int_box_intersect((int_box){brick_of_cell(cells.min), brick_of_cell(cells.max)},
                                    grid_extent());
    int3 at = box.min;
    for (bool more = !int_box_is_empty(box); more; more = int_box_next(box, &at)) {
        if (piece < 0 && grid_brick(&job->from->grid, at) == &brick_empty) {
            continue;
        }
        uint32_t *index = brick_map_insert(&job->index_at, at);
        if (!index) {
            return false;
        }
        if (*index == BRICK_MAP_ABSENT) {
            *index = (uint32_t)job->places.count;
            if (!ARRAY_PUSH(&job->places, at) || !ARRAY_PUSH(&job->first_arrivals, -1)) {
                return false;
            }
        }
        if (piece >= 0) {
            if (!ARRAY_PUSH(&job->arrivals, (arrival){piece, job->first_arrivals.items[*index]})) {
                return false;
            }
            job->first_arrivals.items[*index] = (int)job->arrivals.count - 1;
        }
    }
    return true;
}

static bool list_pieces(resampling *job) {
    const warp *w = job->warp;
    job->landings = array_allocate(w->pieces.count, sizeof *job->landings);
    bool listed = job->landings != NULL;
    for (size_t i = 0; listed && i < w->pieces.count; i++) {
        const warp_piece *piece = &w->pieces.items[i];
        int_box cells = int_box_grow(cube_cells(w->lattice->cut.side, piece->cube), 2);
        int_box bricks = {brick_of_cell(cells.min), brick_of_cell(cells.max)};
        if (piece->moving && !int_box_is_empty(grid_bounds(&job->from->grid, bricks))) {
            job->landings[i] = KERNEL_FOR(job->from->grid.context, trace_landing)(w, piece);
            listed = list_places(job, cells, -1) && list_places(job, job->landings[i], (int)i);
        }
    }
    job->marks = calloc(job->places.count + 1, sizeof *job->marks);
    return listed && job->marks;
}

static void trace_place(const resampling *job, size_t index, traced *t) {
    trace_start(t, job->warp, job->from, job->places.items[index]);
    for (int i = job->first_arrivals.items[index]; i >= 0 && !t->buried;
         i = job->arrivals.items[i].next) {
        int piece = job->arrivals.items[i].piece;
        KERNEL_FOR(job->from->grid.context, trace_piece)
        (job->warp, job->from, &job->warp->pieces.items[piece], job->landings[piece], t);
    }
}

// Blends the two nearest parts of the clay by a smooth minimum, where they are near enough.
static void weld_brick(resampling *job, traced *t, brick_marks *marks) {
    memset(marks->weld, 0, sizeof marks->weld);
    for (int cell = 0; cell < BRICK_CELLS; cell++) {
        if (t->second[cell] >= WELD_GAP || t->nearest[cell] <= -BAND) {
            continue;
        }
        float weld = fminf(1 - t->second[cell] / WELD_GAP, 1);
        float overlap = fmaxf(WELD_FILLET - (t->second[cell] - t->nearest[cell]), 0);
        if (overlap > 0 && t->second[cell] < 0.5F) {
            atomic_store_explicit(&job->welded, true, memory_order_relaxed);
        }
        t->nearest[cell] -= weld * overlap * overlap / (4 * WELD_FILLET);
        marks->weld[cell] = (uint8_t)(weld * 255);
    }
}

static void write_brick(void *user, size_t index, const brick *old, int16_t cells[BRICK_CELLS]) {
    (void)old;
    resampling *job = user;
    traced t;
    trace_place(job, index, &t);
    const brick *frozen = grid_brick(&job->from->layers[LAYER_FROZEN], job->places.items[index]);
    if (t.buried && !state_has_layers(job->from)) {
        memcpy(cells, brick_solid.cells, sizeof brick_solid.cells);
        return;
    }
    brick_marks marks;
    weld_brick(job, &t, &marks);
    KERNEL_FOR(job->from->grid.context, trace_finish)(&t, frozen->cells, cells, &marks);
    const brick *uniform = cells[0] < 0 ? &brick_solid : &brick_empty;
    if (memcmp(cells, uniform->cells, sizeof uniform->cells) == 0) {
        return;
    }
    job->marks[index] = malloc(sizeof marks);
    if (job->marks[index]) {
        *job->marks[index] = marks;
    } else {
        atomic_store(&job->exhausted, true);
    }
}

static void find_sources(void *user, size_t index, brick_sources *sources) {
    const resampling *job = user;
    traced t;
    trace_place(job, index, &t);
    *sources = t.sources;
    for (int cell = 0; cell < BRICK_CELLS; cell++) {
        if (t.freedom[cell] == 0 && t.old[cell] < CELL_UNIT) {
            sources->moved.slices[cell >> 6] &= ~(UINT64_C(1) << (cell & 63));
        }
    }
}

static glaise_status run(resampling *job, clay_state *to, const neck *tear,
                         const glaise_monitor *monitor, glaise_error *error) {
    if (!list_pieces(job)) {
        return fail_memory(error);
    }
    TRY(grid_rewrite(&to->grid,
                     (rewrite){job->places.items, job->places.count, write_brick, job, "sculpting"},
                     monitor, error));
    if (atomic_load(&job->exhausted)) {
        return fail_memory(error);
    }
    resampled work = {job->places.items, job->marks, job->places.count, atomic_load(&job->welded)};
    TRY(settle(to, &work, tear, job->mass, error));
    return layers_carry(to, job->layers, job->places.items, job->places.count, find_sources, job,
                        monitor, error);
}

static glaise_status run_and_release(resampling job, clay_state *to, const neck *tear,
                                     const glaise_monitor *monitor, glaise_error *error) {
    glaise_status status = run(&job, to, tear, monitor, error);
    for (size_t i = 0; job.marks && i < job.places.count; i++) {
        free(job.marks[i]);
    }
    free(job.marks);
    free(job.landings);
    free(job.places.items);
    free(job.first_arrivals.items);
    free(job.arrivals.items);
    brick_map_release(&job.index_at);
    return status;
}

glaise_status resample(clay_state *to, const clay_state *from, const warp *w, const neck *tear,
                       const glaise_monitor *monitor, glaise_error *error) {
    resampling job = {.from = from, .layers = from, .mass = from->grid.mass, .warp = w};
    return run_and_release(job, to, tear, monitor, error);
}

glaise_status resample_unheld(clay_state *to, const clay_state *from, const warp *w, int64_t mass,
                              const glaise_monitor *monitor, glaise_error *error) {
    // A view, which owns nothing. Tracing only asks whether the other layers are in use, so the
    // mask stands in one of their places.
    clay_state unheld = *from;
    unheld.pins = NULL;
    unheld.layers[LAYER_FROZEN] = grid_empty(from->grid.context);
    if (!state_has_layers(&unheld)) {
        unheld.layers[LAYER_WETNESS] = from->layers[LAYER_FROZEN];
    }
    resampling job = {.from = &unheld, .layers = from, .mass = mass, .warp = w};
    return run_and_release(job, to, NULL, monitor, error);
}
