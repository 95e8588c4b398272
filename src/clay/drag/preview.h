// Showing a drag before it is committed: the patches of the snapshot, moved by the warp.
#pragma once

#include "clay/drag/warp.h"
#include "clay/surface/patches.h"

enum { GROUP_VERTICES = 8 };

/// Vertices that one piece of the warp moves.
typedef struct vertex_group {
    int piece, count;
    uint16_t vertices[GROUP_VERTICES];
    float within[3][GROUP_VERTICES]; ///< u, v and w
    float normals[3][GROUP_VERTICES];
} vertex_group;

typedef struct bound_patch {
    glaise_patch patch; ///< its arrays follow the groups
    bool stale;         ///< its arrays have changed since it was last given out
    bool displaced;     ///< they are not those of the snapshot
    size_t group_count;
    vertex_group groups[];
} bound_patch;

/// Zero-initialise one.
typedef struct preview {
    bool handed_over; ///< the patches stay at rest and get anchors, for a shader to move them
    uint64_t layout, version; ///< of the warp; 0 if there is none
    brick_map index_at;
    ARRAY(int3) places;
    ARRAY(bound_patch *) patches;    ///< for each place; NULL where there is no surface
    ARRAY(glaise_warp_piece) pieces; ///< if it is handed over
} preview;

typedef ARRAY(glaise_patch) patch_list;

/// Takes over the set's patches that the warp may move, in place of any that it has for those
/// bricks. False if memory ran out.
bool preview_bind(preview *p, const warp *w, const patch_set *set, const grid *g, double cell);

/// Moves the patches, and appends those that changed. False if memory ran out.
bool preview_update(preview *p, const warp *w, glaise_context *context, double cell,
                    patch_list *changed);

/// Leaves it empty.
void preview_release(preview *p);

KERNEL_DECLARE(void, preview_move, const warp *w, float cell, bound_patch *bound);
