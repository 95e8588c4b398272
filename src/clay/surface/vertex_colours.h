// The colour of the clay at a mesh's vertices.
#pragma once

#include "clay/state.h"

/// Whether a state's `layers` hold any colour. Accepts NULL.
bool layers_have_colour(const grid *layers);

/// Writes three floats for each vertex of the surface in the brick `at`. `scale` is the length of a
/// cell.
void colour_vertices(const grid *layers, int3 at, float scale, const float *positions, size_t count,
                     float *colours);
