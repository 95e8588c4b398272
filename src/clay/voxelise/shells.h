// Shells, the connected pieces of a skin: telling a cavity from a part that is inside out.
#pragma once

#include "clay/voxelise/columns.h"

/// Numbers the shells from 0, in each face. False if memory ran out.
bool skin_number_shells(skin *s, size_t *count);

/// A box around each shell, to be freed. NULL if memory ran out.
glaise_bounds *skin_shell_bounds(const skin *s, size_t face_count, size_t shell_count);

/// Removes the shells that are an open sheet within `tolerance` of a plane, and numbers the rest
/// again. They hold nothing, and would only cut other faces. False if memory ran out.
bool skin_drop_flat_shells(skin *s, size_t *count, double tolerance);

/// Turns outward every shell that is not wholly within larger ones. Those that are within turn
/// with what holds them, so a cavity stays one. False if memory ran out.
bool skin_turn_shells(skin *s, size_t count, const columns *c);
