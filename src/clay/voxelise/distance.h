// The exact distance from a block's cells to triangles, as far as the band reaches.
#pragma once

#include "clay/voxelise/blocks.h"

typedef struct block_distances {
    float squared[BLOCK_BRICKS][BRICK_CELLS];
    uint64_t reached; ///< a bit for each brick that holds distances. Clear it to start a block
} block_distances;

/// A cell this near the surface takes its own side of it, and a farther one the majority's.
#define VOTING_DISTANCE 0.16F

/// The triangle's corners are relative to the block's first cell.
KERNEL_DECLARE(void, distances_add, block_distances *distances, const triangle *t);

/// Turns a brick's squared distances into cells, negative where the masks say.
KERNEL_DECLARE(void, distances_sign, const float *squared, const cell_mask *own,
               const cell_mask *majority, int16_t *cells);
