// Walking over a closed mesh. Half-edge h runs from corner h of the index array to the next corner
// of the same triangle, and its twin runs back along the same edge.
#pragma once

#include "mesh/mesh.h"

static inline uint32_t edge_next(uint32_t edge) {
    return edge % 3 == 2 ? edge - 2 : edge + 1;
}

static inline uint32_t edge_previous(uint32_t edge) {
    return edge % 3 == 0 ? edge + 2 : edge - 1;
}

static inline uint32_t edge_start(const glaise_mesh *mesh, uint32_t edge) {
    return mesh->indices[edge];
}

static inline uint32_t edge_end(const glaise_mesh *mesh, uint32_t edge) {
    return mesh->indices[edge_next(edge)];
}

/// The next half-edge, anticlockwise, that leaves the same vertex.
static inline uint32_t edge_turn(const uint32_t *twins, uint32_t edge) {
    return twins[edge_previous(edge)];
}

/// Fills in a twin for each half-edge. Refuses a mesh that is not closed, manifold and oriented.
glaise_status edges_find_twins(glaise_context *context, const glaise_mesh *mesh, uint32_t *twins,
                               glaise_error *error);
