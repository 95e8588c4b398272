// A triangle_tree with its levels merged, so that eight boxes can be tested at once.
#pragma once

#include "mesh/triangle_tree.h"

enum { WIDE_CHILDREN = 8 };

#define WIDE_TRIANGLE 0x80000000U

/// An unused child has a negative size.
typedef struct wide_node {
    float center[3][WIDE_CHILDREN], half_size[3][WIDE_CHILDREN];
    uint32_t child[WIDE_CHILDREN]; ///< a node, or WIDE_TRIANGLE plus a triangle
} wide_node;

/// Zero-initialise one, and free its `items`. The first node has one child: the whole mesh.
typedef ARRAY(wide_node) wide_tree;

/// False if memory ran out.
bool wide_tree_build(wide_tree *wide, const triangle_tree *tree);
