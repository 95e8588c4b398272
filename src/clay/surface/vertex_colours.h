// The colour and the marks of the clay at a mesh's vertices.
#pragma once

#include "clay/state.h"

/// Whether a state's `layers` hold any colour. Accepts NULL.
bool layers_have_colour(const grid *layers);

/// Writes three floats for each vertex of the surface in the brick `at`. `scale` is the length of a
/// cell.
void colour_vertices(const grid *layers, int3 at, float scale, const float *positions, size_t count,
                     float *colours);

/// Whether a state's `layers` hold any wetness or mask. Accepts NULL.
bool layers_have_marks(const grid *layers);

/// The same for glaise_patch's marks: two floats for each vertex.
void mark_vertices(const grid *layers, int3 at, float scale, const float *positions, size_t count,
                   float *marks);
