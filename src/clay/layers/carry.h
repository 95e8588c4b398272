// Carrying colour, wetness and the freeze mask along with clay that moves.
#pragma once

#include "clay/layers/layers.h"

/// Where the clay now in one brick came from.
typedef struct brick_sources {
    cell_mask moved;              ///< the other cells keep what they have
    int3 origin;                  ///< a cell near the points
    float points[BRICK_CELLS][3]; ///< in the old state's cells, relative to `origin`
} brick_sources;

/// Marks a cell as moved, from a point relative to the origin.
static inline void sources_set(brick_sources *sources, int cell, glaise_vec3 point) {
    sources->points[cell][0] = (float)point.x;
    sources->points[cell][1] = (float)point.y;
    sources->points[cell][2] = (float)point.z;
    sources->moved.slices[cell >> 6] |= UINT64_C(1) << (cell & 63);
}

/// Fills in the sources of `places[index]`. Called on any thread.
typedef void source_finder(void *user, size_t index, brick_sources *sources);

/// Resamples each layer that either state uses from `from` into `to`, in the bricks at `places`.
/// Does nothing for plain clay. `from` is not `to`, but may be a snapshot of it. On failure `to`
/// may be partly written.
glaise_status layers_carry(clay_state *to, const clay_state *from, const int3 *places, size_t count,
                           source_finder *find, void *user, const glaise_monitor *monitor,
                           glaise_error *error);

/// The same for one brick and chosen layers, within a layers_rewrite.
void layers_resample(const clay_state *from, layer_set layers, const brick_sources *sources,
                     layer_cells *here);
