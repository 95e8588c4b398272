// Every side of every face, sorted so that those on one edge stand together.
#pragma once

#include "clay/voxelise/skin.h"

typedef struct half_edge {
    uint32_t low, high; ///< the edge's points
    uint32_t apex;      ///< the face's third point
    uint32_t face : 31;
    uint32_t rising : 1; ///< the face runs from `low` to `high`
} half_edge;

/// Zero-initialise one, and free its `items`.
typedef struct edge_list {
    half_edge *items; ///< by low, high, apex and face
    size_t count;
} edge_list;

/// Replaces the list. False if memory ran out.
bool edges_list(edge_list *edges, const skin *s);

/// How many half-edges from `first` on lie on its edge.
static inline size_t edges_run(const edge_list *edges, size_t first) {
    const half_edge *e = edges->items;
    size_t end = first + 1;
    while (end < edges->count && e[end].low == e[first].low && e[end].high == e[first].high) {
        end++;
    }
    return end - first;
}
