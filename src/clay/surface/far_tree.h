// The surface as its vertices, in a tree of cylinders with eight children to a node. A cylinder
// fits a piece of surface far more closely than a box, so a search from afar opens few of them.
#pragma once

#include "base/array.h"
#include "clay/grid.h"

enum { FAR_CHILDREN = 8 };

/// In cells. A leaf's cylinders have no size: they are vertices, with their normals as axes.
typedef struct far_node {
    float center[3][FAR_CHILDREN], axis[3][FAR_CHILDREN];
    float radius[FAR_CHILDREN], half_height[FAR_CHILDREN];
    uint32_t child[FAR_CHILDREN];
} far_node;

/// Zero-initialise one.
typedef struct far_tree {
    ARRAY(far_node) nodes; ///< the leaves first, and the root last
    size_t leaf_count;
} far_tree;

/// The most memory that a tree takes for each square cell of surface.
enum { FAR_TREE_BYTES = 96 };

/// Takes in the surface within a box of bricks. Free `nodes.items` even on failure. False if memory
/// ran out.
bool far_tree_build(far_tree *tree, const grid *g, int_box box);
