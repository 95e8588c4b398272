// A stroke that is under way: checks each move, and cuts it into steps.
#include "clay/stroke.h"
#include "base/def.h"
#include "base/error.h"
#include "clay/brushes/brush.h"
#include "clay/shapes/sweep.h"

#include <string.h>

// In cells: how far a turning tool may stray from its arc in one step.
static const double MOST_SWERVE = 0.005;

// In radians: how far a tool that grips may turn in one step.
static const double MOST_GRIP_TURN = 0.2;

struct glaise_stroke {
    glaise_clay *clay;
    size_t count;
    glaise_shape *now; // where the tools are; the next three share its block
    glaise_shape *start, *target, *between;
    double strength;
    double *strengths_now; // with the pressures; the next three share its block
    double *strengths_start, *strengths_target, *strengths_between;
    bool placed, blocked;
    const brush_kind *brush;
    void *state;
};

glaise_status stroke_read_def(const glaise_stroke_def *given, glaise_stroke_def *def,
                              glaise_error *error) {
    *def = glaise_stroke_defaults();
    TRY(DEF_READ(def, given, error));
    if (!glaise_brush_name(def->brush)) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "%d is not a brush", (int)def->brush);
    }
    if (!def->tools || def->tool_count == 0) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "a stroke needs at least one tool");
    }
    const brush_kind *brush = brush_kind_of(def->brush);
    if (def->invert && !brush->inverts) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "the brush \"%s\" has no opposite to invert to",
                    brush->name);
    }
    if (def->strength == GLAISE_USUAL_STRENGTH) {
        def->strength = brush->usual_strength > 0 ? brush->usual_strength : 1;
    }
    return stroke_check_share(def->strength, "the strength", error);
}

glaise_status stroke_check_share(double share, const char *what, glaise_error *error) {
    return share >= 0 && share <= 1
               ? GLAISE_OK
               : FAIL(error, GLAISE_ERROR_ARGUMENT, "%s must be from 0 to 1, not %g", what, share);
}

glaise_status stroke_read_tools(const glaise_shape *given, size_t count, glaise_shape *tools,
                                glaise_error *error) {
    for (size_t i = 0; i < count; i++) {
        // The caller's shapes may be of an earlier, smaller kind.
        TRY(shape_read((const glaise_shape *)((const char *)given + i * given->struct_size),
                       &tools[i], error));
        glaise_shape_kind kind = tools[i].kind;
        if (kind != GLAISE_SPHERE && kind != GLAISE_CAPSULE && kind != GLAISE_ELLIPSOID) {
            return FAIL(error, GLAISE_ERROR_ARGUMENT,
                        "a stroke's tool must be a sphere, a capsule or an ellipsoid");
        }
    }
    return GLAISE_OK;
}

static glaise_status read_target(glaise_stroke *stroke, const glaise_shape *tools,
                                 const double *pressures, glaise_error *error) {
    TRY(stroke_read_tools(tools, stroke->count, stroke->target, error));
    for (size_t i = 0; i < stroke->count; i++) {
        if (stroke->placed && stroke->target[i].kind != stroke->now[i].kind) {
            return FAIL(error, GLAISE_ERROR_ARGUMENT,
                        "a tool cannot change its kind during a stroke");
        }
        double pressure = pressures ? pressures[i] : 1;
        TRY(stroke_check_share(pressure, "a pressure", error));
        stroke->strengths_target[i] = stroke->strength * pressure;
        solid in_millimetres = solid_from_shape(&stroke->target[i], 1);
        TRY(clay_check_bounds(solid_bounds(&in_millimetres), stroke->clay->now.cell, error));
    }
    return GLAISE_OK;
}

static size_t count_steps(const glaise_stroke *stroke) {
    double steps = 1;
    for (size_t i = 0; stroke->placed && i < stroke->count; i++) {
        const glaise_shape *from = &stroke->start[i];
        const glaise_shape *to = &stroke->target[i];
        double length = fmin(stroke->brush->step_length(stroke->state, from),
                             stroke->brush->step_length(stroke->state, to));
        steps = fmax(steps, tool_travel(from, to) / length);
        steps =
            fmax(steps, stroke->brush->grips
                            ? glaise_quat_angle(from->rotation, to->rotation) / MOST_GRIP_TURN
                            : sqrt(tool_swerve(from, to) / (MOST_SWERVE * stroke->clay->now.cell)));
    }
    return (size_t)ceil(steps - 1e-9);
}

