// Quick facts about a whole grid. Lengths are in cells.
#pragma once

#include "clay/shapes/operand.h"

/// Whether a box of bricks is all empty, all solid, or neither.
coverage grid_coverage(const grid *g, int_box box);

/// The surface's area, to a few percent.
double grid_area(const grid *g);

/// The least height of any clay along a unit direction, to within a cell. Infinite if there is
/// none.
double grid_lowest(const grid *g, glaise_vec3 direction);

/// The cell at an index of a brick.
static inline int3 cell_in_brick(int3 at, int index) {
    return int3_add(brick_first_cell(at), brick_offset(index));
}
