#include "clay/drag/vacate.h"

#include <string.h>

static void allow_for_pins(traced *t, const warp *w, const clay_state *from, int3 at) {
    double margin = trace_pin_margin(w);
    if (pins_distance(from, bricks_center((int_box){at, at})) > margin + BRICK_RADIUS) {
        return;
    }
    const int16_t *first = grid_brick(w->lattice->first, at)->cells;
    for (int cell = 0; cell < BRICK_CELLS; cell++) {
        glaise_vec3 point = int3_to_vec3(int3_add(t->first, brick_offset(cell)));
        double outside = pins_distance(from, point);
        t->freedom[cell] *= (float)fmax(pin_freedom_at(outside, margin),
                                        arrival_freedom(first[cell], t->old[cell]));
    }
}

static void find_freedom(traced *t, const warp *w, const clay_state *from, int3 at) {
    const brick *frozen = grid_brick(&from->layers[LAYER_FROZEN], at);
    for (int cell = 0; cell < BRICK_CELLS; cell++) {
        t->freedom[cell] = 1 - (float)(frozen->cells[cell] - CELL_EMPTY) / LAYER_UNIT;
    }
    allow_for_pins(t, w, from, at);
}

typedef enum fate { STAYS, LEAVES, DEPENDS } fate;

// A cube with no piece holds at most the outer fringe of the band, which goes with what is next to
// it.
static fate fate_of_cube(const warp *w, int3 cube) {
    if (!int_box_contains(w->cubes, (int_box){cube, cube})) {
        return STAYS;
    }
    bool bare = !warp_first_piece(w, cube);
    int moving = 0;
    int still = 0;
    for (int i = bare ? 0 : AROUND_SELF; i < (bare ? AROUND : AROUND_SELF + 1); i++) {
        for (const warp_piece *p = warp_first_piece(w, int3_add(cube, around_offset(i))); p;
             p = warp_next_piece(w, p)) {
            *(p->moving ? &moving : &still) += 1;
        }
    }
    return moving == 0 || (bare && still > 0) ? STAYS : still == 0 ? LEAVES : DEPENDS;
}

static bool cell_leaves(const warp *w, const grid *g, int3 cell, int32_t value) {
    glaise_vec3 point = int3_to_vec3(cell);
    glaise_vec3 foot = point;
    if (value >= 0) {
        // Towards the lower side on each axis: central differences cancel between two close limbs.
        double steps[3];
        for (int axis = 0; axis < 3; axis++) {
            int32_t before = grid_cell(g, int3_sub(cell, corner_offset(1 << axis)));
            int32_t after = grid_cell(g, int3_add(cell, corner_offset(1 << axis)));
            steps[axis] = before < after ? int_min(before - value, 0) : int_max(value - after, 0);
        }
        foot = vec3_add_scaled(point,
                               glaise_vec3_normalize((glaise_vec3){steps[0], steps[1], steps[2]}),
                               (double)value / CELL_UNIT + 0.5);
    }
    return warp_piece_at(w, point, foot)->moving;
}

static void vacate_cube(traced *t, const warp *w, const grid *g, int3 cube, int_box cells) {
    fate all = fate_of_cube(w, cube);
    for (int z = cells.min.z; all != STAYS && z <= cells.max.z; z++) {
        uint64_t vacated = 0;
        for (int y = cells.min.y; y <= cells.max.y; y++) {
            for (int x = cells.min.x; x <= cells.max.x; x++) {
                int index = brick_index(x & 7, y & 7, z & 7);
                if (t->freedom[index] > 0 &&
                    (all == LEAVES || (t->old[index] < CELL_EMPTY &&
                                       cell_leaves(w, g, (int3){x, y, z}, t->old[index])))) {
                    t->nearest[index] = BAND;
                    vacated |= UINT64_C(1) << (index & 63);
                }
            }
        }
        t->vacated.slices[z & 7] |= vacated;
    }
}

void trace_start(traced *t, const warp *w, const clay_state *from, int3 at) {
    t->first = t->sources.origin = brick_first_cell(at);
    t->old = grid_brick(&from->grid, at)->cells;
    t->vacated = t->sources.moved = (cell_mask){{0}};
    t->buried = false;
    memset(t->upheaval, 0, sizeof t->upheaval);
    for (int cell = 0; cell < BRICK_CELLS; cell++) {
        t->nearest[cell] = (float)t->old[cell] / CELL_UNIT;
        t->second[cell] = BAND;
    }
    for (int cell = 0; cell < BRICK_CELLS; cell++) {
        t->sources.points[cell][0] = (float)(cell & 7);
        t->sources.points[cell][1] = (float)(cell >> 3 & 7);
        t->sources.points[cell][2] = (float)(cell >> 6);
    }
    find_freedom(t, w, from, at);
    int side = w->lattice->cut.side;
    int_box cells = {t->first, int3_offset(t->first, BRICK_SIDE - 1)};
    int_box cubes = {cube_of_cell(side, cells.min), cube_of_cell(side, cells.max)};
    int3 cube = cubes.min;
    for (bool more = t->old != brick_empty.cells; more; more = int_box_next(cubes, &cube)) {
        vacate_cube(t, w, &from->grid, cube, int_box_intersect(cells, cube_cells(side, cube)));
    }
}
