// Making a placed copy of a piece: its shape, its mass, its layers and its pins.
#include "base/error.h"
#include "base/memory.h"
#include "clay/clay.h"
#include "clay/layers/carry.h"
#include "clay/layers/places.h"
#include "clay/pieces/mass.h"
#include "clay/pieces/mend.h"
#include "clay/pieces/resample.h"
#include "clay/surface/field.h"

// In new cells. A greater lift is worked into a second sampling, so that the band stays whole.
static const double MOST_LATE_LIFT = 0.25;

// In new cells: walls thinner than this get holes. Their share of the surface that is worth a
// warning is more than sharp edges and tips make up.
static const double THIN_WALL = 1.2;
static const double THIN_SHARE = 0.002;

// The side of a box of bricks that layer_is_constant can read.
enum { MOST_LAYER_BRICKS = 5 };

static glaise_status place_pins(clay_state *to, const clay_state *from, const placement *where,
                                glaise_error *error) {
    size_t count = from->pins ? from->pins->count : 0;
    glaise_pin *pins = array_allocate(count, sizeof *pins);
    if (!pins) {
        return fail_memory(error);
    }
    for (size_t i = 0; i < count; i++) {
        glaise_pin pin = from->pins->items[i];
        pins[i] = (glaise_pin){placement_apply(where, pin.center), pin.radius * where->scale};
    }
    glaise_status status = clay_check_pins(pins, count, error);
    if (status == GLAISE_OK && !state_set_pins(to, pins, count)) {
        status = fail_memory(error);
    }
    free(pins);
    return status;
}

typedef struct carrying {
    const resampling *map;
    const clay_state *from;
    layer_set used;
    place_list places;
    bool *varies;
} carrying;

// Most of a piece's inside is of one colour, and needs no sampling.
static void carry_constants(void *user, size_t index, layer_cells *here) {
    const carrying *job = user;
    int3 at = job->places.items[index];
    int_box box = bricks_near(resampling_sources(job->map, (int_box){at, at}), 1);
    int3 size = int_box_size(box);
    job->varies[index] =
        int_box_is_empty(box) || int_max(size.x, int_max(size.y, size.z)) > MOST_LAYER_BRICKS;
    for (int layer = 0; layer < LAYER_COUNT && !job->varies[index]; layer++) {
        int16_t value = CELL_EMPTY;
        job->varies[index] = layer_is_in(job->used, layer) &&
                             !layer_is_constant(&job->from->layers[layer], box, &value);
        if (!job->varies[index] && value != CELL_EMPTY) {
            cells_fill(layer_open(here, layer), value);
        }
    }
}

// A layer means nothing beyond the old band, so the cells there take the surface's values.
static glaise_vec3 within_band(const resampling *map, glaise_vec3 point, uint32_t *leaf) {
    far_sample near = far_field_sample(&map->far, point, (BAND + 1) / map->scale, leaf);
    return glaise_vec3_sub(point, glaise_vec3_scale(near.gradient, fmax(near.distance - 1, 0)));
}

static void find_sources(void *user, size_t index, brick_sources *sources) {
    const carrying *job = user;
    int3 at = job->places.items[index];
    sources->moved = mask_not((cell_mask){{0}});
    sources->origin =
        int3_floor(placement_apply(&job->map->back, bricks_center((int_box){at, at})));
    uint32_t leaf = 0;
    for (int i = 0; i < BRICK_CELLS; i++) {
        glaise_vec3 p = placement_apply(&job->map->back, int3_to_vec3(cell_in_brick(at, i)));
        if (resampling_shrinks(job->map) &&
            grid_cell(job->map->from, int3_floor(p)) > 2 * CELL_UNIT) {
            p = within_band(job->map, p, &leaf);
        }
        p = glaise_vec3_sub(p, int3_to_vec3(sources->origin));
        sources->points[i][0] = (float)p.x;
        sources->points[i][1] = (float)p.y;
        sources->points[i][2] = (float)p.z;
    }
}

static glaise_status carry(carrying *job, clay_state *to, const glaise_monitor *monitor,
                           glaise_error *error) {
    TRY(list_clay_places(&to->grid, grid_extent(), NULL, NULL, job->used, &job->places, error));
    job->varies = array_allocate(job->places.count, sizeof *job->varies);
    if (!job->varies) {
        return fail_memory(error);
    }
    int3 *places = job->places.items;
    TRY(layers_rewrite(to, (layers_job){places, job->places.count, carry_constants, job}, monitor,
                       error));
    size_t left = 0;
    for (size_t i = 0; i < job->places.count; i++) {
        places[left] = places[i];
        left += job->varies[i];
    }
    return layers_carry(to, job->from, places, left, find_sources, job, monitor, error);
}

static glaise_status place_layers(clay_state *to, const clay_state *from, const resampling *map,
                                  const glaise_monitor *monitor, glaise_error *error) {
    carrying job = {.map = map, .from = from, .used = layers_in_use(from)};
    glaise_status status = job.used ? carry(&job, to, monitor, error) : GLAISE_OK;
    free(job.places.items);
    free(job.varies);
    return status;
}

