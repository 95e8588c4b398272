// A mesh in the middle of being simplified.
#pragma once

#include "base/context.h"
#include "mesh/simplify/half_edges.h"
#include "mesh/simplify/quadric.h"

#include <string.h>

/// A cost on a logarithmic scale, which a counting sort can order.
typedef uint16_t edge_rank;

enum { RANK_FRACTION_BITS = 3, RANKS_PER_DOUBLING = 1 << RANK_FRACTION_BITS };
/// Past every cost. The edge cannot collapse until something near it changes.
enum { RANK_REFUSED = 2047 * RANKS_PER_DOUBLING };

static inline edge_rank rank_of(double cost) {
    if (!isfinite(cost)) {
        return RANK_REFUSED;
    }
    uint64_t bits;
    memcpy(&bits, &cost, sizeof bits);
    return cost > 0 ? (edge_rank)(bits >> (52 - RANK_FRACTION_BITS)) : 0;
}

/// The last rounds in which things happened to a vertex.
typedef struct vertex_marks {
    uint32_t moved;
    uint32_t neighbour_moved;
} vertex_marks;

typedef struct simplifier {
    glaise_mesh *mesh; ///< a copy. Removed triangles stay in it until they are swept out
    size_t live_triangles;
    uint32_t round;
    uint32_t *twins;  ///< per half-edge; EDGE_REMOVED throughout a removed triangle
    edge_rank *ranks; ///< per half-edge; RANK_REFUSED on the one that runs to the lower vertex
    quadric *quadrics;
    vertex_marks *marks;
    uint32_t *places; ///< a hash table of vertices by position, counted from 1
    size_t place_count;
} simplifier;

#define EDGE_REMOVED UINT32_MAX

/// The most bytes that simplifying this mesh takes.
memory_need simplifier_memory(void);

/// Free the simplifier even if this fails.
glaise_status simplifier_start(simplifier *s, glaise_context *context, const glaise_mesh *mesh,
                               glaise_error *error);
void simplifier_free(simplifier *s);

/// Whether a vertex other than `a` and `b` is at this position.
bool simplifier_place_taken(const simplifier *s, const float position[3], uint32_t a, uint32_t b);

/// Notes a vertex's new position.
void simplifier_take_place(simplifier *s, uint32_t vertex);

/// Closes the gaps that removed triangles left. `scratch` has room for a number per triangle.
void simplifier_sweep(simplifier *s, uint32_t *scratch);

/// The rank of an edge if its vertex could go anywhere, which its true rank is never below.
edge_rank collapse_estimate(const simplifier *s, uint32_t edge);

/// Collapses an edge if that is allowed and ranks at most `limit`. Else corrects the edge's rank.
void collapse_try(simplifier *s, uint32_t edge, edge_rank limit);

/// The live triangles and their vertices as a new mesh, after a sweep. NULL if memory ran out.
glaise_mesh *simplifier_result(const simplifier *s, bool with_normals, uint32_t *scratch);
