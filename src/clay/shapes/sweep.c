#include "clay/shapes/sweep.h"

#include <glaise/vector.h>

// A capsule's frame is free to spin about its axis. Take the least turn, or the line that a point
// travels would cut a corner.
static void match_spin(solid *from, const solid *to) {
    glaise_vec3 axis = from->axes[1];
    glaise_vec3 across = glaise_vec3_normalize(glaise_vec3_cross(axis, to->axes[2]));
    if (from->half_size[1] == 0 || glaise_vec3_dot(axis, to->axes[1]) < 0.5) {
        for (int i = 0; i < 3; i++) {
            from->axes[i] = to->axes[i];
        }
        return;
    }
    from->axes[0] = across;
    from->axes[2] = glaise_vec3_cross(across, axis);
}

sweep sweep_between(const glaise_shape *from, const glaise_shape *to, double cell) {
    sweep s = {.from = solid_from_shape(from, cell),
               .to = solid_from_shape(to, cell),
               .travel = tool_travel(from, to) / cell};
    if (to->kind == GLAISE_CAPSULE) {
        match_spin(&s.from, &s.to);
    }
    return s;
}

void sweep_revolve(sweep *s, glaise_vec3 hub, glaise_vec3 axis, glaise_vec3 outward) {
    *s = (sweep){s->from, s->to, s->travel, true, hub, axis, outward};
}

static glaise_bounds revolved_bounds(const sweep *s, glaise_bounds section) {
    glaise_vec3 low = glaise_vec3_sub(section.min, s->hub);
    glaise_vec3 high = glaise_vec3_sub(section.max, s->hub);
    glaise_vec3 across = glaise_vec3_scale(glaise_vec3_sub((glaise_vec3){1, 1, 1}, s->axis),
                                           glaise_vec3_dot(high, s->outward));
    glaise_vec3 bottom =
        glaise_vec3_add(s->hub, glaise_vec3_scale(s->axis, glaise_vec3_dot(low, s->axis)));
    glaise_vec3 top =
        glaise_vec3_add(s->hub, glaise_vec3_scale(s->axis, glaise_vec3_dot(high, s->axis)));
    return (glaise_bounds){glaise_vec3_sub(bottom, across), glaise_vec3_add(top, across)};
}

glaise_bounds sweep_bounds(const sweep *s) {
    glaise_bounds from = solid_bounds(&s->from);
    glaise_bounds to = solid_bounds(&s->to);
    glaise_bounds both = {glaise_vec3_min(from.min, to.min), glaise_vec3_max(from.max, to.max)};
    return s->is_ring ? revolved_bounds(s, both) : both;
}

glaise_shape tool_between(const glaise_shape *from, const glaise_shape *to, double t) {
    glaise_shape tool = *to;
    if (t < 1) {
        tool.center = glaise_vec3_lerp(from->center, to->center, t);
        tool.rotation = glaise_quat_slerp(from->rotation, to->rotation, t);
        tool.half_size = glaise_vec3_lerp(from->half_size, to->half_size, t);
        tool.half_axis = glaise_vec3_lerp(from->half_axis, to->half_axis, t);
        tool.radius = from->radius + t * (to->radius - from->radius);
    }
    return tool;
}

// How far the tool sticks out of the largest ball inside it: what a turn can move.
static double overhang(const glaise_shape *tool) {
    if (tool->kind != GLAISE_ELLIPSOID) {
        return tool->kind == GLAISE_CAPSULE ? glaise_vec3_norm(tool->half_axis) : 0;
    }
    glaise_vec3 radii = tool->half_size;
    return fmax(radii.x, fmax(radii.y, radii.z)) - tool_least_radius(tool);
}

double tool_travel(const glaise_shape *from, const glaise_shape *to) {
    double turn = glaise_quat_angle(from->rotation, to->rotation);
    return glaise_vec3_distance(from->center, to->center) +
           turn * fmax(overhang(from), overhang(to)) +
           glaise_vec3_distance(from->half_axis, to->half_axis) +
           glaise_vec3_distance(from->half_size, to->half_size) + fabs(from->radius - to->radius);
}

double tool_swerve(const glaise_shape *from, const glaise_shape *to) {
    if (overhang(from) == 0 && overhang(to) == 0) {
        return 0;
    }
    double turn = glaise_quat_angle(from->rotation, to->rotation) +
                  glaise_vec3_angle(from->half_axis, to->half_axis);
    double arm = overhang(to) + tool_least_radius(to);
    return turn * (turn * arm + 2 * glaise_vec3_distance(from->center, to->center)) / 8;
}

double tool_least_radius(const glaise_shape *tool) {
    glaise_vec3 radii = tool->half_size;
    return tool->kind == GLAISE_ELLIPSOID ? fmin(radii.x, fmin(radii.y, radii.z)) : tool->radius;
}

double tool_mean_radius(const glaise_shape *tool) {
    glaise_vec3 radii = tool->half_size;
    return tool->kind == GLAISE_ELLIPSOID ? cbrt(radii.x * radii.y * radii.z) : tool->radius;
}

double tool_extent(const glaise_shape *tool, glaise_vec3 direction) {
    glaise_vec3 own = glaise_quat_rotate(glaise_quat_inverse(tool->rotation), direction);
    if (tool->kind == GLAISE_ELLIPSOID) {
        glaise_vec3 radii = tool->half_size;
        return glaise_vec3_norm((glaise_vec3){own.x * radii.x, own.y * radii.y, own.z * radii.z});
    }
    return tool->radius +
           (tool->kind == GLAISE_CAPSULE ? fabs(glaise_vec3_dot(own, tool->half_axis)) : 0);
}

glaise_shape tool_scaled(const glaise_shape *tool, double factor) {
    glaise_shape scaled = *tool;
    scaled.radius *= factor;
    scaled.half_size = glaise_vec3_scale(tool->half_size, factor);
    scaled.half_axis = glaise_vec3_scale(tool->half_axis, factor);
    return scaled;
}
