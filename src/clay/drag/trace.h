// Tracing a brick's cells back through the warp, to where their clay came from.
#pragma once

#include "clay/drag/warp.h"
#include "clay/layers/carry.h"

/// Distances are in cells.
typedef struct traced {
    int3 first;                  ///< the brick's first cell
    const int16_t *old;          ///< its cells before the warp
    float freedom[BRICK_CELLS];  ///< 0 in a pin or under the freeze mask, and 1 well away from them
    float nearest[BRICK_CELLS];  ///< the least distance of any clay that lands here
    float second[BRICK_CELLS];   ///< the least of any other part of the clay
    float upheaval[BRICK_CELLS]; ///< how much the nearest clay moved and was strained
    brick_sources sources;       ///< of the nearest clay
    bool buried;                 ///< all of it lies deep in the clay, so no other piece matters
    cell_mask vacated;           ///< the cells whose own clay has left
} traced;

/// What settling needs to know about a resampled brick.
typedef struct brick_marks {
    cell_mask changed;
    int16_t upheaval[BRICK_CELLS]; ///< in UPHEAVAL_UNITs
    uint8_t weld[BRICK_CELLS];     ///< how near two parts of the clay meet, in 255ths
} brick_marks;

enum { UPHEAVAL_UNIT = 16384 };

/// That of clay that moved far without any strain. A strain of 1 adds 1.
#define LEAST_UPHEAVAL 0.1F

/// Where a piece's cube lands, in cells.
KERNEL_DECLARE(int_box, trace_landing, const warp *w, const warp_piece *piece);

/// Adds what one piece brings to the cells of the brick that lie in `landing`.
KERNEL_DECLARE(void, trace_piece, const warp *w, const clay_state *from, const warp_piece *piece,
               int_box landing, traced *t);

/// Writes the traced cells, and marks those that changed. Pinned clay may only be added to.
KERNEL_DECLARE(void, trace_finish, const traced *t, const int16_t *frozen, int16_t *cells,
               brick_marks *marks);

/// How far outside a pin, in cells, the clay is wholly free.
static inline double trace_pin_margin(const warp *w) {
    return fmax(3, w->lattice->cut.side / 2.0);
}
