// Distances to the surface from beyond the band, for a region of the clay. Lengths are in cells.
#pragma once

#include "clay/surface/far_tree.h"

typedef struct far_sample {
    float distance;
    glaise_vec3 gradient; ///< zero where the distance is clamped
} far_sample;

/// A recent result at a brick's node. Neighbouring bricks share 26 of their 27 nodes.
typedef struct far_memo {
    atomic_bool busy;
    uint64_t key;
    far_sample sample;
} far_memo;

typedef struct far_field {
    const grid *grid; ///< must not change while the field is read
    far_tree surface;
    far_memo *memos;
    size_t memo_count; ///< a power of two
    /// The signed distances that far_field_distances must get right. Others only stay beyond them.
    /// Change them only before the first call.
    float low, high;
    /// A brick is interpolated unless the gradient kinks in it by more than this, in radians. The
    /// error, in cells, is at most about half of it.
    float kink;
} far_field;

/// Prepares for the bricks of `box`, and for distances up to `reach` on both sides. Release it even
/// on failure. False if memory ran out.
bool far_field_create(far_field *field, const grid *g, int_box box, double reach);

void far_field_release(far_field *field);

/// The signed distance from a point, clamped to `limit`.
double far_field_at(const far_field *field, glaise_vec3 point, double limit);

/// No cell of the brick is nearer to the surface than this.
double far_field_gap(const far_field *field, int3 at);

/// Moves a cell to the nearest part of the surface, if there is any, and gives its distance.
double far_field_foot(const far_field *field, int3 *cell);

/// Signed distances for a brick's cells.
KERNEL_DECLARE(void, far_field_distances, const far_field *field, int3 at,
               float distances[BRICK_CELLS]);

/// `limit` is negative for a point inside the clay. `leaf` starts at 0, and speeds up the next
/// search if that is nearby.
KERNEL_DECLARE(far_sample, far_field_search, const far_field *field, glaise_vec3 point, float limit,
               uint32_t *leaf);

/// The same, for a point on either side.
far_sample far_field_sample(const far_field *field, glaise_vec3 point, double limit,
                            uint32_t *leaf);
