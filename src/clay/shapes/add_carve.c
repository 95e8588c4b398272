// Adding and carving. The tree is walked from the top, so whole cubes that lie inside or outside
// the shape cost one distance each, and only the bricks along its surface are computed.
#include "base/error.h"
#include "base/memory.h"
#include "clay/clay.h"
#include "clay/rewrite.h"
#include "clay/shapes/combine.h"
#include "clay/shapes/shape_layers.h"
#include "clay/stroke/symmetry.h"

// In cells. The far field's cost grows with the cube of the width.
static const double WIDEST_BLEND = 256;
static const double NARROWEST_BLEND = 1e-3;

typedef struct combining {
    glaise_context *context;
    const clay_state *before;
    solid shape;
    const brick *inside; // what the shape's inside becomes
    float sign;
    double blend;
    far_field far;
    ARRAY(int3) places;
    ARRAY(int_box) fills;
} combining;

static grid_step sort_region(void *user, grid_region region) {
    combining *job = user;
    if (region.content == job->inside) {
        return GRID_SKIP;
    }
    double distance =
        KERNEL_FOR(job->context, solid_distance)(&job->shape, bricks_center(region.box));
    double radius = bricks_radius(region.box);

    if (distance - radius > BAND + job->blend) {
        return GRID_SKIP;
    }
    if (distance + radius < -BAND &&
        int_box_is_empty(grid_bounds(&job->before->layers[LAYER_FROZEN], region.box))) {
        return ARRAY_PUSH(&job->fills, region.box) ? GRID_SKIP : GRID_STOP;
    }
    if (!int3_equal(region.box.min, region.box.max)) {
        return GRID_ENTER;
    }
    return ARRAY_PUSH(&job->places, region.box.min) ? GRID_SKIP : GRID_STOP;
}

static bool is_near_fillet(const combining *job, int3 at, const brick *old) {
    if (!brick_is_uniform(old)) {
        return true;
    }
    double clay = fmax(far_field_gap(&job->far, at), BAND);
    double shape =
        KERNEL_FOR(job->context, solid_distance)(&job->shape, bricks_center((int_box){at, at}));
    double overlap = fmax(job->blend - fabs(clay - (shape - BRICK_RADIUS)), 0);
    double least = fmin(clay, shape - BRICK_RADIUS) - overlap * overlap / (4 * job->blend);
    return least < BAND && clay < shape + BRICK_RADIUS + job->blend;
}

static void combine_brick(void *user, size_t index, const brick *old, int16_t cells[BRICK_CELLS]) {
    const combining *job = user;
    int3 at = job->places.items[index];
    float shape[BRICK_CELLS];
    KERNEL_FOR(job->context, solid_distances)(&job->shape, at, shape);
    if (job->blend == 0 || !is_near_fillet(job, at, old)) {
        KERNEL_FOR(job->context, combine_sharp)(old, job->sign, shape, cells);
    } else {
        float far[BRICK_CELLS];
        KERNEL_FOR(job->context, far_field_distances)(&job->far, at, far);
        KERNEL_FOR(job->context, combine_blended)
        (old, job->sign, shape, far, (float)job->blend, cells);
    }
    shape_spare_frozen(job->before, at, job->sign > 0, cells);
}

static glaise_status combine(combining *job, grid *g, const glaise_monitor *monitor,
                             glaise_error *error) {
    int_box box = bricks_near(solid_bounds(&job->shape), BAND + job->blend);
    if (!grid_walk(g, box, sort_region, job)) {
        return fail_memory(error);
    }
    // With a margin, so that the clamp bends no parabola that the fillet uses.
    double far_reach = job->blend + BAND + 2 * BRICK_RADIUS;
    if (job->blend > 0 && !far_field_create(&job->far, &job->before->grid, box, far_reach)) {
        return fail_memory(error);
    }
    const char *stage = job->sign > 0 ? "adding" : "carving";
    TRY(grid_rewrite(g, (rewrite){job->places.items, job->places.count, combine_brick, job, stage},
                     monitor, error));
    for (size_t i = 0; i < job->fills.count; i++) {
        if (!grid_fill(g, int_box_intersect(job->fills.items[i], grid_extent()), job->inside)) {
            return memory_exhausted(g->context, error);
        }
    }
    return GLAISE_OK;
}

