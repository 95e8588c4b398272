// What a bone feels of the relief. None of this allocates. Lengths are in millimetres, and forces
// in newtons.
#pragma once

#include "hand/skeleton.h"
#include "hand/touch/relief.h"

enum { MOST_NEARBY = 768 }; ///< twice what a buried bone of the palm has

/// The fine dots that were within a margin of a bone.
typedef struct nearby {
    glaise_vec3 ends[2]; ///< the bone's, at the time
    bool valid;
    int count;
    const dots *groups[MOST_NEARBY];
} nearby;

/// `root` may be NULL, here and below.
KERNEL_DECLARE(void, feel_nearby, const relief_node *root, const bone *b, double margin,
               nearby *found);

/// How hard a dot that is `depth` inside a bone pushes, for each unit of its area: the lesser of
/// `stiffness * depth`, which is the flesh giving way, and `yield + drag * depth`, the clay.
typedef struct pad_law {
    float stiffness, yield, drag;
} pad_law;

/// A symmetric matrix: xx, yy, zz, xy, xz, yz.
typedef double symmetric[6];

/// Sums over the dots, in which t runs from 0 to 1 along the bone.
typedef struct bone_load {
    bool any;
    double energy;
    glaise_vec3 forces[2];  ///< times 1 and t
    symmetric stiffness[3]; ///< times 1, t and t squared
} bone_load;

KERNEL_DECLARE(void, feel_load, const nearby *near, const bone *b, pad_law law, bone_load *load);

typedef struct nearest_dot {
    double gap; ///< from the bone's skin; negative inside it, and infinite if there is none
    glaise_vec3 point;
    glaise_vec3 normal; ///< towards the bone, averaged over the dots that are nearly as close
} nearest_dot;

KERNEL_DECLARE(nearest_dot, feel_nearest, const nearby *near, const bone *b);

/// The surface, blurred over `reach`: 1 at `touching` from a flat face.
typedef struct widened {
    double density;
    glaise_vec3 gradient;
    /// The way out of the blurred solid: the mean of the normals. It is shorter than 1 where they
    /// disagree, as in a hole.
    glaise_vec3 outward;
} widened;

KERNEL_DECLARE(widened, feel_widened, const relief_node *root, glaise_vec3 point, double reach,
               double touching);
