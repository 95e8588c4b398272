/// The clay's surface: as one mesh, as patches that follow its changes, and by rays and distances.
#ifndef GLAISE_SURFACE_H
#define GLAISE_SURFACE_H

#include <glaise/clay.h>
#include <glaise/mesh.h>

/// The whole surface, with normals, and with colours if the clay has any. It is closed, manifold
/// and oriented, and no two vertices share a position. Empty clay gives a mesh with no triangles.
GLAISE_API glaise_status glaise_clay_mesh(const glaise_clay *clay, const glaise_monitor *monitor,
                                          glaise_mesh **mesh, glaise_error *error);

/// The surface within one brick of 8 x 8 x 8 cells. Neighbours repeat their common vertices
/// exactly.
typedef struct glaise_patch {
    uint64_t key; ///< names the brick: a patch replaces any earlier one with its key
    size_t vertex_count;
    size_t triangle_count; ///< 0 when the surface has left the brick
    const float *positions;
    const float *normals;
    const uint32_t *indices;
    const float *colours; ///< sRGB from 0 to 1; NULL means plain clay
    const float *marks;   ///< wetness and frozen, as in glaise_material; NULL means neither
    /// Only from a mesher that hands over warps, and NULL where no drag can reach. Four floats for
    /// each vertex: u, v and w, and the index of its warp piece, or -1 if it stays where it is.
    const float *anchors;
} glaise_patch;

/// A part of the map that bends the clay during a drag. While it moves, a vertex anchored to it
/// lies at the sum of `terms[i + 3 j + 9 k]` times u^i v^j w^k. Its normal is carried by the
/// cofactors of that sum's derivative. The layout suits a buffer texture of four-float texels.
typedef struct glaise_warp_piece {
    float terms[27][4]; ///< x, y and z; then, in the first term, 1 if it moves and 0 if not
} glaise_warp_piece;

/// Keeps a display up to date by meshing only the bricks that changed.
typedef struct glaise_mesher glaise_mesher;

GLAISE_API glaise_status glaise_mesher_create(glaise_mesher **mesher, glaise_error *error);

/// Destroy it before the context of the clay that it last saw.
GLAISE_API void glaise_mesher_destroy(glaise_mesher *mesher);

/// Gives the patches that changed since the last update, or all of them the first time. They stay
/// valid until the next update. Cost follows what changed, by any means, undo included.
GLAISE_API glaise_status glaise_mesher_update(glaise_mesher *mesher, const glaise_clay *clay,
                                              const glaise_patch **patches, size_t *patch_count,
                                              glaise_error *error);

/// For a display that bends the clay in a shader. During a grab or a push, updates then give the
/// patches once, at rest and with anchors, and each move changes only the warp. Off by default.
GLAISE_API void glaise_mesher_hand_over_warps(glaise_mesher *mesher, bool on);

/// The warp as of the last update, valid until the next. It has no pieces unless warps are handed
/// over and a drag is under way.
GLAISE_API const glaise_warp_piece *glaise_mesher_warp(const glaise_mesher *mesher, size_t *count);

typedef struct glaise_hit {
    glaise_vec3 point;  ///< on the surface
    glaise_vec3 normal; ///< unit length, pointing out of the clay
    double distance;    ///< from the query's point to `point`
} glaise_hit;

/// Finds where a ray first crosses the surface, from outside or inside. `direction` may have any
/// length. Returns false for a miss, a zero direction, or a number that is not finite.
GLAISE_API bool glaise_clay_pick(const glaise_clay *clay, glaise_vec3 origin, glaise_vec3 direction,
                                 glaise_hit *hit);

/// Finds the nearest point of the surface, from any distance. `hit->distance` is negative inside
/// the clay. Returns false for empty clay, or a point that is not finite.
GLAISE_API bool glaise_clay_nearest(const glaise_clay *clay, glaise_vec3 point, glaise_hit *hit);

#endif
