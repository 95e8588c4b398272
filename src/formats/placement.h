// Where a file puts one copy of an object: any move, turn, scale, shear or mirror.
#pragma once

#include <glaise/matrix.h>

enum {
    MAX_NESTING = 1000, ///< of objects within objects: far past a skeleton, and safe for the stack
    MAX_PLACEMENTS = 4000000, ///< of objects in one file: far past any real scene
};

#define TOO_MANY_PLACEMENTS "it places more than the limit of %d objects: export a simpler model"

typedef struct placement {
    glaise_mat3 axes; ///< where the object's axes point
    glaise_vec3 origin;
} placement;

static inline placement placement_scaling(double factor) {
    return (placement){glaise_mat3_scale(glaise_mat3_identity(), factor), {0, 0, 0}};
}

static inline glaise_vec3 placement_apply(const placement *p, glaise_vec3 point) {
    return glaise_vec3_add(glaise_mat3_apply(p->axes, point), p->origin);
}

static inline placement placement_within(const placement *outer, const placement *inner) {
    return (placement){glaise_mat3_multiply(outer->axes, inner->axes),
                       placement_apply(outer, inner->origin)};
}

/// A mirrored copy must run its faces backwards, or it would be inside out.
static inline bool placement_mirrors(const placement *p) {
    return glaise_mat3_determinant(p->axes) < 0;
}
