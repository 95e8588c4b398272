// The skin's form: a right hand of the usual size in one pose, as a signed distance.
#pragma once

#include "hand/skeleton.h"
#include "math/mat3.h"

typedef struct phalanx {
    int joint;
    glaise_vec3 origin; ///< of its joint
    mat3 axes;          ///< X is across, Y is out of its back, and it runs along -Z
    double length, radius;
} phalanx;

typedef struct skin_form {
    skeleton skeleton;
    placed_hand placed;
    phalanx fingers[FINGERS][PHALANGES];
} skin_form;

/// The pose in which the skin is made: spread, so that the fingers are apart, and half closed, so
/// that neither a fist nor a flat hand is far from it.
glaise_hand_pose skin_bind_pose(glaise_side side, double size);

void skin_form_make(skin_form *form);

/// Negative inside. It is a true distance only roughly.
double skin_distance(const skin_form *form, glaise_vec3 point);

/// sRGB, for a point of the surface.
glaise_vec3 skin_colour(const skin_form *form, glaise_vec3 point, glaise_vec3 normal);

/// The same distance, for one finger alone.
double skin_finger_distance(const skin_form *form, int finger, glaise_vec3 point);

/// From the outline of a finger's nail, and negative on it. Large on the finger's other side.
double skin_nail_distance(const skin_form *form, int finger, glaise_vec3 point);

/// How far a point lies beyond the plane that halves the bend of a finger's joint 1 or 2.
double skin_past_joint(const skin_form *form, int finger, int joint, glaise_vec3 point);

static inline glaise_vec3 phalanx_local(const phalanx *p, glaise_vec3 point) {
    return mat3_apply_transposed(p->axes, glaise_vec3_sub(point, p->origin));
}

static inline glaise_vec3 phalanx_point(const phalanx *p, glaise_vec3 local) {
    return glaise_vec3_add(p->origin, mat3_apply(p->axes, local));
}

static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}

static inline double within_unit(double t) {
    return lesser(greater(t, 0), 1);
}

/// Eases from 0 at `from` to 1 at `to`, which may be the smaller.
static inline double ramp(double from, double to, double value) {
    double t = within_unit((value - from) / (to - from));
    return t * t * (3 - 2 * t);
}

/// 1 at 0, easing to 0 at `reach` on each side.
static inline double bump(double value, double reach) {
    double left = greater(1 - value * value / (reach * reach), 0);
    return left * left * left;
}

/// The union of two forms, with a fillet where their distances differ by less than `reach`.
static inline double blend(double a, double b, double reach) {
    double near = reach - fabs(a - b);
    return lesser(a, b) - (near > 0 ? near * near * near / (6 * reach * reach) : 0);
}

/// A capsule that tapers gently.
static inline double cone_distance(glaise_vec3 point, glaise_vec3 from, double from_radius,
                                   glaise_vec3 to, double to_radius) {
    glaise_vec3 axis = glaise_vec3_sub(to, from);
    glaise_vec3 out = glaise_vec3_sub(point, from);
    double squared = glaise_vec3_dot(axis, axis), growth = to_radius - from_radius;
    double t = within_unit((glaise_vec3_dot(out, axis) + growth * from_radius) / squared);
    return glaise_vec3_norm(vec3_add_scaled(out, axis, -t)) - from_radius - growth * t;
}

static inline double egg_distance(glaise_vec3 point, glaise_vec3 centre, glaise_vec3 radii) {
    glaise_vec3 p = glaise_vec3_sub(point, centre);
    glaise_vec3 once = {p.x / radii.x, p.y / radii.y, p.z / radii.z};
    glaise_vec3 twice = {once.x / radii.x, once.y / radii.y, once.z / radii.z};
    double size = glaise_vec3_norm(once);
    return size > 1e-6 ? size * (size - 1) / glaise_vec3_norm(twice) : -radii.y;
}
