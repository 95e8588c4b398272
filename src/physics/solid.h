// A shape made ready for use: checked, measured in cells of any size, and in a frame of its own.
#pragma once

#include <glaise/shape.h>

typedef struct solid {
    glaise_shape_kind kind;
    glaise_vec3 center;
    glaise_vec3 axes[3]; ///< unit length; a capsule, cylinder, cone or torus stands on axes[1]
    double half_size[3]; ///< along the axes: radii, half sides, or half the length in [1]
    double radius, second_radius, rounding;
} solid;

/// Reads a caller's shape, or says what is wrong with it.
glaise_status shape_read(const glaise_shape *given, glaise_shape *shape, glaise_error *error);

/// Turned by `angle` radians about a line through `pivot`.
glaise_shape shape_turned(const glaise_shape *shape, glaise_vec3 pivot, glaise_vec3 axis,
                          double angle);

/// `shape` has passed shape_read.
solid solid_from_shape(const glaise_shape *shape, double cell);

/// A box around the solid, in cells.
glaise_bounds solid_bounds(const solid *s);

/// In square cells; for an ellipsoid, within about 1%.
double solid_area(const solid *s);

/// A cylinder or cone with its rounding taken off. Heights are along its axis.
typedef struct cone_core {
    double bottom, top, bottom_radius, top_radius;
} cone_core;

static inline cone_core solid_cone_core(const solid *s) {
    double half = s->half_size[1] - s->rounding;
    if (s->rounding == 0) {
        return (cone_core){-half, half, s->radius, s->second_radius};
    }
    double taper = (s->second_radius - s->radius) / (2 * s->half_size[1]);
    double middle = (s->radius + s->second_radius) / 2 - s->rounding * sqrt(1 + taper * taper);
    double bottom = middle - taper * half < 0 ? -middle / taper : -half;
    double top = middle + taper * half < 0 ? -middle / taper : half;
    return (cone_core){bottom, top, middle + taper * bottom, middle + taper * top};
}
