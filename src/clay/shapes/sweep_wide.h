// Distances to a sweep, for kernels.
#pragma once

#include "base/wide.h"
#include "clay/shapes/sweep.h"

/// `points` are relative to `origin`, which keeps their precision far from the grid's own. There
/// are at most BRICK_ROWS of them.
void KERNEL(sweep_distances)(const sweep *s, glaise_vec3 origin, const wide3 *points, int count,
                             wide *distances);

/// For weights. A capsule's are far quicker, and too large by a fraction of a short travel, or by
/// all of it if `at_end`. Other tools' are exact.
void KERNEL(sweep_rough_distances)(const sweep *s, glaise_vec3 origin, const wide3 *points,
                                   int count, wide *distances, bool at_end);
