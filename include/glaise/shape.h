/// Simple solids, to add, to carve, and to press with.
#ifndef GLAISE_SHAPE_H
#define GLAISE_SHAPE_H

#include <glaise/math.h>

typedef enum glaise_shape_kind {
    GLAISE_SPHERE,
    GLAISE_ELLIPSOID,
    GLAISE_CAPSULE,
    GLAISE_BOX,
    GLAISE_CYLINDER,
    GLAISE_CONE,
    GLAISE_TORUS,
} glaise_shape_kind;

/// Make one with the functions below. Any shape is moved by `center` and turned by `rotation`.
typedef struct glaise_shape {
    size_t struct_size;
    glaise_shape_kind kind;
    glaise_vec3 center;
    glaise_quat rotation;  ///< about the centre
    glaise_vec3 half_size; ///< an ellipsoid's radii; half of a box's sides
    glaise_vec3 half_axis; ///< from the centre to the `to` end of a capsule, cylinder or cone
    double radius;         ///< a cone's is at its `from` end; a torus's is that of its ring
    double second_radius;  ///< a cone's `to` end; a torus's tube
    double rounding;       ///< the radius of a box's, cylinder's or cone's edges; 0 is sharp
} glaise_shape;

static inline glaise_shape glaise_sphere(glaise_vec3 center, double radius) {
    glaise_shape shape = {
        sizeof shape, GLAISE_SPHERE, center, {0, 0, 0, 1}, {0, 0, 0}, {0, 0, 0}, radius, 0, 0};
    return shape;
}

static inline glaise_shape glaise_ellipsoid(glaise_vec3 center, glaise_vec3 radii) {
    glaise_shape shape = glaise_sphere(center, 0);
    shape.kind = GLAISE_ELLIPSOID;
    shape.half_size = radii;
    return shape;
}

/// `size` is the full length of each side.
static inline glaise_shape glaise_box(glaise_vec3 center, glaise_vec3 size) {
    glaise_shape shape = glaise_ellipsoid(center, glaise_vec3_scale(size, 0.5));
    shape.kind = GLAISE_BOX;
    return shape;
}

/// `from` and `to` are the centres of the round ends.
static inline glaise_shape glaise_capsule(glaise_vec3 from, glaise_vec3 to, double radius) {
    glaise_shape shape = glaise_sphere(glaise_vec3_lerp(from, to, 0.5), radius);
    shape.kind = GLAISE_CAPSULE;
    shape.half_axis = glaise_vec3_sub(to, shape.center);
    return shape;
}

static inline glaise_shape glaise_cylinder(glaise_vec3 from, glaise_vec3 to, double radius) {
    glaise_shape shape = glaise_capsule(from, to, radius);
    shape.kind = GLAISE_CYLINDER;
    return shape;
}

/// A `to_radius` of 0 gives a point.
static inline glaise_shape glaise_cone(glaise_vec3 from, glaise_vec3 to, double from_radius,
                                       double to_radius) {
    glaise_shape shape = glaise_capsule(from, to, from_radius);
    shape.kind = GLAISE_CONE;
    shape.second_radius = to_radius;
    return shape;
}

/// The ring lies flat, around the Y axis, until it is rotated.
static inline glaise_shape glaise_torus(glaise_vec3 center, double radius, double tube_radius) {
    glaise_shape shape = glaise_sphere(center, radius);
    shape.kind = GLAISE_TORUS;
    shape.second_radius = tube_radius;
    return shape;
}

#endif
