/// Rotations in five forms, aiming them, and smooth paths through them.
///
/// The quaternion of math.h is the hub: every other form converts to it and from it, and rotations
/// are composed with glaise_quat_multiply. math.h also has the rotation vector and SLERP.
#ifndef GLAISE_ROTATION_H
#define GLAISE_ROTATION_H

#include <glaise/matrix.h>

/// `m` is a rotation, up to rounding: see glaise_mat3_is_rotation. The result has w of 0 or more.
GLAISE_API glaise_quat glaise_quat_from_mat3(glaise_mat3 m);

typedef struct glaise_axis_angle {
    glaise_vec3 axis;
    double angle; ///< anticlockwise, seen from the axis's tip
} glaise_axis_angle;

/// A unit axis and an angle from 0 to pi. The identity gives the Y axis.
GLAISE_API glaise_axis_angle glaise_quat_to_axis_angle(glaise_quat q);

/// Rodrigues' formula. The axis may have any length, and a zero one gives the identity.
GLAISE_API glaise_mat3 glaise_mat3_from_axis_angle(glaise_vec3 axis, double angle);

/// The axes of three turns, in the order that they are made.
typedef enum glaise_euler_order {
    GLAISE_EULER_XYZ,
    GLAISE_EULER_XZY,
    GLAISE_EULER_YXZ,
    GLAISE_EULER_YZX,
    GLAISE_EULER_ZXY,
    GLAISE_EULER_ZYX,
    GLAISE_EULER_XYX,
    GLAISE_EULER_XZX,
    GLAISE_EULER_YXY,
    GLAISE_EULER_YZY,
    GLAISE_EULER_ZXZ,
    GLAISE_EULER_ZYZ,
    GLAISE_EULER_ORDERS
} glaise_euler_order;

typedef enum glaise_euler_axes {
    GLAISE_INTRINSIC, ///< each turn is about the thing's own axis, as the turns before left it
    GLAISE_EXTRINSIC, ///< each turn is about a fixed axis of the world
} glaise_euler_axes;

typedef struct glaise_euler {
    double angles[3];         ///< in the order of the turns
    glaise_euler_order order; ///< one that is not in the list counts as XYZ
    glaise_euler_axes axes;
} glaise_euler;

GLAISE_API glaise_quat glaise_quat_from_euler(glaise_euler euler);

/// The outer angles are from -pi to pi. The middle one is from -pi/2 to pi/2, or from 0 to pi where
/// the order repeats an axis. At the ends of that range, gimbal lock, the third angle is 0.
GLAISE_API glaise_euler glaise_quat_to_euler(glaise_quat q, glaise_euler_order order,
                                             glaise_euler_axes axes);

/// Keeps each component of the rotation vector within its limits. Where they cross, `high` wins.
GLAISE_API glaise_quat glaise_quat_limit(glaise_quat q, glaise_vec3 low, glaise_vec3 high);

/// The steady spin, about the world's axes and in radians a second, that turns `from` to `to` the
/// short way. Zero if `seconds` is.
GLAISE_API glaise_vec3 glaise_quat_angular_velocity(glaise_quat from, glaise_quat to,
                                                    double seconds);

/// `q` after spinning steadily for a time, made unit length again.
GLAISE_API glaise_quat glaise_quat_spin(glaise_quat q, glaise_vec3 angular_velocity,
                                        double seconds);

/// The shortest turn from one direction to another. Between opposite ones it is a half turn about
/// glaise_vec3_perpendicular(from). If either has no direction, it is the identity.
GLAISE_API glaise_quat glaise_quat_between(glaise_vec3 from, glaise_vec3 to);

/// Points -Z along `forward`, as a camera or a hand does, with +Y as near to `up` as it can be.
/// Where `up` is zero or parallel to `forward`, the world's Y stands in for it, and failing that
/// it is the shortest turn from -Z. Where `forward` has no direction, it is the identity.
GLAISE_API glaise_quat glaise_quat_look_along(glaise_vec3 forward, glaise_vec3 up);

/// Turns the +Z face of a card at `position` to the eye, with +Y as near to `up` as it can be.
GLAISE_API glaise_quat glaise_billboard(glaise_vec3 position, glaise_vec3 eye, glaise_vec3 up);

/// The same for a card, such as a tree, that keeps +Y along `axis` and turns only about it. With
/// the eye on the axis, it is the shortest turn from +Y. A zero axis leaves the card free.
GLAISE_API glaise_quat glaise_billboard_about(glaise_vec3 position, glaise_vec3 eye,
                                              glaise_vec3 axis);

/// From `a` at t = 0 to `b` at t = 1, drawn towards the controls `p` and `q`:
/// `slerp(slerp(a, b, t), slerp(p, q, t), 2 t (1 - t))`. The arc from `a` to `b` is the short one.
GLAISE_API glaise_quat glaise_quat_squad(glaise_quat a, glaise_quat p, glaise_quat q, glaise_quat b,
                                         double t);

/// With tension, continuity and bias at 0, the tangent is automatic and the spin has no jumps.
typedef struct glaise_rotation_key {
    double time;
    glaise_quat rotation;
    double tension;    ///< -1 to 1. At 1 the turning stops at the key
    double continuity; ///< -1 to 1. Other than 0, it makes a corner
    double bias;       ///< -1 to 1. At 1 the tangent is that of the span before
} glaise_rotation_key;

/// Says what is wrong with keys: there are none, the times do not rise, or a number is out of
/// range.
GLAISE_API glaise_status glaise_rotation_keys_check(const glaise_rotation_key *keys, size_t count,
                                                    glaise_error *error);

/// SQUAD through keys that pass the check. The ends hold before and after them, and a time that is
/// NaN gives the first.
GLAISE_API glaise_quat glaise_rotation_keys_at(const glaise_rotation_key *keys, size_t count,
                                               double time);

#endif
