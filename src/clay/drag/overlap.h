// Noticing that moving clay has run into other clay, or into itself.
#pragma once

#include "clay/drag/body.h"

/// Estimates the overlap in cells, from a point in each eighth of every moving chunk. `g` is the
/// clay before it moved. Negative if memory ran out.
double overlap_volume(const body *b, const grid *g);
