// A solid on the grid.
#pragma once

#include "clay/brick.h"
#include "physics/solid.h"

/// The bricks within `margin` cells of a box given in cells, as far as the grid goes.
int_box bricks_near(glaise_bounds bounds, double margin);

/// The signed distance from a point, in cells.
KERNEL_DECLARE(float, solid_distance, const solid *s, glaise_vec3 point);

/// The signed distance from each cell of a brick.
KERNEL_DECLARE(void, solid_distances, const solid *s, int3 at, float distances[BRICK_CELLS]);
