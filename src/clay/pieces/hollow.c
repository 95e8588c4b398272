// Hollowing. The core is what lies deeper than the wall and a margin; grown back by the margin, it
// is the cavity. So no part of a cavity is narrower than twice the margin.
#include "base/def.h"
#include "base/error.h"
#include "base/memory.h"
#include "clay/clay.h"
#include "clay/pieces/islands.h"
#include "clay/pieces/mend.h"
#include "clay/pieces/survey.h"
#include "clay/surface/far_field.h"

#include <glaise/pieces.h>
#include <glaise/surface.h>

// In cells, as is everything here but the def.
static const double THINNEST_WALL = 2;
static const double LEAST_MARGIN = 1.5;
static const double MARGIN_PER_WALL = 0.25;
static const double SHALLOWEST_CORE = 1;

// The inside of a wall is not seen, so it is interpolated over more than a fillet would be.
static const float WALL_KINK = 0.25F;

// A flat floor drains at its middle, as if it sloped this much.
static const double FLOOR_SLOPE = 0.002;

// What lies deeper than `depth` in a grid.
typedef struct offsetting {
    far_field far;
    double depth;
} offsetting;

static coverage covers(const void *user, int_box cube, double blend) {
    const offsetting *job = user;
    if (job->depth > 0 && grid_coverage(job->far.grid, cube) == COVERS_NONE) {
        return COVERS_NONE;
    }
    double spread = bricks_radius(cube) + 0.5;
    double limit = fabs(job->depth) + spread + BAND + 1;
    return coverage_from_distance(far_field_at(&job->far, bricks_center(cube), limit) + job->depth,
                                  spread, blend);
}

static void measure(const void *user, int3 at, float distances[BRICK_CELLS]) {
    const offsetting *job = user;
    KERNEL_FOR(job->far.grid->context, far_field_distances)(&job->far, at, distances);
    for (int i = 0; i < BRICK_CELLS; i++) {
        distances[i] += (float)job->depth;
    }
}

static glaise_status combine_offset(clay_state *to, const grid *from, double depth, combination how,
                                    const glaise_monitor *monitor, glaise_error *error) {
    offsetting job = {.depth = depth};
    int_box box =
        int_box_grow(grid_bounds(from, grid_extent()), (int32_t)ceil(fmax(-depth, 0) / BRICK_SIDE));
    glaise_status status =
        far_field_create(&job.far, from, box, 0) ? GLAISE_OK : fail_memory(error);
    job.far.low = (float)(-depth - BAND);
    job.far.high = (float)(-depth + BAND);
    job.far.kink = WALL_KINK;
    if (status == GLAISE_OK) {
        status = state_combine(to, (operand){&job, box, covers, measure}, how, monitor, error);
    }
    far_field_release(&job.far);
    return status;
}

static bool is_not_worth_draining(const void *wall, const islands *found, uint32_t index) {
    const island *core = &found->all.items[index];
    return core->depth < SHALLOWEST_CORE || core->cells < pow(*(const double *)wall, 3);
}

// Drills from the core to the nearest point of the outer surface.
static glaise_status drill(glaise_clay *clay, glaise_vec3 start, double radius,
                           glaise_error *error) {
    glaise_clay solid_piece = {.now = clay->before_edit};
    glaise_hit outlet;
    if (!glaise_clay_nearest(&solid_piece, start, &outlet)) {
        return GLAISE_OK;
    }
    glaise_shape hole = glaise_capsule(start, outlet.point, radius);
    solid_operand bit = {clay->now.grid.context, solid_from_shape(&hole, clay->now.cell), false};
    return state_combine_tidily(&clay->now, operand_from_solid(&bit, 0),
                                (combination){.carving = true}, NULL, error);
}

typedef struct low_point {
    glaise_vec3 point;
    double height;
} low_point;

static void sound_fragment(const fragment *f, const island *whole, low_point *lowest) {
    glaise_vec3 middle = bricks_center(whole->box);
    for (int i = 0; !brick_is_uniform(f->content) && i < BRICK_CELLS; i++) {
        if (f->content->cells[i] >= -2 * CELL_UNIT && mask_has(&f->cells, i)) {
            glaise_vec3 p = int3_to_vec3(cell_in_brick(f->box.min, i));
            p.y += (double)f->content->cells[i] / CELL_UNIT;
            double height = p.y + FLOOR_SLOPE * (fabs(p.x - middle.x) + fabs(p.z - middle.z));
            *lowest = height < lowest->height ? (low_point){p, height} : *lowest;
        }
    }
}

