// A convex form: a core, known by its farthest point in each direction, grown by a radius.
#pragma once

#include <glaise/collide.h>
#include <glaise/geometry.h>
#include <glaise/matrix.h>

/// A pose whose rotation is a matrix.
typedef struct placing {
    glaise_mat3 axes;
    glaise_vec3 origin;
} placing;

static inline placing placing_from_pose(glaise_pose pose) {
    return (placing){glaise_mat3_from_quat(glaise_quat_normalize(pose.rotation)), pose.position};
}

static inline glaise_vec3 placing_apply(const placing *p, glaise_vec3 point) {
    return glaise_vec3_add(p->origin, glaise_mat3_apply(p->axes, point));
}

/// `p` as seen from `frame`.
static inline placing placing_within(const placing *p, const placing *frame) {
    return (placing){
        glaise_mat3_transposed_times(frame->axes, p->axes),
        glaise_mat3_apply_transposed(frame->axes, glaise_vec3_sub(p->origin, frame->origin))};
}

static inline glaise_vec3 reversed(glaise_vec3 v) {
    return glaise_vec3_scale(v, -1);
}

typedef enum core_kind { CORE_POINTS, CORE_BOX, CORE_ELLIPSOID, CORE_CONE, CORE_HULL } core_kind;

typedef struct convex {
    core_kind kind;
    int count;             ///< of the points: a sphere's one, a capsule's two or a triangle's three
    glaise_vec3 points[3]; ///< already placed. A cone's two rims are (radius, height, 0), unplaced
    placing at;            ///< of every other kind of core
    glaise_vec3 half_size;
    const glaise_mesh *hull;
    glaise_vec3 center; ///< placed, and within the core
    double reach;       ///< of the core, from `center`
    double radius;
} convex;

convex convex_from_points(const glaise_vec3 *points, int count, double radius);

convex convex_placed(const convex *c, const placing *by);

/// The core's farthest point along a direction of any length.
glaise_vec3 convex_support(const convex *c, glaise_vec3 direction);

/// Of the core alone.
glaise_bounds convex_core_bounds(const convex *c);

enum { FACE_POINTS = 32 };

/// A point, an edge, or a convex polygon that runs anticlockwise about its normal.
typedef struct face {
    int count;
    glaise_vec3 normal;
    glaise_vec3 points[2 * FACE_POINTS]; ///< with room for what clipping adds
} face;

/// The part of the core that best faces a unit direction.
void convex_face(const convex *c, glaise_vec3 direction, face *f);

/// The nearest or the deepest points of two forms.
glaise_contact convex_nearest(const convex *a, const convex *b);

/// A point of the cores' difference, a - b, and the point of `a` that it comes from.
typedef struct difference_point {
    glaise_vec3 at, on_a;
} difference_point;

static inline difference_point difference_support(const convex *a, const convex *b,
                                                  glaise_vec3 direction) {
    glaise_vec3 on_a = convex_support(a, direction);
    return (difference_point){glaise_vec3_sub(on_a, convex_support(b, reversed(direction))), on_a};
}

/// For cores that overlap or touch. Leaves out the radii, and `on_b`.
glaise_contact convex_core_depth(const convex *a, const convex *b);

/// Whether two triangles in one plane overlap or touch, and some segment of what they share.
bool convex_flat_overlap(const convex *a, const convex *b, glaise_vec3 normal,
                         glaise_vec3 shared[2]);
