// The volume that a tool passes through between two poses.
#pragma once

#include "clay/shapes/solid.h"

/// Of a sphere, capsule or ellipsoid. Seen from the tool, a point of the clay travels along a
/// line, and the sweep's distance is the least on that line. That is exact for a tool that slides,
/// and second order in the angle for one that turns.
typedef struct sweep {
    solid from, to;
    double travel; ///< as tool_travel, in cells
    /// If set, the poses lie in one half-plane about an axis, and the sweep is their section there,
    /// carried all the way round.
    bool is_ring;
    glaise_vec3 hub, axis, outward;
} sweep;

/// Both shapes have passed shape_read, and are of one kind.
sweep sweep_between(const glaise_shape *from, const glaise_shape *to, double cell);

/// Makes it a ring about the line through `hub`, in cells. The directions are two of the grid's
/// axes.
void sweep_revolve(sweep *s, glaise_vec3 hub, glaise_vec3 axis, glaise_vec3 outward);

glaise_bounds sweep_bounds(const sweep *s);

/// The pose at `t`, from 0 to 1, on the way between two.
glaise_shape tool_between(const glaise_shape *from, const glaise_shape *to, double t);

/// How far any point of the tool's surface moves, at most, in millimetres.
double tool_travel(const glaise_shape *from, const glaise_shape *to);

/// How far the tool's far ends stray from straight lines as it turns, in millimetres.
double tool_swerve(const glaise_shape *from, const glaise_shape *to);

/// The radius of the tool's thinnest section, in millimetres.
double tool_least_radius(const glaise_shape *tool);

/// The radius that sets how far the tool's work spreads, in millimetres.
double tool_mean_radius(const glaise_shape *tool);

/// How far the tool reaches from its centre along a unit direction, in millimetres.
double tool_extent(const glaise_shape *tool, glaise_vec3 direction);

/// Scaled about its centre.
glaise_shape tool_scaled(const glaise_shape *tool, double factor);

/// In cells. Never more than the true distance, and negative inside.
KERNEL_DECLARE(float, sweep_clearance, const sweep *s, glaise_vec3 point);
