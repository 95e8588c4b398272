// The tree's nodes, for the grid's own files.
#pragma once

#include "clay/grid.h"

enum {
    NODE_SIDE = 4,
    NODE_CHILDREN = NODE_SIDE * NODE_SIDE * NODE_SIDE,
    ROOT_LEVEL = 9,
    // Added to places. Its base-4 digits are 2, 1, 2, 1 and so on, which puts the origin well
    // inside a node at every level, so that a piece near it hangs from one short branch.
    GRID_BIAS = 0x26666,
};

/// A link at level 0 is a brick. Higher up it is a node, or a uniform brick that fills its cube.
typedef const void *grid_link;

typedef struct grid_node {
    atomic_uint references;
    grid_link children[NODE_CHILDREN];
} grid_node;

static inline bool link_is_node(grid_link link, int level) {
    return level > 0 && !brick_is_uniform(link);
}

/// `link` is above level 0.
static inline grid_link link_child(grid_link link, int child) {
    return brick_is_uniform(link) ? link : ((const grid_node *)link)->children[child];
}

static inline int32_t level_side(int level) {
    return 1 << (2 * level);
}

static inline int_box level_box(int3 origin, int level) {
    return (int_box){origin, int3_offset(origin, level_side(level) - 1)};
}

static inline int3 root_origin(void) {
    return (int3){-GRID_BIAS, -GRID_BIAS, -GRID_BIAS};
}

static inline int child_index(int3 position) {
    return position.x + NODE_SIDE * (position.y + NODE_SIDE * position.z);
}

/// Which child of a node at `level` holds a place.
static inline int3 child_position(int3 at, int level) {
    int shift = 2 * (level - 1);
    at = int3_offset(at, GRID_BIAS);
    return (int3){at.x >> shift & 3, at.y >> shift & 3, at.z >> shift & 3};
}

static inline int3 child_origin(int3 origin, int level, int child) {
    int3 position = {child & 3, child >> 2 & 3, child >> 4};
    return int3_add(origin, int3_scale(position, level_side(level - 1)));
}

/// The positions of the children that overlap `box`, which must overlap their parent.
static inline int_box children_within(int3 origin, int level, int_box box) {
    box = int_box_intersect(box, level_box(origin, level));
    return (int_box){child_position(box.min, level), child_position(box.max, level)};
}
