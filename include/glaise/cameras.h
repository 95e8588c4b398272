/// Perspective cameras, and five ways to move one. All are plain values. A camera looks along its
/// own -Z, with its own Y up. A change by an amount that is not finite changes nothing.
#ifndef GLAISE_CAMERAS_H
#define GLAISE_CAMERAS_H

#include <glaise/curves.h>
#include <glaise/timing.h>

typedef struct glaise_camera {
    glaise_pose pose;
    double field_of_view; ///< from the picture's top to its bottom: above 0 and below pi
    double width, height; ///< of the picture, in pixels. Less than 1 counts as 1
} glaise_camera;

/// Pixels count from the picture's top left corner.
typedef struct glaise_pixel {
    double x, y;
    double depth; ///< in front of the eye, along its axis
} glaise_pixel;

/// A point with a depth of 0 or less is given the middle of the picture.
GLAISE_API glaise_pixel glaise_camera_project(const glaise_camera *camera, glaise_vec3 point);

GLAISE_API glaise_vec3 glaise_camera_unproject(const glaise_camera *camera, glaise_pixel pixel);

/// The unit direction from the eye through a pixel.
GLAISE_API glaise_vec3 glaise_camera_ray(const glaise_camera *camera, double x, double y);

/// The length that one pixel covers at a depth.
GLAISE_API double glaise_camera_pixel_size(const glaise_camera *camera, double depth);

/// With the target at the eye, it looks along -Z. An `up` that is zero or along the line of sight
/// gives way to Y, and to -Z or Z when looking straight down or up.
GLAISE_API glaise_pose glaise_look_at(glaise_vec3 eye, glaise_vec3 target, glaise_vec3 up);

/// As on a tripod: pans left about the world's Y, and tilts up, no further than the vertical. The
/// horizon ends level.
GLAISE_API void glaise_camera_pan_tilt(glaise_camera *camera, double pan, double tilt);

/// Magnifies the picture by a factor above 0. The field of view stays within 0.01 and 179 degrees.
GLAISE_API void glaise_camera_zoom(glaise_camera *camera, double factor);

/// Turns about its own axes, with no gimbal lock: yaws left, pitches up, and rolls to the right, in
/// that order. Then moves forward.
GLAISE_API void glaise_camera_fly(glaise_camera *camera, double roll, double pitch, double yaw,
                                  double forward);

/// A turntable: it circles a target, and keeps Y up.
typedef struct glaise_orbit {
    glaise_vec3 target;
    double distance;          ///< above 0
    double azimuth;           ///< 0 looks from +Z, and a quarter turn from +X
    double elevation;         ///< above the horizon
    double nearest, farthest; ///< zooming and framing keep the distance within these
} glaise_orbit;

static inline glaise_orbit glaise_orbit_make(glaise_vec3 target, double distance, double azimuth,
                                             double elevation) {
    glaise_orbit orbit = {target, distance, azimuth, elevation, 0.1, 1e6};
    return orbit;
}

GLAISE_API glaise_pose glaise_orbit_pose(const glaise_orbit *orbit);

/// The orbit around the point that lies `distance` ahead of a camera. Any roll is lost.
GLAISE_API glaise_orbit glaise_orbit_from_pose(glaise_pose pose, double distance);

/// Adds to the angles. The elevation stops at the poles.
GLAISE_API void glaise_orbit_turn(glaise_orbit *orbit, double azimuth, double elevation);

/// Moves the eye and the target across the picture, in millimetres.
GLAISE_API void glaise_orbit_slide(glaise_orbit *orbit, double right, double up);

/// Comes closer by a factor above 0, while `point` stays at its pixel.
GLAISE_API void glaise_orbit_zoom(glaise_orbit *orbit, double factor, glaise_vec3 point);

/// Centres a box, and fits it into the share `fill` of the picture of `lens`, whose pose is
/// ignored. A box with no size changes nothing.
GLAISE_API void glaise_orbit_frame(glaise_orbit *orbit, const glaise_camera *lens,
                                   glaise_bounds box, double fill);

typedef struct glaise_camera_path {
    const glaise_curve *eye;
    const glaise_curve *target; ///< travelled in step, and may be one point. NULL looks ahead
    glaise_timing timing;
    double ahead;   ///< looks at the path this much further on; 0 looks along its tangent
    glaise_vec3 up; ///< as for glaise_look_at
} glaise_camera_path;

/// At a time from 0 to 1.
GLAISE_API glaise_pose glaise_camera_path_pose(const glaise_camera_path *path, double time);

/// A third-person camera, on a critically damped spring.
typedef struct glaise_follow {
    glaise_vec3 offset; ///< where the eye belongs, in the subject's frame
    glaise_vec3 aim;    ///< what it looks at, in the subject's frame
    double lag;         ///< seconds by which it trails a subject at a steady speed; 0 is rigid
    bool started;       ///< while false, the next step puts the eye where it belongs
    glaise_vec3 position, velocity, goal;
} glaise_follow;

static inline glaise_follow glaise_follow_make(glaise_vec3 offset, glaise_vec3 aim, double lag) {
    glaise_follow follow = {offset, aim, lag, false, {0, 0, 0}, {0, 0, 0}, {0, 0, 0}};
    return follow;
}

/// The camera's pose after `seconds`, in which the subject moved steadily to `subject`. The spring
/// is solved exactly, so a step of any length is stable. A subject that is not finite leaves the
/// eye where it is, looking along -Z.
GLAISE_API glaise_pose glaise_follow_step(glaise_follow *follow, glaise_pose subject,
                                          double seconds);

#endif
