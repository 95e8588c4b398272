// The cells at the surface each ask the mesh, the rest of the band copies them, and the inside is
// interpolated between the corners of its bricks.
#include "clay/voxelise/colours.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/pool.h"
#include "clay/brick_map.h"
#include "clay/layers/carry.h"
#include "clay/layers/material.h"
#include "clay/layers/places.h"
#include "clay/sampling/tile.h"
#include "clay/surface/field.h"
#include "mesh/colour.h"
#include "mesh/triangle_tree.h"

// The cells that a point of the surface lies between are at most this far from it.
static const double ASKING_DEPTH = 1.74 * CELL_UNIT;
// Deep inside a round piece every triangle is about as near, and an exact search would try them
// all.
static const double INSIDE_SLACK = 1.1;

enum {
    CORNERS_PER_TASK = 64,
    // Past this many bricks of gradients inside for each at the surface, as in a large noisy scan,
    // the inside gets one colour to a brick, so that memory still follows the area.
    MOST_GRADIENTS_PER_SURFACE_BRICK = 2,
};

typedef struct corner {
    int3 at;
    int16_t values[COLOUR_CHANNELS];
} corner;

typedef struct colouring {
    clay_state *state;
    triangle_tree tree;
    double mesh_units_per_cell;
    place_list places;
    ARRAY(corner) corners;
    brick_map corner_at;
    bool is_flat_inside;
} colouring;

static void ask_mesh(const colouring *job, int3 cell, double slack, uint32_t *guess,
                     int16_t values[COLOUR_CHANNELS]) {
    const glaise_mesh *mesh = job->tree.mesh;
    glaise_vec3 point = glaise_vec3_scale(int3_to_vec3(cell), job->mesh_units_per_cell);
    mesh_point found = triangle_tree_nearest(&job->tree, point, *guess, slack);
    *guess = found.triangle;
    glaise_vec3 colours[3];
    for (size_t i = 0; i < 3; i++) {
        const float *c = mesh->colours + 3 * (size_t)mesh->indices[3 * (size_t)found.triangle + i];
        colours[i] = (glaise_vec3){c[0], c[1], c[2]};
    }
    glaise_vec3 mixed = glaise_triangle_at(colours, found.at);
    const double channels[] = {mixed.x, mixed.y, mixed.z};
    for (int i = 0; i < COLOUR_CHANNELS; i++) {
        values[i] = layer_value(channels[i] - PLAIN_COLOUR[i]);
    }
}

static int3 corner_place(int3 at, int index) {
    return int3_add(at, (int3){index & 1, index >> 1 & 1, index >> 2});
}

static bool list_corners(colouring *job) {
    for (size_t i = 0; i < 8 * job->places.count; i++) {
        int3 at = corner_place(job->places.items[i / 8], (int)(i % 8));
        uint32_t *index = brick_map_insert(&job->corner_at, at);
        if (index && *index != BRICK_MAP_ABSENT) {
            continue;
        }
        if (!index || !ARRAY_PUSH(&job->corners, (corner){.at = at})) {
            return false;
        }
        *index = (uint32_t)job->corners.count - 1;
    }
    return true;
}

static void colour_corners(void *user, size_t begin, size_t end, int worker) {
    (void)worker;
    const colouring *job = user;
    uint32_t guess = 0;
    for (corner *c = job->corners.items + begin; c < job->corners.items + end; c++) {
        ask_mesh(job, brick_first_cell(c->at), INSIDE_SLACK, &guess, c->values);
    }
}

// Returns whether they differ.
static bool read_corners(const colouring *job, int3 at, double values[COLOUR_CHANNELS][8]) {
    bool differ = false;
    for (int i = 0; i < 8; i++) {
        const corner *c = &job->corners.items[brick_map_find(&job->corner_at, corner_place(at, i))];
        for (int channel = 0; channel < COLOUR_CHANNELS; channel++) {
            values[channel][i] = c->values[channel];
            differ |= values[channel][i] != values[channel][0];
        }
    }
    return differ;
}

static glaise_status plan_inside(colouring *job, glaise_error *error) {
    double surface = 0;
    double gradients = 0;
    for (size_t i = 0; i < job->places.count; i++) {
        double values[COLOUR_CHANNELS][8];
        bool solid = grid_brick(&job->state->grid, job->places.items[i]) == &brick_solid;
        surface += !solid;
        gradients += solid && read_corners(job, job->places.items[i], values);
    }
    job->is_flat_inside = gradients > MOST_GRADIENTS_PER_SURFACE_BRICK * surface;
    double bricks = COLOUR_CHANNELS * (job->is_flat_inside ? surface : gradients);
    return memory_check(job->state->grid.context, bricks * sizeof(brick),
                        "the mesh's colour at this cell size", error);
}

