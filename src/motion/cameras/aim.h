// The rotations that cameras are aimed with.
#pragma once

#include <glaise/cameras.h>

static inline glaise_quat turn_about(glaise_axis axis, double angle) {
    return glaise_quat_from_axis_angle(glaise_axis_direction(axis), angle);
}

/// With a level horizon.
static inline glaise_quat aim_level(double pan, double tilt) {
    return glaise_quat_multiply(turn_about(GLAISE_AXIS_Y, pan), turn_about(GLAISE_AXIS_X, tilt));
}

static inline double within_poles(double angle) {
    return fmin(fmax(angle, -GLAISE_PI / 2), GLAISE_PI / 2);
}
