#include "clay/shapes/operand.h"

#include "base/error.h"
#include "base/memory.h"
#include "clay/rewrite.h"
#include "clay/shapes/combine.h"
#include "clay/shapes/shape_layers.h"

// In cells. The cost grows with the volume that lies within the blend.
static const double WIDEST_BLEND = 256;
static const double NARROWEST_BLEND = 1e-3;

typedef struct combining {
    glaise_context *context;
    operand other;
    combination how;
    const brick *inside; // what the operand's inside becomes
    float sign;
    clay_state before;
    ARRAY(int3) places;
    ARRAY(int_box) fills;
} combining;

glaise_status blend_in_cells(double blend, double cell, double *cells, glaise_error *error) {
    if (!(blend >= 0 && blend <= WIDEST_BLEND * cell)) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT,
                    "the blend must be from 0 to %g mm (%g cells), not %g", WIDEST_BLEND * cell,
                    WIDEST_BLEND, blend);
    }
    *cells = blend < NARROWEST_BLEND * cell ? 0 : blend / cell;
    return GLAISE_OK;
}

static grid_step sort_region(void *user, grid_region region) {
    combining *job = user;
    coverage covered = region.content == job->inside
                           ? COVERS_NONE
                           : job->other.covers(job->other.user, region.box, job->how.blend);
    if (covered == COVERS_NONE) {
        return GRID_SKIP;
    }
    bool frozen = !int_box_is_empty(grid_bounds(&job->before.layers[LAYER_FROZEN], region.box));
    if (covered == COVERS_ALL && !frozen) {
        return ARRAY_PUSH(&job->fills, region.box) ? GRID_SKIP : GRID_STOP;
    }
    if (!int3_equal(region.box.min, region.box.max)) {
        return GRID_ENTER;
    }
    bool noted = !job->how.met || frozen || brick_is_uniform(region.content) ||
                 place_set_add(job->how.met, region.box.min);
    return noted && ARRAY_PUSH(&job->places, region.box.min) ? GRID_SKIP : GRID_STOP;
}

static bool is_near_fillet(const combining *job, int3 at, const brick *old, const float *shape) {
    if (!brick_is_uniform(old)) {
        return true;
    }
    double blend = job->how.blend;
    double clay = fmax(far_field_gap(job->how.far, at), BAND);
    for (int i = 0; i < BRICK_CELLS; i++) {
        double overlap = blend - fabs(clay - shape[i]);
        double least = clay < shape[i] ? clay : shape[i];
        if (shape[i] > -BAND && clay < shape[i] + blend &&
            least - (overlap > 0 ? overlap * overlap / (4 * blend) : 0) < BAND) {
            return true;
        }
    }
    return false;
}

static void combine_brick(void *user, size_t index, const brick *old, int16_t cells[BRICK_CELLS]) {
    const combining *job = user;
    int3 at = job->places.items[index];
    float shape[BRICK_CELLS];
    job->other.distances(job->other.user, at, shape);
    if (job->how.blend == 0 || !is_near_fillet(job, at, old, shape)) {
        KERNEL_FOR(job->context, combine_sharp)(old, job->sign, shape, cells);
    } else {
        float far[BRICK_CELLS];
        KERNEL_FOR(job->context, far_field_distances)(job->how.far, at, far);
        KERNEL_FOR(job->context, combine_blended)
        (old, job->sign, shape, far, (float)job->how.blend, cells);
    }
    shape_spare_frozen(&job->before, at, !job->how.carving, cells);
}

glaise_status blend_prepare(far_field *far, const grid *before, int_box box, combination how,
                            glaise_error *error) {
    *far = (far_field){0};
    if (how.blend == 0) {
        return GLAISE_OK;
    }
    // A fillet is a quarter of the blend high, and lies on one side of the surface.
    bool made = far_field_create(far, before, box, 1.25 * how.blend + BAND);
    *(how.carving ? &far->high : &far->low) = (how.carving ? -1.0F : 1.0F) * BAND / 2;
    return made ? GLAISE_OK : fail_memory(error);
}

static glaise_status combine(combining *job, clay_state *state, const glaise_monitor *monitor,
                             glaise_error *error) {
    grid *g = &state->grid;
    if (!grid_walk(g, job->other.box, sort_region, job)) {
        return fail_memory(error);
    }
    rewrite bricks = {job->places.items, job->places.count, combine_brick, job, job->how.stage};
    TRY(grid_rewrite(g, bricks, monitor, error));
    for (size_t i = 0; i < job->fills.count; i++) {
        if (!grid_fill(g, int_box_intersect(job->fills.items[i], grid_extent()), job->inside)) {
            return memory_exhausted(g->context, error);
        }
    }
    TRY(shape_heal_frozen(state, &job->before, job->places.items, job->places.count, error));
    return !job->how.carving || shape_trim_layers(state, &job->before)
               ? GLAISE_OK
               : memory_exhausted(g->context, error);
}

glaise_status state_combine(clay_state *state, operand other, combination how,
                            const glaise_monitor *monitor, glaise_error *error) {
    combining job = {.context = state->grid.context,
                     .other = other,
                     .how = how,
                     .inside = how.carving ? &brick_empty : &brick_solid,
                     .sign = how.carving ? -1 : 1,
                     .before = state_share(state)};
    glaise_status status = combine(&job, state, monitor, error);
    state_release(&job.before);
    free(job.places.items);
    free(job.fills.items);
    return status;
}

static coverage solid_covers(const void *user, int_box cube, double blend) {
    const solid_operand *s = user;
    double distance = KERNEL_FOR(s->context, solid_distance)(&s->shape, bricks_center(cube));
    return coverage_from_distance(s->inverted ? -distance : distance, bricks_radius(cube), blend);
}

static void measure_solid(const void *user, int3 at, float distances[BRICK_CELLS]) {
    const solid_operand *s = user;
    KERNEL_FOR(s->context, solid_distances)(&s->shape, at, distances);
    for (int i = 0; s->inverted && i < BRICK_CELLS; i++) {
        distances[i] = -distances[i];
    }
}

operand operand_from_solid(const solid_operand *source, double blend) {
    int_box box =
        source->inverted ? grid_extent() : bricks_near(solid_bounds(&source->shape), BAND + blend);
    return (operand){source, box, solid_covers, measure_solid};
}
