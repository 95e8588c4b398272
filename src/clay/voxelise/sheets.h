// Proving in linear time that the faces in a box do not cut each other.
#pragma once

#include "clay/voxelise/skin.h"

typedef struct nearby_face {
    triangle triangle;
    glaise_bounds bounds;
    glaise_vec3 normal;
    const face *face;
} nearby_face;

/// Zero-initialise one.
typedef struct neighbourhood {
    ARRAY(nearby_face) faces;
    ARRAY(struct seen_point) seen;
    ARRAY(uint32_t) sets;
} neighbourhood;

/// Makes room for this many faces. False if memory ran out.
bool neighbourhood_reserve(neighbourhood *n, size_t count);

void neighbourhood_release(neighbourhood *n);

/// `members` picks some of the faces. False proves nothing.
bool cannot_cut_each_other(neighbourhood *n, const uint32_t *members, size_t count);
