// A hashed grid of points, rebuilt by a counting sort, for finding those near each one.
#pragma once

#include "base/context.h"
#include "math/int3.h"

#include <glaise/actors.h>

/// A copy of a point, so that neighbours lie together in memory and do not change during a step.
typedef struct neighbour {
    glaise_vec3 position, velocity;
    int3 cell;
    uint32_t index;
} neighbour;

typedef struct neighbour_grid {
    glaise_context *context;
    size_t bytes;
    neighbour *items;
    uint32_t *slots;  ///< where each point's item is
    uint32_t *starts; ///< of each bucket's items
    uint32_t mask, stride_y, stride_z;
    double per_cell;
} neighbour_grid;

/// False if the context gave no memory.
bool neighbours_create(neighbour_grid *g, glaise_context *context, size_t capacity);

void neighbours_release(neighbour_grid *g);

/// Each point is a struct of `stride` bytes that starts with a position and a velocity.
void neighbours_sort(neighbour_grid *g, const void *points, size_t stride, size_t count,
                     double cell);

/// The others within `reach`, which is at most the cell. Those in its own cell come first.
size_t neighbours_find(const neighbour_grid *g, const neighbour *self, double reach,
                       const neighbour *found[GLAISE_MAX_NEIGHBOURS]);

/// The unit direction from `other` to `self`. Two in one place get opposite random directions.
glaise_vec3 neighbours_away(const neighbour *self, const neighbour *other, uint64_t seed,
                            double *distance);
