// Which cells are inside, found by carrying a ray along x through each row of a line of blocks.
#pragma once

#include "clay/voxelise/blocks.h"

/// Zero-initialise one, and free its `crossings`.
typedef struct sweep {
    glaise_vec3 offset;          ///< of the sampled points from the cells; in 32nds, to be exact
    int32_t winding[BLOCK_ROWS]; ///< at the end of the last block
    uint32_t inside[BLOCK_ROWS]; ///< row y + 32 z of the last block, with a bit for each x
    ARRAY(struct crossing) crossings;
} sweep;

/// Starts a line of blocks, outside the clay.
void sweep_start(sweep *s, glaise_vec3 offset);

/// Passes the next block of the line. False if memory ran out.
bool sweep_block(sweep *s, const skin *closed, const block *b);
