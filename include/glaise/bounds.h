/// Volumes that hold a set of points. Each call refuses an empty set, and a coordinate that is not
/// finite or is beyond 1e12. Only the hull needs the points to span three dimensions.
#ifndef GLAISE_BOUNDS_H
#define GLAISE_BOUNDS_H

#include <glaise/mesh.h>

typedef struct glaise_ball {
    glaise_vec3 center;
    double radius;
} glaise_ball;

/// An oriented box.
typedef struct glaise_obb {
    glaise_pose pose; ///< of its centre
    glaise_vec3 half_size;
} glaise_obb;

/// The space between k / 2 pairs of planes. A 6-DOP has the axes, a 14-DOP also the cube's four
/// corners, an 18-DOP the axes and its six edges, and a 26-DOP all of them.
typedef struct glaise_dop {
    int k;
    double min[13], max[13]; ///< along each glaise_dop_direction
} glaise_dop;

/// Starts from the farthest pair of extreme points, and grows to take in the rest (Ritter). It is
/// not the smallest sphere.
GLAISE_API glaise_status glaise_bounding_ball(const glaise_vec3 *points, size_t count,
                                              glaise_ball *ball, glaise_error *error);

GLAISE_API glaise_status glaise_bounding_box(const glaise_vec3 *points, size_t count,
                                             glaise_bounds *box, glaise_error *error);

/// Starts from the principal axes, and turns while that shrinks the box. Its surface is never
/// larger than that of the axis-aligned box.
GLAISE_API glaise_status glaise_bounding_obb(const glaise_vec3 *points, size_t count,
                                             glaise_obb *box, glaise_error *error);

/// `k` is 6, 14, 18 or 26.
GLAISE_API glaise_status glaise_bounding_dop(const glaise_vec3 *points, size_t count, int k,
                                             glaise_dop *dop, glaise_error *error);

/// Its components are -1, 0 or 1. Zero unless `index` is from 0 to k / 2 - 1.
GLAISE_API glaise_vec3 glaise_dop_direction(int k, int index);

/// A closed mesh of the points that are corners, rounded to floats. Points that lie in one plane,
/// on a line or at one place are refused, with a message that says which.
GLAISE_API glaise_status glaise_convex_hull(const glaise_vec3 *points, size_t count,
                                            glaise_mesh **hull, glaise_error *error);

/// Volumes that touch overlap, and those with a NaN do not.
GLAISE_API bool glaise_balls_overlap(glaise_ball a, glaise_ball b);
GLAISE_API bool glaise_boxes_overlap(glaise_bounds a, glaise_bounds b);
GLAISE_API bool glaise_obbs_overlap(glaise_obb a, glaise_obb b);

/// False only if one of the directions that both have parts them.
GLAISE_API bool glaise_dops_overlap(const glaise_dop *a, const glaise_dop *b);

#endif