static glaise_status drain_each_cavity(glaise_clay *clay, const grid *core, double radius,
                                       glaise_error *error) {
    islands found;
    low_point *lowest = islands_find(&found, core, grid_extent(), false)
                            ? array_allocate(found.all.count, sizeof *lowest)
                            : NULL;
    glaise_status status = lowest ? GLAISE_OK : fail_memory(error);
    for (size_t i = 0; lowest && i < found.all.count; i++) {
        lowest[i] = (low_point){.height = INFINITY};
    }
    for (size_t i = 0; lowest && i < found.fragments.count; i++) {
        const fragment *f = &found.fragments.items[i];
        sound_fragment(f, &found.all.items[f->island], &lowest[f->island]);
    }
    for (size_t i = 0; status == GLAISE_OK && i < found.all.count; i++) {
        status = drill(clay, glaise_vec3_scale(lowest[i].point, clay->now.cell), radius, error);
    }
    free(lowest);
    islands_release(&found);
    return status;
}

static glaise_status drain(glaise_clay *clay, const grid *core, const glaise_hollow_def *def,
                           const glaise_monitor *monitor, glaise_error *error) {
    if (def->drain_radius > 0 && !def->drain_count) {
        return drain_each_cavity(clay, core, def->drain_radius, error);
    }
    glaise_clay core_piece = {.now = {.grid = *core, .cell = clay->now.cell}};
    for (size_t i = 0; i < def->drain_count; i++) {
        TRY(monitor_progress(monitor, "drilling", (double)i / (double)def->drain_count, error));
        glaise_hit inlet;
        if (glaise_clay_nearest(&core_piece, def->drains[i], &inlet)) {
            TRY(drill(clay, inlet.point, def->drain_radius, error));
        }
    }
    return GLAISE_OK;
}

static glaise_status hollow(glaise_clay *clay, const glaise_hollow_def *def, clay_state *inner,
                            const glaise_monitor *monitor, glaise_error *error) {
    grid *g = &clay->now.grid;
    grid *core = &inner->grid;
    double wall = fmin(def->wall / clay->now.cell, GLAISE_MAX_CELLS);
    double margin = fmax(LEAST_MARGIN, MARGIN_PER_WALL * wall);
    TRY(combine_offset(inner, g, wall + margin, (combination){.stage = "measuring the walls"},
                       monitor, error));
    place_set spoilt = {0}; // the core's band is not used, so it is not mended
    bool erased = islands_erase(core, grid_extent(), false, is_not_worth_draining, &wall, &spoilt);
    place_set_release(&spoilt);
    if (!erased) {
        return memory_exhausted(g->context, error);
    }
    if (isinf(grid_lowest(core, (glaise_vec3){0, 1, 0}))) {
        monitor_warn(monitor,
                     "the piece is too thin to hollow with a wall of %g mm, and stays as it is",
                     def->wall);
        return GLAISE_OK;
    }
    TRY(combine_offset(&clay->now, core, -margin,
                       (combination){.carving = true, .stage = "hollowing"}, monitor, error));
    return drain(clay, core, def, monitor, error);
}

static glaise_status check_hollow(const glaise_hollow_def *def, double cell, glaise_error *error) {
    if (!(def->wall >= THINNEST_WALL * cell && isfinite(def->wall))) {
        return FAIL(
            error, GLAISE_ERROR_ARGUMENT,
            "the wall must be at least two cells, %g mm, not %g: thicken it, or resample the "
            "piece to a smaller cell",
            THINNEST_WALL * cell, def->wall);
    }
    if ((def->drain_radius != 0 || def->drain_count) &&
        !(def->drain_radius >= cell && def->drain_radius <= GLAISE_MAX_CELLS * cell)) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT,
                    "a drain's radius must be from one cell, %g mm, to %g mm, not %g", cell,
                    GLAISE_MAX_CELLS * cell, def->drain_radius);
    }
    if (def->drain_count > GLAISE_MAX_DRAINS) {
        return FAIL(error, GLAISE_ERROR_LIMIT, "a piece can have at most %d drains",
                    GLAISE_MAX_DRAINS);
    }
    for (size_t i = 0; i < def->drain_count; i++) {
        if (!def->drains || !glaise_vec3_is_finite(def->drains[i])) {
            return FAIL(error, GLAISE_ERROR_ARGUMENT, "drain %zu needs a finite point", i + 1);
        }
    }
    return GLAISE_OK;
}

glaise_status glaise_clay_hollow(glaise_clay *clay, const glaise_hollow_def *def,
                                 const glaise_monitor *monitor, glaise_error *error) {
    glaise_hollow_def settings = glaise_hollow_defaults();
    double cell = clay->now.cell;
    TRY(DEF_READ(&settings, def, error));
    TRY(check_hollow(&settings, cell, error));
    clay_state core = state_empty(clay->now.grid.context, cell);
    // The core, its far field and the inner wall: about as much as twice the surface and its mesh.
    TRY(clay_check_memory(core.grid.context, 2 * grid_area(&clay->now.grid) * cell * cell, cell,
                          error));
    TRY(clay_begin_edit(clay, error));
    glaise_status status = hollow(clay, &settings, &core, monitor, error);
    state_release(&core);
    return clay_end_edit(clay, status);
}
