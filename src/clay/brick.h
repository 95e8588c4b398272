// A brick: 8 x 8 x 8 cells of signed distance, shared between grids and never changed once sealed.
//
// Cell (i, j, k) samples the point (i, j, k) times the cell size. It holds the distance to the
// surface in 4096ths of a cell, negative inside, clamped to the band. Zero counts as outside.
#pragma once

#include "base/dispatch.h"
#include "clay/cell_mask.h"
#include "math/int3.h"

#include <glaise/clay.h>

#include <string.h>

enum {
    BRICK_SIDE = 8,
    BRICK_ROWS = BRICK_SIDE * BRICK_SIDE,
    BRICK_CELLS = BRICK_ROWS * BRICK_SIDE,
    CELL_UNIT = GLAISE_CELL_MASS, ///< the stored value of a distance of one cell
    BAND = 4,                     ///< cells of distance kept on each side of the surface
    CELL_EMPTY = BAND * CELL_UNIT,
    CELL_SOLID = -CELL_EMPTY,
};

/// From a brick's centre to its farthest cell.
#define BRICK_RADIUS 6.07

typedef struct brick {
    atomic_uint references;
    int32_t mass;
    cell_mask inside; ///< the negative cells
    int16_t cells[BRICK_CELLS];
} brick;

/// These two stand for every brick that lies wholly outside the band. They cost no memory.
extern const brick brick_empty;
extern const brick brick_solid;

static inline bool brick_is_uniform(const brick *b) {
    return b == &brick_empty || b == &brick_solid;
}

static inline int brick_index(int x, int y, int z) {
    return x + BRICK_SIDE * (y + BRICK_SIDE * z);
}

/// The inverse of brick_index.
static inline int3 brick_offset(int index) {
    return (int3){index & 7, index >> 3 & 7, index >> 6};
}

/// The coordinates of the brick that holds a cell.
static inline int3 brick_of_cell(int3 cell) {
    return (int3){cell.x >> 3, cell.y >> 3, cell.z >> 3};
}

static inline int3 brick_first_cell(int3 at) {
    return int3_scale(at, BRICK_SIDE);
}

/// The centre of a box of bricks, in cells.
static inline glaise_vec3 bricks_center(int_box box) {
    glaise_vec3 sum = int3_to_vec3(int3_add(box.min, box.max));
    return glaise_vec3_add(glaise_vec3_scale(sum, BRICK_SIDE / 2.0), (glaise_vec3){3.5, 3.5, 3.5});
}

/// From the centre of a cube of bricks to its farthest cell.
static inline double bricks_radius(int_box cube) {
    return (int_box_size(cube).x * BRICK_SIDE - 1) * 0.8661;
}

/// From a point to the space that a box of bricks fills, in cells.
static inline double bricks_distance(int_box box, glaise_vec3 point) {
    glaise_vec3 low = int3_to_vec3(brick_first_cell(box.min));
    glaise_vec3 high = int3_to_vec3(brick_first_cell(int3_offset(box.max, 1)));
    return glaise_vec3_distance(point, glaise_vec3_min(glaise_vec3_max(point, low), high));
}

/// A number that names a brick's place, and is never 0.
static inline uint64_t brick_key(int3 at) {
    const int32_t bias = 1 << 20;
    return (uint64_t)(at.x + bias) | (uint64_t)(at.y + bias) << 21 | (uint64_t)(at.z + bias) << 42;
}

static inline int3 brick_of_key(uint64_t key) {
    const uint64_t mask = (1 << 21) - 1;
    return int3_offset(
        (int3){(int32_t)(key & mask), (int32_t)(key >> 21 & mask), (int32_t)(key >> 42)},
        -(1 << 20));
}

/// A cell is empty from this far outside the surface, and full from as far inside.
enum { MASS_REACH = 3 * CELL_UNIT / 4, MASS_CORE = CELL_UNIT / 4 };

/// A ramp one cell wide, with its corners rounded over half a cell. The plain ramp measures flat
/// faces as truly, but is off by 0.15% on a round bar that lies along the grid.
static inline int32_t cell_mass(int32_t value) {
    int32_t left = MASS_REACH - int_min(int_max(value < 0 ? -value : value, MASS_CORE), MASS_REACH);
    int32_t corner = MASS_CORE - left * left / CELL_UNIT;
    return CELL_UNIT / 2 - int_min(int_max(value, -MASS_CORE), MASS_CORE) +
           (value < 0 ? corner : -corner);
}

static inline bool cells_are_constant(const int16_t cells[BRICK_CELLS]) {
    return memcmp(cells, cells + 1, (BRICK_CELLS - 1) * sizeof *cells) == 0;
}

static inline void cells_fill(int16_t cells[BRICK_CELLS], int16_t value) {
    for (int cell = 0; cell < BRICK_CELLS; cell++) {
        cells[cell] = value;
    }
}

/// Seals cells, all within the band, into a brick with one reference, or gives a uniform brick.
/// NULL if memory ran out. Any thread may call it.
const brick *brick_create(glaise_context *context, const int16_t cells[BRICK_CELLS]);

/// Adds a reference, and returns its argument.
const brick *brick_share(const brick *b);

/// Drops a reference. Accepts NULL.
void brick_release(glaise_context *context, const brick *b);

/// Fills in `mass` and `inside` from the cells.
KERNEL_DECLARE(void, brick_summarise, brick *b);
