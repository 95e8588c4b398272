// What adding and carving do to the layers, and what the freeze mask does to them.
#pragma once

#include "clay/layers/material.h"
#include "clay/shapes/solid.h"
#include "clay/surface/far_field.h"

/// Added clay keeps this far from a frozen surface, in stored units, so that both have a band.
enum { FROZEN_GAP = 3 * CELL_UNIT };

/// Takes back from a brick's new `cells` what the mask forbids.
void shape_spare_frozen(const clay_state *before, int3 at, bool adding, int16_t cells[BRICK_CELLS]);

/// Restores the band where the mask has held the shape back, among the bricks at `places`.
glaise_status shape_heal_frozen(clay_state *state, const clay_state *before, const int3 *places,
                                size_t count, glaise_error *error);

typedef struct added_shape {
    const clay_state *before;
    const solid *shape;
    double blend;         ///< in cells
    const far_field *far; ///< of the clay before; only read with a blend
    stored_material material;
} added_shape;

/// Gives its material to a shape that has just been added to the state's grid.
glaise_status shape_fill_layers(clay_state *state, const added_shape *added,
                                const glaise_monitor *monitor, glaise_error *error);

/// Frees the layers where the clay has gone since `before`. False if memory ran out.
bool shape_trim_layers(clay_state *state, const clay_state *before);