static void warn_of_thin_walls(const resampling *job, double cell, const glaise_monitor *monitor) {
    const far_tree *surface = &job->far.surface;
    double depth = THIN_WALL / job->scale;
    size_t thin = 0;
    for (size_t i = 0; i < surface->leaf_count; i++) {
        const far_node *n = &surface->nodes.items[i];
        glaise_vec3 point = {n->center[0][0], n->center[1][0], n->center[2][0]};
        glaise_vec3 normal = {n->axis[0][0], n->axis[1][0], n->axis[2][0]};
        point = glaise_vec3_sub(point, glaise_vec3_scale(normal, depth));
        thin += bricks_distance(grid_extent(), point) > 0 || field_distance(job->from, point) > 0;
    }
    double share = (double)thin / (double)surface->leaf_count;
    if (share > THIN_SHARE) {
        monitor_warn(monitor,
                     "%.1f%% of the surface is on walls or details too thin for a cell of %g mm, "
                     "and may be lost: a wall needs two cells",
                     100 * share, cell);
    }
}

static glaise_status tidy_all(grid *g, const glaise_monitor *monitor, glaise_error *error) {
    place_set places = {0};
    glaise_status status = place_set_add_stored(&places, g, grid_extent())
                               ? grid_tidy(g, &places, monitor, error)
                               : fail_memory(error);
    place_set_release(&places);
    return status;
}

static glaise_status place_shape(clay_state *to, resampling *job, int_box box, double area,
                                 const glaise_monitor *monitor, glaise_error *error) {
    grid *g = &to->grid;
    combination how = {.stage = "resampling"};
    TRY(state_combine(to, operand_from_resampling(job, box), how, monitor, error));
    if (placement_is_exact(&job->back)) {
        return GLAISE_OK;
    }
    int64_t mass = job->from->mass;
    if (job->scale != 1) {
        mass = llround((double)mass * job->scale * job->scale * job->scale);
    }
    double lift = (double)(mass - g->mass) / CELL_UNIT / fmax(area, 1);
    if (resampling_shrinks(job)) {
        TRY(tidy_all(g, monitor, error));
    } else if (job->scale > 2 && fabs(lift) > MOST_LATE_LIFT) {
        job->lift = (float)fmin(fmax(lift, -job->scale / 2), job->scale / 2);
        grid_release(g);
        TRY(state_combine(to, operand_from_resampling(job, box), how, monitor, error));
    }
    TRY(grid_restore_mass(g, mass, monitor, error));
    if (resampling_shrinks(job) && isinf(grid_lowest(g, (glaise_vec3){0, 1, 0})) &&
        job->far.surface.leaf_count) {
        return FAIL(error, GLAISE_ERROR_LIMIT,
                    "nothing of the piece would be left at a cell of %g mm: use a smaller cell",
                    to->cell);
    }
    if (resampling_shrinks(job)) {
        warn_of_thin_walls(job, to->cell, monitor);
    }
    return GLAISE_OK;
}

static glaise_status place_clay(clay_state *to, const clay_state *from, const placement *cells,
                                resampling *job, const glaise_monitor *monitor,
                                glaise_error *error) {
    int_box old = grid_bounds(&from->grid, grid_extent());
    glaise_bounds bounds = placement_bounds(
        cells, (glaise_bounds){int3_to_vec3(brick_first_cell(old.min)),
                               int3_to_vec3(brick_first_cell(int3_offset(old.max, 1)))});
    double old_area = grid_area(&from->grid);
    double area = old_area * cells->scale * cells->scale;
    TRY(clay_check_memory(to->grid.context, area * to->cell * to->cell, to->cell, error));
    glaise_bounds real = {glaise_vec3_scale(bounds.min, to->cell),
                          glaise_vec3_scale(bounds.max, to->cell)};
    if (!glaise_vec3_is_finite(bounds.min) || !glaise_vec3_is_finite(bounds.max)) {
        return FAIL(error, GLAISE_ERROR_LIMIT, "this lies too far from the origin: move it nearer");
    }
    TRY(clay_check_bounds(real, to->cell, error));
    if (cells->scale * GLAISE_MAX_CELLS < BRICK_SIDE) {
        return FAIL(error, GLAISE_ERROR_LIMIT,
                    "a cell of %g mm is far too large for this piece: use a smaller cell",
                    to->cell);
    }
    if (resampling_shrinks(job)) {
        TRY(memory_check(to->grid.context, old_area * FAR_TREE_BYTES, "resampling", error));
        if (!far_field_create(&job->far, &from->grid, old, 0)) {
            return fail_memory(error);
        }
    }
    TRY(place_shape(to, job, bricks_near(bounds, BAND + 1), area, monitor, error));
    return place_layers(to, from, job, monitor, error);
}

glaise_status state_place(clay_state *to, const clay_state *from, const placement *where,
                          const glaise_monitor *monitor, glaise_error *error) {
    placement cells = placement_in_cells(where, from->cell, to->cell);
    bool stays =
        placement_is_upright(&cells) && cells.scale == 1 && glaise_vec3_norm(cells.shift) == 0;
    if (stays) {
        double cell = to->cell;
        state_assign(to, from);
        to->cell = cell;
    }
    TRY(place_pins(to, from, where, error));
    if (stays || grid_is_empty(&from->grid)) {
        return GLAISE_OK;
    }
    resampling job = {.from = &from->grid, .back = placement_inverse(&cells), .scale = cells.scale};
    glaise_status status = place_clay(to, from, &cells, &job, monitor, error);
    far_field_release(&job.far);
    return status;
}
