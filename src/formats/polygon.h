// Cutting a face, which may be concave, into triangles that stay within it.
#pragma once

#include "base/array.h"
#include "mesh/mesh.h"

/// The work grows with the square of the corners: this many take about half a second.
#define MAX_CONCAVE_CORNERS 20000

typedef struct polygon_corner {
    double u, v; ///< in the face's plane, where it runs anticlockwise
    uint32_t vertex, previous, next;
    bool is_reflex;
} polygon_corner;

/// Scratch memory. Zero-initialise one, and free its `items`.
typedef ARRAY(polygon_corner) polygon_cutter;

/// Rewrites the fan of `corner_count - 2` triangles that starts at `first_triangle`.
glaise_status polygon_cut(polygon_cutter *cutter, glaise_mesh *mesh, size_t first_triangle,
                          uint32_t corner_count, glaise_error *error);
