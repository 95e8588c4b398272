// A piece's patches in one vertex buffer and one index buffer. An update is appended in one upload,
// and leaves gaps where the old patches were. What lies between two gaps is drawn as one run, and
// all the runs in one call. When a buffer is full, the graphics card closes the gaps itself.
#pragma once

#include "base/array.h"
#include "clay/brick_map.h"
#include "view/vertex.h"
#include "view/view.h"

#include <epoxy/gl.h>

typedef struct pool_range {
    uint32_t first_vertex, vertex_count;
    uint32_t first_index, index_count;
    int32_t base; ///< added to the stored indices: how far the vertices have moved since
} pool_range;

typedef struct pool_slot {
    uint64_t key;
    pool_range range; ///< has no indices once it is replaced
    glaise_bounds bounds;
    normal_cone normals;
} pool_slot;

/// One vertex in so many is scattered. It is prime, so as not to fall in step with a brick's rows.
enum { POOL_SCATTER = 11 };

/// Zero-initialise one.
typedef struct patch_pool {
    GLuint vertices, indices;
    GLuint every_vertex, some_vertices; ///< vertex arrays
    size_t vertex_end, vertex_capacity;
    size_t index_end, index_capacity;
    ARRAY(pool_slot) slots; ///< in the buffers' order
    brick_map slot_at;
    ARRAY(pool_range) runs;
    glaise_bounds bounds; ///< at rest
    double edge;          ///< a triangle's usual side

    GLuint warp_buffer, warp_texture;
    bool warped;
    glaise_bounds warp_bounds; ///< around what moves

    uint64_t version; ///< counts the changes
} patch_pool;

/// On failure the changed bricks may be missing.
glaise_status pool_update(patch_pool *pool, const glaise_patch *patches, size_t count,
                          view_counts *counts, glaise_error *error);

glaise_status pool_warp(patch_pool *pool, const glaise_warp_piece *warp, size_t count,
                        view_counts *counts, glaise_error *error);

/// Leaves it empty.
void pool_release(patch_pool *pool);

/// Draws the triangles, or else scattered vertices as points: enough of them for a soft shadow.
void pool_draw(const patch_pool *pool, bool scattered, view_counts *counts);

/// Draws the triangles of just those bricks that an eye may see. `to_eye` is from the pool's frame,
/// and the slopes are those of the viewport's right and top edges.
void pool_draw_seen(const patch_pool *pool, glaise_pose to_eye, double slope_x, double slope_y,
                    view_counts *counts);

/// The side of a square point that leaves no holes among the scattered vertices.
double pool_point_side(const patch_pool *pool);
