/// Planes, lines, segments, triangles and convex polygons.
///
/// A call that returns false leaves its results as they were. It does so for numbers that are not
/// finite too.
#ifndef GLAISE_GEOMETRY_H
#define GLAISE_GEOMETRY_H

#include <glaise/vector.h>

typedef struct glaise_plane {
    glaise_vec3 point;
    glaise_vec3 normal; ///< of any length but 0. It points to the plane's front
} glaise_plane;

/// The points `origin + t direction`. A ray is the half with t of 0 or more.
typedef struct glaise_line {
    glaise_vec3 origin, direction;
} glaise_line;

/// `a` at t = 0 and `b` at t = 1. They may be the same point.
typedef struct glaise_segment {
    glaise_vec3 a, b;
} glaise_segment;

/// These three give a unit normal, or false if it is zero, the vectors are parallel or the points
/// are in line. Seen from the front, `u` turns anticlockwise to `v`, and so do `a`, `b` and `c`.
GLAISE_API bool glaise_plane_from_normal(glaise_vec3 point, glaise_vec3 normal,
                                         glaise_plane *plane);
GLAISE_API bool glaise_plane_from_vectors(glaise_vec3 point, glaise_vec3 u, glaise_vec3 v,
                                          glaise_plane *plane);
GLAISE_API bool glaise_plane_from_points(glaise_vec3 a, glaise_vec3 b, glaise_vec3 c,
                                         glaise_plane *plane);

/// The d of `normal . x + d = 0`.
static inline double glaise_plane_offset(glaise_plane plane) {
    return -glaise_vec3_dot(plane.normal, plane.point);
}

/// The distance in front of the plane; negative behind it.
static inline double glaise_plane_height(glaise_plane plane, glaise_vec3 point) {
    return glaise_vec3_dot(glaise_vec3_normalize(plane.normal),
                           glaise_vec3_sub(point, plane.point));
}

/// The nearest point of the plane.
static inline glaise_vec3 glaise_plane_project(glaise_plane plane, glaise_vec3 point) {
    return glaise_vec3_sub(point,
                           glaise_vec3_project(glaise_vec3_sub(point, plane.point), plane.normal));
}

/// Where a line meets a plane. False if they are parallel.
GLAISE_API bool glaise_plane_meet_line(glaise_plane plane, glaise_line line, double *t);

/// Where a segment first touches a plane, so 0 if it lies in it. False if it stays on one side.
GLAISE_API bool glaise_plane_meet_segment(glaise_plane plane, glaise_segment segment, double *t);

static inline glaise_vec3 glaise_line_at(glaise_line line, double t) {
    return glaise_vec3_add_scaled(line.origin, line.direction, t);
}

/// The t of the nearest point. 0 if the direction is zero.
static inline double glaise_line_nearest(glaise_line line, glaise_vec3 point) {
    double squared = glaise_vec3_norm_squared(line.direction);
    return squared > 0
               ? glaise_vec3_dot(glaise_vec3_sub(point, line.origin), line.direction) / squared
               : 0;
}

static inline glaise_vec3 glaise_segment_at(glaise_segment segment, double t) {
    return glaise_vec3_lerp(segment.a, segment.b, t);
}

/// The t of the nearest point, from 0 to 1.
static inline double glaise_segment_nearest(glaise_segment segment, glaise_vec3 point) {
    glaise_line line = {segment.a, glaise_vec3_sub(segment.b, segment.a)};
    double t = glaise_line_nearest(line, point);
    return t > 0 ? (t < 1 ? t : 1) : 0;
}

/// The distance between two segments, and the t of the nearest point on each. Where parallel
/// segments have many such pairs, it gives one of them.
GLAISE_API double glaise_segments_nearest(glaise_segment first, glaise_segment second,
                                          double *t_first, double *t_second);

/// The coordinates of `p` in another basis: `p = x u + y v`. False if `u` and `v` are parallel.
GLAISE_API bool glaise_vec2_to_basis(glaise_vec2 p, glaise_vec2 u, glaise_vec2 v,
                                     glaise_vec2 *coordinates);

static inline glaise_vec2 glaise_vec2_from_basis(glaise_vec2 coordinates, glaise_vec2 u,
                                                 glaise_vec2 v) {
    glaise_vec2 p = {coordinates.x * u.x + coordinates.y * v.x,
                     coordinates.x * u.y + coordinates.y * v.y};
    return p;
}

typedef struct glaise_segment2 {
    glaise_vec2 a, b;
} glaise_segment2;

/// Where two flat segments meet, ends included, as the t of each. Where they overlap along a line,
/// it gives the shared point that comes first on `first`.
GLAISE_API bool glaise_segments2_meet(glaise_segment2 first, glaise_segment2 second,
                                      double *t_first, double *t_second);

/// A point of a triangle: its first corner, plus `u` of the way to the second and `v` to the third.
typedef struct glaise_triangle_point {
    double u, v;
} glaise_triangle_point;

/// Mixes the corners, or any values held at them. Exact where the three are the same.
static inline glaise_vec3 glaise_triangle_at(const glaise_vec3 values[3],
                                             glaise_triangle_point at) {
    return glaise_vec3_add_scaled(glaise_vec3_lerp(values[0], values[1], at.u),
                                  glaise_vec3_sub(values[2], values[0]), at.v);
}

/// The triangle may have no area.
GLAISE_API glaise_triangle_point glaise_triangle_nearest(const glaise_vec3 corners[3],
                                                         glaise_vec3 point);

/// Where a ray meets a triangle from either side, edges included. No ray slips between two
/// triangles that share an edge. One that lies in the triangle's plane misses. `at` may be NULL.
GLAISE_API bool glaise_ray_triangle(glaise_line ray, const glaise_vec3 corners[3], double *t,
                                    glaise_triangle_point *at);

/// The same for a flat, convex polygon, whose corners go round in either direction.
GLAISE_API bool glaise_ray_polygon(glaise_line ray, const glaise_vec3 *corners, size_t count,
                                   double *t);

#endif
