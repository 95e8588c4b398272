// A whole grab, as a stroke of the grab brush.
#include "base/def.h"
#include "base/error.h"
#include "clay/stroke.h"
#include "math/int3.h"
#include "math/mat3.h"

#include <glaise/grab.h>

#include <stdlib.h>

// In radians: a turn is made in moves of at most this, so that its arc is smooth.
static const double TURN_PER_MOVE = 0.15;

static glaise_status read_grab(const glaise_grab *given, size_t index, glaise_grab *grab,
                               glaise_error *error) {
    *grab = glaise_grab_at((glaise_vec3){0, 0, 0}, 0);
    TRY(DEF_READ(grab, (const char *)given + index * given->struct_size, error));
    if (!glaise_vec3_is_finite(grab->move) || !glaise_vec3_is_finite(grab->axis) ||
        !isfinite(grab->angle)) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "a grab has a number that is not finite");
    }
    if (fabs(grab->angle) > 2 * GLAISE_PI * GLAISE_MAX_GRAB_TURNS) {
        return FAIL(error, GLAISE_ERROR_LIMIT, "a grab can make at most %d turns",
                    GLAISE_MAX_GRAB_TURNS);
    }
    return GLAISE_OK;
}

// Halfway between the chord and the circle of a rigid turn. On the chord a bar would be crushed
// along the way, and on the circle it would be stretched.
static glaise_shape pose_at(const glaise_grab *grab, double t) {
    double bow = tan(fmin(fmax(grab->angle, -GLAISE_PI), GLAISE_PI) / 4) * t * (1 - t);
    glaise_vec3 aside = glaise_vec3_cross(grab->move, glaise_vec3_normalize(grab->axis));
    glaise_shape pose = glaise_sphere(
        vec3_add_scaled(vec3_add_scaled(grab->at, grab->move, t), aside, bow), grab->radius);
    pose.rotation = glaise_quat_from_axis_angle(grab->axis, t * grab->angle);
    return pose;
}

static glaise_status run(glaise_clay *clay, const glaise_grab *grabs, glaise_shape *tools,
                         size_t count, const glaise_monitor *monitor, glaise_error *error) {
    int moves = 1;
    for (size_t i = 0; i < count; i++) {
        moves = int_max(moves, (int)ceil(fabs(grabs[i].angle) / TURN_PER_MOVE));
    }
    glaise_stroke_def given = glaise_stroke_defaults();
    given.brush = GLAISE_BRUSH_GRAB;
    given.tools = tools;
    given.tool_count = count;
    glaise_stroke_def def;
    glaise_stroke *stroke;
    TRY(stroke_read_def(&given, &def, error));
    TRY(stroke_create(clay, &def, &stroke, error));
    for (int move = 0; move <= moves; move++) {
        for (size_t i = 0; i < count; i++) {
            tools[i] = pose_at(&grabs[i], (double)move / moves);
        }
        monitor_part part;
        const glaise_monitor *watcher = monitor_slice(
            &part, monitor, (double)int_max(move - 1, 0) / moves, (double)move / moves);
        glaise_status status = glaise_stroke_move(stroke, tools, NULL, watcher, error);
        if (status != GLAISE_OK) {
            glaise_stroke_cancel(stroke);
            return status;
        }
    }
    return glaise_stroke_end(stroke, monitor, error);
}

glaise_status glaise_clay_grab(glaise_clay *clay, const glaise_grab *grabs, size_t count,
                               const glaise_monitor *monitor, glaise_error *error) {
    glaise_grab *read = calloc(count + 1, sizeof *read);
    glaise_shape *tools = calloc(count + 1, sizeof *tools);
    glaise_status status = read && tools ? GLAISE_OK : fail_memory(error);
    for (size_t i = 0; status == GLAISE_OK && i < count; i++) {
        status = read_grab(grabs, i, &read[i], error);
    }
    status = status == GLAISE_OK ? run(clay, read, tools, count, monitor, error) : status;
    free(read);
    free(tools);
    return status;
}
