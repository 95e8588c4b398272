// Moving tools from the room into the frame of clay that turns.
#pragma once

#include <glaise/wheel.h>

/// Where a tool in the room is for the clay, when the wheel stands at `angle`.
glaise_shape wheel_to_clay(const glaise_wheel *wheel, double angle, const glaise_shape *tool);

/// How far a point is from the axis.
double wheel_radius_at(const glaise_wheel *wheel, glaise_vec3 point);

/// The half-plane that holds the sections of rings goes this way from the axis.
static inline glaise_vec3 wheel_outward(const glaise_wheel *wheel) {
    return glaise_axis_direction((glaise_axis)((wheel->axis + 1) % 3));
}

/// The tool, carried round into that half-plane.
glaise_shape wheel_to_section(const glaise_wheel *wheel, const glaise_shape *tool);

/// Whether the ring that the tool sweeps in a turn has the tool's own section, within `tolerance`.
bool wheel_section_is_whole(const glaise_wheel *wheel, const glaise_shape *tool, double tolerance);

/// Refuses more than GLAISE_MAX_TURNS either way.
glaise_status wheel_check_turns(double turns, glaise_error *error);
