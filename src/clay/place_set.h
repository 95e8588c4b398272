// A list of bricks' places, each once, in the order in which they were added.
#pragma once

#include "base/array.h"
#include "clay/brick_map.h"
#include "clay/grid.h"

/// Zero-initialise one.
typedef struct place_set {
    ARRAY(int3) list;
    brick_map index;
} place_set;

/// False if memory ran out, as for the next.
bool place_set_add(place_set *set, int3 at);

/// Adds the places in a box whose bricks are not uniform.
bool place_set_add_stored(place_set *set, const grid *g, int_box box);

void place_set_release(place_set *set);
