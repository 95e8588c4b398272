/// Vectors, rotations and boxes.
#ifndef GLAISE_MATH_H
#define GLAISE_MATH_H

#include <glaise/base.h>

#include <math.h>

#define GLAISE_PI 3.14159265358979323846

typedef struct glaise_vec3 {
    double x, y, z;
} glaise_vec3;

/// A rotation, as a unit quaternion.
typedef struct glaise_quat {
    double x, y, z, w;
} glaise_quat;

/// An axis-aligned box.
typedef struct glaise_bounds {
    glaise_vec3 min, max;
} glaise_bounds;

static inline glaise_vec3 glaise_vec3_make(double x, double y, double z) {
    glaise_vec3 v = {x, y, z};
    return v;
}

static inline glaise_vec3 glaise_vec3_add(glaise_vec3 a, glaise_vec3 b) {
    return glaise_vec3_make(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline glaise_vec3 glaise_vec3_sub(glaise_vec3 a, glaise_vec3 b) {
    return glaise_vec3_make(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline glaise_vec3 glaise_vec3_scale(glaise_vec3 v, double factor) {
    return glaise_vec3_make(v.x * factor, v.y * factor, v.z * factor);
}

/// `a` at t = 0 and `b` at t = 1.
static inline glaise_vec3 glaise_vec3_lerp(glaise_vec3 a, glaise_vec3 b, double t) {
    return glaise_vec3_add(a, glaise_vec3_scale(glaise_vec3_sub(b, a), t));
}

static inline glaise_vec3 glaise_vec3_min(glaise_vec3 a, glaise_vec3 b) {
    return glaise_vec3_make(a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z < b.z ? a.z : b.z);
}

static inline glaise_vec3 glaise_vec3_max(glaise_vec3 a, glaise_vec3 b) {
    return glaise_vec3_make(a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y, a.z > b.z ? a.z : b.z);
}

static inline double glaise_vec3_dot(glaise_vec3 a, glaise_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline glaise_vec3 glaise_vec3_cross(glaise_vec3 a, glaise_vec3 b) {
    return glaise_vec3_make(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double glaise_vec3_norm(glaise_vec3 v) {
    return sqrt(glaise_vec3_dot(v, v));
}

static inline double glaise_vec3_distance(glaise_vec3 a, glaise_vec3 b) {
    return glaise_vec3_norm(glaise_vec3_sub(a, b));
}

/// The zero vector stays zero.
static inline glaise_vec3 glaise_vec3_normalize(glaise_vec3 v) {
    double norm = glaise_vec3_norm(v);
    return norm > 0 ? glaise_vec3_scale(v, 1 / norm) : v;
}

typedef enum glaise_axis { GLAISE_AXIS_X, GLAISE_AXIS_Y, GLAISE_AXIS_Z } glaise_axis;

static inline glaise_vec3 glaise_axis_direction(glaise_axis axis) {
    return glaise_vec3_make(axis == GLAISE_AXIS_X, axis == GLAISE_AXIS_Y, axis == GLAISE_AXIS_Z);
}

GLAISE_API bool glaise_vec3_is_finite(glaise_vec3 v);

static inline glaise_quat glaise_quat_identity(void) {
    glaise_quat q = {0, 0, 0, 1};
    return q;
}

/// The axis may have any length. A zero axis gives the identity.
GLAISE_API glaise_quat glaise_quat_from_axis_angle(glaise_vec3 axis, double angle);

/// The rotation that applies `second` after `first`.
GLAISE_API glaise_quat glaise_quat_multiply(glaise_quat second, glaise_quat first);

GLAISE_API glaise_quat glaise_quat_inverse(glaise_quat q);

/// The zero quaternion gives the identity.
GLAISE_API glaise_quat glaise_quat_normalize(glaise_quat q);

GLAISE_API glaise_vec3 glaise_quat_rotate(glaise_quat q, glaise_vec3 v);

/// The angle of the shortest turn from `a` to `b`, from 0 to pi.
GLAISE_API double glaise_quat_angle(glaise_quat a, glaise_quat b);

/// Turns from `a` to `b` along the short arc, at constant speed.
GLAISE_API glaise_quat glaise_quat_slerp(glaise_quat a, glaise_quat b, double t);

/// A rotation vector is the axis times the angle. Compose rotations as quaternions: such vectors
/// add only about one axis.
GLAISE_API glaise_quat glaise_quat_from_rotation_vector(glaise_vec3 vector);

/// Of the shortest turn, so at most pi long.
GLAISE_API glaise_vec3 glaise_quat_to_rotation_vector(glaise_quat q);

/// Where a rigid thing is: it is rotated, and then moved.
typedef struct glaise_pose {
    glaise_vec3 position;
    glaise_quat rotation;
} glaise_pose;

static inline glaise_pose glaise_pose_identity(void) {
    glaise_pose pose = {{0, 0, 0}, {0, 0, 0, 1}};
    return pose;
}

/// From the thing's own frame to the one that it lies in.
static inline glaise_vec3 glaise_pose_apply(glaise_pose pose, glaise_vec3 point) {
    return glaise_vec3_add(pose.position, glaise_quat_rotate(pose.rotation, point));
}

/// The pose that applies `outer` after `inner`.
GLAISE_API glaise_pose glaise_pose_multiply(glaise_pose outer, glaise_pose inner);

GLAISE_API glaise_pose glaise_pose_inverse(glaise_pose pose);

/// Along a straight line and the short arc.
GLAISE_API glaise_pose glaise_pose_lerp(glaise_pose a, glaise_pose b, double t);

#endif