static void colour_brick(void *user, size_t index, layer_cells *here) {
    const colouring *job = user;
    int3 at = job->places.items[index];
    const brick *shape = grid_brick(&job->state->grid, at);
    double corners[COLOUR_CHANNELS][8];
    bool varies = read_corners(job, at, corners) && !(job->is_flat_inside && shape == &brick_solid);
    for (int channel = 0; channel < COLOUR_CHANNELS; channel++) {
        int16_t *cells = layer_open(here, LAYER_RED + channel);
        cells_fill(cells, (int16_t)corners[channel][0]);
        for (int cell = 0; varies && cell < BRICK_CELLS; cell++) {
            glaise_vec3 offset =
                glaise_vec3_scale(int3_to_vec3(brick_offset(cell)), 1.0 / BRICK_SIDE);
            cells[cell] = (int16_t)(field_interpolate(corners[channel], offset) + 0.5);
        }
    }
    uint32_t guess = 0;
    for (int cell = 0; shape != &brick_solid && cell < BRICK_CELLS; cell++) {
        if (abs(shape->cells[cell]) <= ASKING_DEPTH) {
            int16_t values[COLOUR_CHANNELS];
            ask_mesh(job, int3_add(brick_first_cell(at), brick_offset(cell)), 1, &guess, values);
            for (int channel = 0; channel < COLOUR_CHANNELS; channel++) {
                here->cells[LAYER_RED + channel][cell] = values[channel];
            }
        }
    }
}

static void find_feet(void *user, size_t index, brick_sources *sources) {
    const colouring *job = user;
    const brick *shape = grid_brick(&job->state->grid, job->places.items[index]);
    if (shape == &brick_solid) {
        return;
    }
    int3 first = brick_first_cell(job->places.items[index]);
    cell_tile tile;
    cell_tile_read(&tile, &job->state->grid, (int_box){first, int3_offset(first, BRICK_SIDE - 1)});
    sources->origin = first;
    for (int cell = 0; cell < BRICK_CELLS; cell++) {
        if (abs(shape->cells[cell]) <= ASKING_DEPTH || abs(shape->cells[cell]) == CELL_EMPTY) {
            continue;
        }
        int3 own = brick_offset(cell);
        int3 in = int3_sub(int3_add(first, own), tile.first);
        const int16_t *c = tile.cells + in.x + in.y * CELL_TILE_ROW + in.z * CELL_TILE_SLICE;
        glaise_vec3 up =
            glaise_vec3_normalize((glaise_vec3){c[1] - c[-1], c[CELL_TILE_ROW] - c[-CELL_TILE_ROW],
                                                c[CELL_TILE_SLICE] - c[-CELL_TILE_SLICE]});
        glaise_vec3 foot =
            glaise_vec3_sub(int3_to_vec3(own), glaise_vec3_scale(up, (double)*c / CELL_UNIT));
        sources_set(sources, cell, foot);
    }
}

static glaise_status colour(colouring *job, const glaise_mesh *mesh, const glaise_monitor *monitor,
                            glaise_error *error) {
    clay_state *state = job->state;
    TRY(memory_check(state->grid.context, (double)mesh->triangle_count * TREE_BYTES_PER_TRIANGLE,
                     "reading the mesh's colours", error));
    TRY(list_clay_places(&state->grid, grid_extent(), NULL, NULL, COLOUR_LAYERS, &job->places,
                         error));
    if (!triangle_tree_build(&job->tree, mesh) || !list_corners(job)) {
        return fail_memory(error);
    }
    TRY(parallel_for_monitored(state->grid.context, job->corners.count, CORNERS_PER_TASK,
                               colour_corners, job, "colouring", monitor, error));
    TRY(plan_inside(job, error));
    TRY(layers_rewrite(state, (layers_job){job->places.items, job->places.count, colour_brick, job},
                       monitor, error));
    clay_state asked = state_share(state);
    glaise_status status = layers_carry(state, &asked, job->places.items, job->places.count,
                                        find_feet, job, monitor, error);
    state_release(&asked);
    return status;
}

static bool has_one_colour(const glaise_mesh *mesh) {
    return memcmp((const void *)mesh->colours, mesh->colours + 3,
                  3 * (mesh->vertex_count - 1) * sizeof(float)) == 0;
}

glaise_status take_mesh_colours(clay_state *state, const glaise_mesh *mesh, double scale,
                                const glaise_monitor *monitor, glaise_error *error) {
    if (!mesh->colours) {
        return GLAISE_OK;
    }
    if (has_one_colour(mesh)) {
        stored_material material;
        const float *c = mesh->colours;
        TRY(material_store_colour((glaise_colour){c[0], c[1], c[2]}, &material, error));
        return material_fill(state, COLOUR_LAYERS, &material, monitor, error);
    }
    colouring job = {.state = state, .mesh_units_per_cell = state->cell / scale};
    glaise_status status = colour(&job, mesh, monitor, error);
    triangle_tree_release(&job.tree);
    brick_map_release(&job.corner_at);
    free(job.places.items);
    free(job.corners.items);
    return status;
}
