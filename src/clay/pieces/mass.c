#include "clay/pieces/mass.h"

#include "base/error.h"
#include "base/pool.h"
#include "clay/place_set.h"
#include "clay/rewrite.h"

enum { MOST_LIFT = CELL_UNIT / 2, MOST_TRIALS = 16, BRICKS_PER_TASK = 128 };

typedef struct lifting {
    const grid *grid;
    place_set places;
    int32_t lift;   // in stored units
    int32_t *gains; // of each brick, at that lift
    int32_t *extra; // how many of each brick's cells rise by one unit more
} lifting;

static int16_t lifted(int32_t value, int32_t lift) {
    int32_t moved = int_min(int_max(value - lift, CELL_SOLID), CELL_EMPTY);
    return (int16_t)(abs(value) == CELL_EMPTY ? value : moved);
}

static void weigh_bricks(void *user, size_t begin, size_t end, int worker) {
    (void)worker;
    const lifting *job = user;
    int32_t lift = job->lift;
    for (size_t i = begin; i < end; i++) {
        const brick *b = grid_brick(job->grid, job->places.list.items[i]);
        int32_t mass = 0;
        int32_t rising = 0;
        for (int cell = 0; cell < BRICK_CELLS; cell++) {
            int32_t share = cell_mass(b->cells[cell] - lift);
            rising += cell_mass(b->cells[cell] - lift - 1) - share;
            mass += share;
        }
        job->gains[i] = mass - b->mass;
        job->extra[i] = rising;
    }
}

// What is still owed at the present lift, and what one more unit of it would gain.
static int64_t weigh(lifting *job, int64_t mass, int64_t *slope) {
    size_t count = job->places.list.count;
    parallel_for(job->grid->context, count, BRICKS_PER_TASK, weigh_bricks, job);
    int64_t owed = mass - job->grid->mass;
    *slope = 0;
    for (size_t i = 0; i < count; i++) {
        owed -= job->gains[i];
        *slope += job->extra[i];
    }
    return owed;
}

// Newton's method, held between bounds, for the lift that leaves less than one unit to a cell.
static int64_t find_lift(lifting *job, int64_t mass) {
    int32_t low = -MOST_LIFT;
    int32_t high = MOST_LIFT;
    for (int trial = 0;; trial++) {
        int64_t slope;
        int64_t owed = weigh(job, mass, &slope);
        if (owed >= 0 && owed <= slope) {
            return owed;
        }
        *(owed < 0 ? &high : &low) = job->lift + (owed < 0 ? -1 : 1);
        if (low > high) {
            return 0;
        }
        double next = job->lift + floor((double)owed / fmax((double)slope, 1));
        job->lift =
            (int32_t)(trial < MOST_TRIALS ? fmin(fmax(next, low), high) : (low + high) / 2.0);
    }
}

static void lift_brick(void *user, size_t index, const brick *old, int16_t cells[BRICK_CELLS]) {
    const lifting *job = user;
    int32_t lift = job->lift;
    for (int i = 0; i < BRICK_CELLS; i++) {
        cells[i] = lifted(old->cells[i], lift);
    }
    for (int i = 0, extra = job->extra[index]; i < BRICK_CELLS && extra; i++) {
        if (cell_mass(cells[i] - 1) != cell_mass(cells[i])) {
            cells[i]--;
            extra--;
        }
    }
}

static glaise_status restore(lifting *job, grid *g, int64_t mass, const glaise_monitor *monitor,
                             glaise_error *error) {
    if (!place_set_add_stored(&job->places, g, grid_extent())) {
        return fail_memory(error);
    }
    size_t count = job->places.list.count;
    job->gains = array_allocate(2 * count, sizeof *job->gains);
    if (!job->gains) {
        return fail_memory(error);
    }
    job->extra = job->gains + count;
    int64_t owed = find_lift(job, mass);
    for (size_t i = 0; i < count; i++) {
        job->extra[i] = owed < job->extra[i] ? (int32_t)owed : job->extra[i];
        owed -= job->extra[i];
    }
    // In batches, so that the old bricks and the new are never all held together.
    const size_t batch = 16384;
    for (size_t first = 0; first < count; first += batch, job->extra += batch) {
        TRY(monitor_progress(monitor, "keeping the volume", (double)first / (double)count, error));
        rewrite some = {job->places.list.items + first,
                        count - first < batch ? count - first : batch, lift_brick, job, NULL};
        TRY(grid_rewrite(g, some, NULL, error));
        if (count - first <= batch) {
            break;
        }
    }
    return GLAISE_OK;
}

glaise_status grid_restore_mass(grid *g, int64_t mass, const glaise_monitor *monitor,
                                glaise_error *error) {
    lifting job = {.grid = g};
    glaise_status status = mass == g->mass ? GLAISE_OK : restore(&job, g, mass, monitor, error);
    place_set_release(&job.places);
    free(job.gains);
    return status;
}
