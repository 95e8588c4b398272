#include "clay/stroke/wheel.h"

#include "base/error.h"
#include "clay/clay.h"
#include "clay/shapes/sweep.h"

// The sum of mass times position, in cells.
static grid_step add_moment(void *user, grid_region region) {
    glaise_vec3 *moment = user;
    if (!region.content) {
        return GRID_ENTER;
    }
    int3 size = int_box_size(region.box);
    double mass = (double)region.content->mass * size.x * size.y * size.z;
    *moment = glaise_vec3_add(*moment, glaise_vec3_scale(bricks_center(region.box), mass));
    for (int i = 0; !brick_is_uniform(region.content) && i < BRICK_CELLS; i++) {
        const double middle = (BRICK_SIDE - 1) / 2.0;
        glaise_vec3 offset = {(i & 7) - middle, (i >> 3 & 7) - middle, (i >> 6) - middle};
        *moment = glaise_vec3_add(*moment,
                                  glaise_vec3_scale(offset, cell_mass(region.content->cells[i])));
    }
    return GRID_SKIP;
}

static glaise_vec3 center_of_mass(const clay_state *state) {
    glaise_vec3 moment = {0, 0, 0};
    grid_walk(&state->grid, grid_extent(), add_moment, &moment);
    return glaise_vec3_scale(moment, state->cell / (double)state->grid.mass);
}

static grid_step find_lowest(void *user, grid_region region) {
    double *lowest = user;
    int32_t bottom = brick_first_cell(region.box.min).y;
    if (bottom - 1 > *lowest || (region.content && region.content->mass == 0)) {
        return GRID_SKIP;
    }
    for (int i = 0; region.content && i < BRICK_CELLS; i++) {
        double distance = (double)region.content->cells[i] / CELL_UNIT;
        if (distance < 0) {
            *lowest = fmin(*lowest, bottom + brick_offset(i).y + fmax(distance, -1));
        }
    }
    return region.content ? GRID_SKIP : GRID_ENTER;
}

static double head_under(const clay_state *state, glaise_axis axis) {
    double lowest = INFINITY;
    if (axis == GLAISE_AXIS_Y) {
        grid_walk(&state->grid, grid_extent(), find_lowest, &lowest);
    }
    return isfinite(lowest) ? lowest * state->cell : -INFINITY;
}

glaise_status glaise_clay_start_wheel(glaise_clay *clay, glaise_axis axis, double speed,
                                      glaise_error *error) {
    TRY(clay_check_axis(axis, error));
    if (!isfinite(speed)) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "the wheel's speed is not finite");
    }
    if (!clay->wheel.on || clay->wheel.axis != axis) {
        if (clay->editing) {
            return FAIL(error, GLAISE_ERROR_ARGUMENT,
                        "the wheel cannot start during a stroke: end or cancel it first");
        }
        if (clay->now.grid.mass == 0) {
            return FAIL(error, GLAISE_ERROR_ARGUMENT,
                        "the wheel turns about the clay's centre of mass: add some clay first");
        }
        clay->wheel = (glaise_wheel){.on = true,
                                     .axis = axis,
                                     .center = center_of_mass(&clay->now),
                                     .head = head_under(&clay->now, axis)};
    }
    clay->wheel.speed = speed;
    return GLAISE_OK;
}

void glaise_clay_stop_wheel(glaise_clay *clay) {
    clay->wheel = (glaise_wheel){0};
}

glaise_status wheel_check_turns(double turns, glaise_error *error) {
    return fabs(turns) <= GLAISE_MAX_TURNS ? GLAISE_OK
                                           : FAIL(error, GLAISE_ERROR_ARGUMENT,
                                                  "the wheel would make %g turns, and the most is "
                                                  "%d: slow it, or take less time",
                                                  fabs(turns), GLAISE_MAX_TURNS);
}

glaise_status glaise_clay_turn_wheel(glaise_clay *clay, double seconds, glaise_error *error) {
    if (!(seconds >= 0 && isfinite(seconds))) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "the time must be 0 or more seconds, not %g",
                    seconds);
    }
    TRY(wheel_check_turns(clay->wheel.speed * seconds, error));
    clay->wheel.angle += 2 * GLAISE_PI * clay->wheel.speed * seconds;
    return GLAISE_OK;
}

glaise_wheel glaise_clay_wheel(const glaise_clay *clay) {
    return clay->wheel;
}

glaise_shape wheel_to_clay(const glaise_wheel *wheel, double angle, const glaise_shape *tool) {
    return shape_turned(tool, wheel->center, glaise_axis_direction(wheel->axis), -angle);
}

double wheel_radius_at(const glaise_wheel *wheel, glaise_vec3 point) {
    return glaise_vec3_norm(glaise_vec3_cross(glaise_vec3_sub(point, wheel->center),
                                              glaise_axis_direction(wheel->axis)));
}

glaise_shape wheel_to_section(const glaise_wheel *wheel, const glaise_shape *tool) {
    glaise_vec3 offset = glaise_vec3_sub(tool->center, wheel->center);
    glaise_vec3 outward = wheel_outward(wheel);
    glaise_vec3 onward = glaise_vec3_cross(glaise_axis_direction(wheel->axis), outward);
    return wheel_to_clay(
        wheel, atan2(glaise_vec3_dot(offset, onward), glaise_vec3_dot(offset, outward)), tool);
}

bool wheel_section_is_whole(const glaise_wheel *wheel, const glaise_shape *tool, double tolerance) {
    if (tool->kind == GLAISE_SPHERE) {
        return true;
    }
    glaise_shape turned = wheel_to_section(wheel, tool);
    glaise_vec3 axis = glaise_axis_direction(wheel->axis);
    glaise_vec3 onward = glaise_vec3_cross(axis, wheel_outward(wheel));
    double least = tool_least_radius(tool);
    double width = tool_extent(&turned, wheel_outward(wheel));
    double length = tool_extent(&turned, onward);
    double radius = wheel_radius_at(wheel, tool->center);
    if (tool->kind == GLAISE_CAPSULE) {
        return length - least <= tolerance && (width - least <= tolerance || radius >= width);
    }
    // An ellipsoid must have an axis along its motion, and curve more tightly than its circle.
    glaise_vec3 own = glaise_quat_rotate(glaise_quat_inverse(turned.rotation), onward);
    double alignment = fmax(fabs(own.x), fmax(fabs(own.y), fabs(own.z)));
    return glaise_vec3_norm(tool->half_size) * sqrt(fabs(1 - alignment * alignment)) <= tolerance &&
           radius >= fmax(width, length * length / least);
}
