// A grid seen through a placement. Points and lengths are in cells.
#pragma once

#include "clay/pieces/placement.h"
#include "clay/pieces/survey.h"
#include "clay/sampling/tile.h"
#include "clay/surface/far_field.h"

typedef struct resampling {
    const grid *from;
    placement back; ///< from the new cells to the old
    double scale;   ///< new cells to an old one
    float lift;     ///< moves the surface outward, in new cells
    far_field far;  ///< for a placement that shrinks
} resampling;

/// Whether the old band is too narrow to fill the new one, so that `far` is needed.
static inline bool resampling_shrinks(const resampling *job) {
    return job->scale < 1;
}

/// The new grid, within a box of its bricks.
operand operand_from_resampling(const resampling *job, int_box box);

/// The old cells that lie around a box of new bricks.
glaise_bounds resampling_sources(const resampling *job, int_box bricks);

/// For an upright placement that enlarges.
KERNEL_DECLARE(void, enlarge_brick, const resampling *job, const cell_tile *tile, int3 at,
               float distances[BRICK_CELLS]);
