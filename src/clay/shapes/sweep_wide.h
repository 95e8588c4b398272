// Distances to a sweep, for kernels.
#pragma once

#include "base/wide.h"
#include "clay/shapes/sweep.h"

/// `points` are relative to `origin`, which keeps their precision far from the grid's own. There
/// are at most BRICK_ROWS of them.
void KERNEL(sweep_distances)(const sweep *s, glaise_vec3 origin, const wide3 *points, int count,
                             wide *distances);