static glaise_status step_to_target(glaise_stroke *stroke, const glaise_monitor *monitor,
                                    glaise_error *error) {
    size_t steps = count_steps(stroke);
    bool blocked = false;
    for (size_t step = 1; step <= steps && !blocked; step++) {
        monitor_part part;
        const glaise_monitor *watcher = monitor_slice(
            &part, monitor, (double)(step - 1) / (double)steps, (double)step / (double)steps);
        for (size_t i = 0; i < stroke->count; i++) {
            double t = (double)step / (double)steps;
            stroke->between[i] = tool_between(&stroke->start[i], &stroke->target[i], t);
            stroke->strengths_between[i] =
                stroke->strengths_target[i] +
                (1 - t) * (stroke->strengths_start[i] - stroke->strengths_target[i]);
        }
        TRY(monitor_progress(watcher, "sculpting", 0, error));
        brush_step next = {stroke->placed ? stroke->now : NULL,
                           stroke->between,
                           stroke->placed ? stroke->strengths_now : stroke->strengths_between,
                           stroke->strengths_between,
                           stroke->count,
                           step == steps,
                           watcher};
        TRY(stroke->brush->step(stroke->state, &next, &blocked, error));
        if (!blocked) {
            memcpy(stroke->now, stroke->between, stroke->count * sizeof *stroke->now);
            memcpy(stroke->strengths_now, stroke->strengths_between,
                   stroke->count * sizeof(double));
        }
    }
    stroke->placed |= !blocked;
    stroke->blocked = blocked;
    return GLAISE_OK;
}

glaise_status glaise_stroke_move(glaise_stroke *stroke, const glaise_shape *tools,
                                 const double *pressures, const glaise_monitor *monitor,
                                 glaise_error *error) {
    TRY(read_target(stroke, tools, pressures, error));
    memcpy(stroke->strengths_start, stroke->strengths_now, stroke->count * sizeof(double));
    memcpy(stroke->start, stroke->now, stroke->count * sizeof *stroke->now);
    return step_to_target(stroke, monitor, error);
}

static void finish(glaise_stroke *stroke, glaise_status outcome) {
    if (stroke) {
        if (stroke->state) {
            stroke->brush->release(stroke->state);
        }
        clay_end_edit(stroke->clay, outcome);
        free(stroke->now);
        free(stroke->strengths_now);
        free(stroke);
    }
}

glaise_status stroke_create(glaise_clay *clay, const glaise_stroke_def *def, glaise_stroke **stroke,
                            glaise_error *error) {
    *stroke = NULL;
    TRY(clay_begin_edit(clay, error));
    glaise_stroke *made = calloc(1, sizeof *made);
    if (!made) {
        clay_end_edit(clay, GLAISE_ERROR_MEMORY);
        return fail_memory(error);
    }
    made->clay = clay;
    made->count = def->tool_count;
    made->now = calloc(made->count, 4 * sizeof *made->now);
    made->strengths_now = calloc(made->count, 4 * sizeof(double));
    made->strength = def->strength;
    made->brush = brush_kind_of(def->brush);
    glaise_status status = made->now && made->strengths_now
                               ? made->brush->begin(clay, def, made->count, &made->state, error)
                               : fail_memory(error);
    if (status != GLAISE_OK) {
        glaise_stroke_cancel(made);
        return status;
    }
    made->start = made->now + made->count;
    made->target = made->start + made->count;
    made->between = made->target + made->count;
    made->strengths_start = made->strengths_now + made->count;
    made->strengths_target = made->strengths_start + made->count;
    made->strengths_between = made->strengths_target + made->count;
    *stroke = made;
    return GLAISE_OK;
}

glaise_status glaise_stroke_begin(glaise_clay *clay, const glaise_stroke_def *def,
                                  glaise_stroke **stroke, glaise_error *error) {
    *stroke = NULL;
    glaise_stroke_def settings;
    TRY(stroke_read_def(def, &settings, error));
    TRY(stroke_create(clay, &settings, stroke, error));
    glaise_status status =
        glaise_stroke_move(*stroke, settings.tools, settings.pressures, NULL, error);
    if (status != GLAISE_OK) {
        glaise_stroke_cancel(*stroke);
        *stroke = NULL;
    }
    return status;
}

bool glaise_stroke_is_blocked(const glaise_stroke *stroke) {
    return stroke->blocked;
}

glaise_status glaise_stroke_end(glaise_stroke *stroke, const glaise_monitor *monitor,
                                glaise_error *error) {
    glaise_status status = stroke && stroke->brush->finish
                               ? stroke->brush->finish(stroke->state, monitor, error)
                               : GLAISE_OK;
    finish(stroke, status);
    return status;
}

void glaise_stroke_cancel(glaise_stroke *stroke) {
    finish(stroke, GLAISE_CANCELLED);
}
