/// An object's frame, with scale. glaise_pose, in math.h, is the same without.
#ifndef GLAISE_TRANSFORM_H
#define GLAISE_TRANSFORM_H

#include <glaise/matrix.h>

/// Scales along the object's own axes, then rotates, then moves. Under uneven scale, neither the
/// inverse of one nor the product of two is of this form, so those are matrices.
typedef struct glaise_transform {
    glaise_vec3 position;
    glaise_quat rotation;
    glaise_vec3 scale; ///< a negative one mirrors
} glaise_transform;

static inline glaise_transform glaise_transform_from_pose(glaise_pose pose) {
    glaise_transform transform = {pose.position, pose.rotation, {1, 1, 1}};
    return transform;
}

/// What a vector stands for, which decides how it changes frame.
typedef enum glaise_vector_kind {
    GLAISE_AS_POINT,
    GLAISE_AS_DIRECTION, ///< a difference of points: it is scaled and rotated
    GLAISE_AS_NORMAL,    ///< stays square to its surface, and comes out unit length or zero
} glaise_vector_kind;

GLAISE_API glaise_vec3 glaise_transform_to_world(glaise_transform frame, glaise_vector_kind kind,
                                                 glaise_vec3 local);

/// Along an axis whose scale is 0, a point or a direction gets the coordinate 0.
GLAISE_API glaise_vec3 glaise_transform_to_local(glaise_transform frame, glaise_vector_kind kind,
                                                 glaise_vec3 world);

/// From one object's frame to another's.
GLAISE_API glaise_vec3 glaise_transform_between(glaise_transform from, glaise_transform to,
                                                glaise_vector_kind kind, glaise_vec3 v);

/// Local to world.
GLAISE_API glaise_mat4 glaise_transform_to_mat4(glaise_transform frame);

/// World to local. Returns false, and leaves `inverse`, if a scale is 0 or a number is not finite.
GLAISE_API bool glaise_transform_inverse(glaise_transform frame, glaise_mat4 *inverse);

/// A reflection comes out as a negative scale along X. Returns false, and leaves `frame`, if the
/// matrix is singular, has perspective, or shears by more than a millionth.
GLAISE_API bool glaise_transform_from_mat4(glaise_mat4 m, glaise_transform *frame);

#endif
