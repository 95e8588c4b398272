// Where a piece goes: a turn or a reflection, a scale and a shift.
#pragma once

#include "clay/state.h"

#include <glaise/matrix.h>
#include <glaise/pieces.h>

/// Takes p to `shift + scale turn p`.
typedef struct placement {
    glaise_mat3 turn; ///< its columns are at right angles, and of unit length
    double scale;
    glaise_vec3 shift;
} placement;

/// Reads a caller's move, which may be NULL, or says what is wrong with it.
glaise_status placement_from_move(const glaise_move *given, placement *where, glaise_error *error);

/// Makes the normal unit length, or says what is wrong with the plane.
glaise_status plane_read(glaise_plane *plane, glaise_error *error);

/// The plane has passed plane_read.
placement placement_from_mirror(glaise_plane plane);

glaise_vec3 placement_apply(const placement *where, glaise_vec3 point);
placement placement_inverse(const placement *where);

/// A box around a box that has been placed.
glaise_bounds placement_bounds(const placement *where, glaise_bounds box);

/// From the cells of one grid to those of another. Rounding errors are snapped away.
placement placement_in_cells(const placement *where, double from_cell, double to_cell);

/// Whether a placement in cells takes every cell to a cell.
bool placement_is_exact(const placement *where);

/// Whether it neither turns nor reflects.
bool placement_is_upright(const placement *where);

/// Makes `to`, an empty state with its own cell size, a placed copy of `from`. Release it even on
/// failure.
glaise_status state_place(clay_state *to, const clay_state *from, const placement *where,
                          const glaise_monitor *monitor, glaise_error *error);