// `material` is NULL for carving.
static glaise_status edit(combining *job, clay_state *state, const stored_material *material,
                          const glaise_monitor *monitor, glaise_error *error) {
    TRY(combine(job, &state->grid, monitor, error));
    if (material) {
        added_shape added = {job->before, &job->shape, job->blend, &job->far, *material};
        TRY(shape_fill_layers(state, &added, monitor, error));
    }
    TRY(shape_heal_frozen(state, job->before, job->places.items, job->places.count, error));
    return material || shape_trim_layers(state, job->before)
               ? GLAISE_OK
               : memory_exhausted(job->context, error);
}

static glaise_status check_room_to_add(const glaise_clay *clay, const combining *job,
                                       glaise_error *error) {
    double cell = clay->now.cell;
    glaise_bounds bounds = solid_bounds(&job->shape);
    glaise_vec3 fillet = {job->blend, job->blend, job->blend};
    bounds.min = glaise_vec3_scale(glaise_vec3_sub(bounds.min, fillet), cell);
    bounds.max = glaise_vec3_scale(glaise_vec3_add(bounds.max, fillet), cell);
    TRY(clay_check_memory(job->context, solid_area(&job->shape) * cell * cell, cell, error));
    return clay_check_bounds(bounds, cell, error);
}

static glaise_status apply_once(glaise_clay *clay, const glaise_shape *shape, double blend,
                                const stored_material *material, const glaise_monitor *monitor,
                                glaise_error *error) {
    bool adding = material != NULL;
    combining job = {
        .context = clay->now.grid.context,
        .shape = solid_from_shape(shape, clay->now.cell),
        .inside = adding ? &brick_solid : &brick_empty,
        .sign = adding ? 1 : -1,
        .blend = blend < NARROWEST_BLEND * clay->now.cell ? 0 : blend / clay->now.cell,
    };
    if (adding) {
        TRY(check_room_to_add(clay, &job, error));
    }
    clay_state before = state_share(&clay->now);
    job.before = &before;
    glaise_status status = edit(&job, &clay->now, material, monitor, error);
    state_release(&before);
    far_field_release(&job.far);
    free(job.places.items);
    free(job.fills.items);
    return status;
}

static glaise_status apply(glaise_clay *clay, const glaise_shape *given, double blend,
                           const stored_material *material, const glaise_monitor *monitor,
                           glaise_error *error) {
    glaise_shape shape;
    TRY(shape_read(given, &shape, error));
    if (!(blend >= 0 && blend <= WIDEST_BLEND * clay->now.cell)) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT,
                    "the blend must be from 0 to %g mm (%g cells), not %g",
                    WIDEST_BLEND * clay->now.cell, WIDEST_BLEND, blend);
    }
    TRY(clay_begin_edit(clay, error));
    glaise_status status = GLAISE_OK;
    size_t count = symmetry_count(&clay->symmetry);
    for (size_t i = 0; i < count && status == GLAISE_OK; i++) {
        // Blending a shape with itself would swell it.
        if (!symmetry_repeats(clay->now.grid.context, &clay->symmetry, i, &shape)) {
            glaise_shape image = symmetry_image(&clay->symmetry, i, &shape);
            monitor_part part;
            status = apply_once(clay, &image, blend, material,
                                monitor_slice(&part, monitor, (double)i / (double)count,
                                              (double)(i + 1) / (double)count),
                                error);
        }
    }
    return clay_end_edit(clay, status);
}

glaise_status glaise_clay_add(glaise_clay *clay, const glaise_shape *shape, double blend,
                              const glaise_monitor *monitor, glaise_error *error) {
    return glaise_clay_add_coloured(clay, shape, blend, glaise_plain_material().colour, monitor,
                                    error);
}

glaise_status glaise_clay_add_coloured(glaise_clay *clay, const glaise_shape *shape, double blend,
                                       glaise_colour colour, const glaise_monitor *monitor,
                                       glaise_error *error) {
    stored_material material;
    TRY(material_store_colour(colour, &material, error));
    return apply(clay, shape, blend, &material, monitor, error);
}

glaise_status glaise_clay_carve(glaise_clay *clay, const glaise_shape *shape, double blend,
                                const glaise_monitor *monitor, glaise_error *error) {
    return apply(clay, shape, blend, NULL, monitor, error);
}
