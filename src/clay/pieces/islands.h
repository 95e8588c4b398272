// The connected parts of the clay, or of the air. Cells connect through their faces, as the mesh's
// parts do. Uniform cubes count as one, so the cost follows the surface's area.
#pragma once

#include "clay/place_set.h"

/// Connected cells of one brick, or a uniform cube of bricks.
typedef struct fragment {
    int_box box;
    const brick *content;
    cell_mask cells;
    uint32_t island;
} fragment;

typedef struct island {
    double cells;
    double depth; ///< of its deepest cell, as far as the band tells
    int_box box;  ///< of its bricks
} island;

/// Valid until the grid changes.
typedef struct islands {
    ARRAY(fragment) fragments; ///< those of a brick are in a row
    ARRAY(island) all;
    brick_map first_fragment;
} islands;

/// Looks only at the regions that overlap `within`. Release it even on failure. False if memory ran
/// out.
bool islands_find(islands *found, const grid *g, int_box within, bool of_air);

void islands_release(islands *found);

/// The fragments of the region that starts at a place.
const fragment *islands_fragments_at(const islands *found, int3 at, size_t *count);

typedef bool island_test(const void *user, const islands *found, uint32_t index);

/// Takes the islands that `is_unwanted` picks to the other side of the surface, and adds the places
/// whose band then needs mending. False if memory ran out.
bool islands_erase(grid *g, int_box within, bool of_air, island_test *is_unwanted, const void *user,
                   place_set *spoilt);
