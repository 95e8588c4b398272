// The sum of squared distances to a set of planes (Garland and Heckbert, "Surface simplification
// using quadric error metrics", 1997).
#pragma once

#include <glaise/math.h>

typedef struct symmetric {
    double xx, xy, xz, yy, yz, zz;
} symmetric;

/// The error at an offset `v` from the quadric's origin is v.Av + 2 b.v + c. Each vertex is the
/// origin of its own, so that no precision is lost far from the middle of the mesh.
typedef struct quadric {
    symmetric a;
    glaise_vec3 b;
    double c;
} quadric;

static inline glaise_vec3 symmetric_apply(const symmetric *m, glaise_vec3 v) {
    return (glaise_vec3){m->xx * v.x + m->xy * v.y + m->xz * v.z,
                         m->xy * v.x + m->yy * v.y + m->yz * v.z,
                         m->xz * v.x + m->yz * v.y + m->zz * v.z};
}

/// Solves Ax = v for a positive definite A, by LDL' factors, which stay accurate on flat ground
/// where A is all but singular.
static inline glaise_vec3 symmetric_solve(const symmetric *m, glaise_vec3 v) {
    double yx = m->xy / m->xx, zx = m->xz / m->xx;
    double second = m->yy - yx * m->xy;
    double shear = m->yz - yx * m->xz;
    double zy = shear / second;
    double third = m->zz - zx * m->xz - zy * shear;
    double forward = v.y - yx * v.x;
    double z = (v.z - zx * v.x - zy * forward) / third;
    double y = forward / second - zy * z;
    return (glaise_vec3){v.x / m->xx - yx * y - zx * z, y, z};
}

/// Adds a plane through the origin, and `pull` times the squared distance to the origin.
static inline void quadric_add_plane(quadric *q, glaise_vec3 normal, double weight, double pull) {
    glaise_vec3 n = glaise_vec3_scale(normal, weight);
    q->a.xx += n.x * normal.x + pull;
    q->a.xy += n.x * normal.y;
    q->a.xz += n.x * normal.z;
    q->a.yy += n.y * normal.y + pull;
    q->a.yz += n.y * normal.z;
    q->a.zz += n.z * normal.z + pull;
}

static inline double quadric_error(const quadric *q, glaise_vec3 v) {
    return glaise_vec3_dot(v, symmetric_apply(&q->a, v)) + 2 * glaise_vec3_dot(q->b, v) + q->c;
}

/// The same error, about an origin that is `offset` from the present one.
static inline quadric quadric_moved(const quadric *q, glaise_vec3 offset) {
    return (quadric){q->a, glaise_vec3_add(q->b, symmetric_apply(&q->a, offset)),
                     quadric_error(q, offset)};
}

static inline quadric quadric_sum(const quadric *p, const quadric *q) {
    return (quadric){{p->a.xx + q->a.xx, p->a.xy + q->a.xy, p->a.xz + q->a.xz, p->a.yy + q->a.yy,
                      p->a.yz + q->a.yz, p->a.zz + q->a.zz},
                     glaise_vec3_add(p->b, q->b),
                     p->c + q->c};
}

static inline glaise_vec3 quadric_minimum(const quadric *q) {
    return symmetric_solve(&q->a, glaise_vec3_scale(q->b, -1));
}

/// The minimum on the plane where normal.v = level.
static inline glaise_vec3 quadric_minimum_on(const quadric *q, glaise_vec3 normal, double level) {
    glaise_vec3 best = quadric_minimum(q);
    glaise_vec3 easiest = symmetric_solve(&q->a, normal);
    double steps = (level - glaise_vec3_dot(normal, best)) / glaise_vec3_dot(normal, easiest);
    return glaise_vec3_add(best, glaise_vec3_scale(easiest, steps));
}
