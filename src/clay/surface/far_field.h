// Distances to the surface from beyond the band, for a region of the clay.
#pragma once

#include "clay/surface/patches.h"

typedef struct far_field {
    const grid *grid;
    float reach;       ///< distances are clamped to this many cells
    patch_set surface; ///< in cells; only the patches that have triangles
} far_field;

/// Prepares for the bricks of `box`. Release it even on failure. False if memory ran out.
bool far_field_create(far_field *field, const grid *g, int_box box, double reach);

void far_field_release(far_field *field);

/// The patch nearest to a brick; 0 if there are none.
size_t far_field_nearest_patch(const far_field *field, int3 at);

/// No cell of the brick is nearer to the surface than this.
double far_field_gap(const far_field *field, int3 at);

/// Smooth signed distances for a brick's cells, interpolated from exact ones four cells apart.
KERNEL_DECLARE(void, far_field_distances, const far_field *field, int3 at,
               float distances[BRICK_CELLS]);
