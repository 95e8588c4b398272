// How much of each cell a painting tool covers in one step.
#pragma once

#include "clay/shapes/sweep.h"

typedef struct cover {
    sweep sweep;
    float from_strength, to_strength;
    float edge; ///< the cover fades in over this many cells inside the tool
} cover;

/// Raises each cell's share to what this tool gives it.
KERNEL_DECLARE(void, cover_add, const cover *tool, int3 at, float shares[BRICK_CELLS]);

/// Takes each cell by its share from `first` towards `target`, unless it is already nearer. `mask`
/// is a brick of LAYER_FROZEN.
KERNEL_DECLARE(void, cover_apply, const float shares[BRICK_CELLS], const brick *mask,
               const brick *first, int16_t target, int16_t cells[BRICK_CELLS]);
