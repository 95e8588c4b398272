// Making a skin closed, so that it winds a whole number of times around every point of space.
// Lengths are millimetres. Where a step gives false, memory ran out.
#pragma once

#include "clay/voxelise/edges.h"

/// Drops repeated faces, mends cracks, makes neighbours face the same way, and caps holes with
/// triangles no finer than `cell` can show.
glaise_status skin_repair(skin *s, double cell, const glaise_monitor *monitor, glaise_error *error);

/// Joins points on the rims of holes that all but coincide.
bool skin_mend_cracks(skin *s, const edge_list *edges, bool *changed);

bool skin_cap_holes(skin *s, const edge_list *edges, double cell);

/// Gives faces to a skin whose points are a loop, running the same way as the loop.
bool cap_triangulate(skin *cap);

/// Refines a cap and relaxes it like a soap film. The loop's points keep their numbers.
bool cap_smooth(skin *cap, double cell);

/// Twice the area that a cap's loop of `count` points encloses, along its mean normal.
glaise_vec3 cap_area_vector(const skin *cap, size_t count);
