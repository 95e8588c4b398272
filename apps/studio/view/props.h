// The meshes that are not clay: the hands and the wheel's head.
#pragma once

#include "view/patch_pool.h"

/// Zero-initialise one.
typedef struct hand_prop {
    patch_pool pool;
    const glaise_skin *skin;
    glaise_hand_pose pose;
} hand_prop;

/// Poses the skin, unless it already has that pose. The mesh is in the room's frame.
glaise_status hand_prop_update(hand_prop *prop, const view_hand *hand, view_counts *counts,
                               glaise_error *error);

/// Zero-initialise one.
typedef struct head_prop {
    patch_pool pool;
    double radius;
} head_prop;

/// Makes a head on which clay of this radius fits, unless it has one. Its top is centred on the
/// origin, and faces up.
glaise_status head_prop_update(head_prop *prop, double clay_radius, view_counts *counts,
                               glaise_error *error);
