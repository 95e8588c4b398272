// A hierarchy of boxes over a mesh's triangles, to find the nearest one. It is built along a
// Morton curve (Lauterbach and others, "Fast BVH construction on GPUs", 2009).
#pragma once

#include "base/array.h"
#include "mesh/mesh.h"
#include <glaise/geometry.h>

typedef struct tree_node {
    float min[3], max[3];
    uint32_t first; ///< a leaf's first entry; otherwise the second child. The first comes next
    uint32_t count; ///< 0 unless it is a leaf
} tree_node;

typedef struct triangle_tree {
    const glaise_mesh *mesh;
    uint64_t *entries; ///< a place on the curve in the high half, and a triangle in the low
    ARRAY(tree_node) nodes;
} triangle_tree;

enum { TREE_BYTES_PER_TRIANGLE = 2 * sizeof(uint64_t) + sizeof(tree_node) };

/// The mesh has a triangle at least. Release the tree even on failure. False if memory ran out.
bool triangle_tree_build(triangle_tree *tree, const glaise_mesh *mesh);

void triangle_tree_release(triangle_tree *tree);

typedef struct mesh_point {
    uint32_t triangle;
    glaise_triangle_point at;
} mesh_point;

/// Finds a point that is at most `slack` times as far as the nearest. `guess` is any triangle; one
/// nearby saves time.
mesh_point triangle_tree_nearest(const triangle_tree *tree, glaise_vec3 point, uint32_t guess,
                                 double slack);
