// Joining a shape's distances to a brick's. Carving is joining with the clay's sign reversed.
#pragma once

#include "clay/brick.h"

/// `sign` is 1 to add and -1 to carve.
KERNEL_DECLARE(void, combine_sharp, const brick *old, float sign, const float *shape,
               int16_t cells[BRICK_CELLS]);

/// Turns far distances into a brick's own, with the far ones beyond the outer band.
KERNEL_DECLARE(void, extend_band, const brick *b, float distances[BRICK_CELLS]);

/// `far` holds the clay's distances beyond the band, and `blend` is the fillet's width in cells.
KERNEL_DECLARE(void, combine_blended, const brick *old, float sign, const float *shape,
               const float *far, float blend, int16_t cells[BRICK_CELLS]);
