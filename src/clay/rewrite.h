// Computing new cells for many bricks at once, on every core.
#pragma once

#include "clay/grid.h"

/// Fills in the cells of the brick at `places[index]`. It may read the grid, which is unchanged
/// until every brick has been computed.
typedef void brick_writer(void *user, size_t index, const brick *old, int16_t cells[BRICK_CELLS]);

typedef struct rewrite {
    const int3 *places;
    size_t count;
    brick_writer *write;
    void *user;
    const char *stage; ///< for the monitor
} rewrite;

/// A brick whose cells come out the same stays shared. On failure the grid may be partly written.
glaise_status grid_rewrite(grid *g, rewrite job, const glaise_monitor *monitor,
                           glaise_error *error);
