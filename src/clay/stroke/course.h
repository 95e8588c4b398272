// Where each tool of a whole stroke is, as time runs from 0 to 1: a polyline with a time at each
// corner, whatever curve, snapping and timing it came from.
#pragma once

#include "base/array.h"

#include <glaise/stroke.h>

typedef struct waypoint {
    glaise_vec3 point;
    double pressure, time;
} waypoint;

/// Zero-initialise one, and free its corners even on failure.
typedef struct course {
    ARRAY(waypoint) corners;
    double pace;   ///< how far it would go in the whole time at its top speed
    size_t passed; ///< the last corner reached
} course;

/// One for each tool. `def` has passed stroke_read_def, and `tools` stroke_read_tools.
glaise_status courses_plan(const glaise_clay *clay, const glaise_stroke_def *def,
                           const glaise_shape *tools, const glaise_path *paths, course *courses,
                           const glaise_monitor *monitor, glaise_error *error);

/// Makes a course that has a constant speed follow a timing, to within `tolerance` millimetres.
glaise_status course_retime(course *c, glaise_timing timing, double tolerance, glaise_error *error);

/// The time of the next corner, or 1.
double course_next_time(const course *c);

/// Times must not go back.
waypoint course_walk_to(course *c, double time);

/// The place at `time` on the leg that starts at `from`.
waypoint waypoint_between(const waypoint *from, double time);

glaise_status course_check_size(size_t corners, glaise_error *error);
