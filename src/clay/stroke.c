// A stroke that is under way: checks each move, and cuts it into steps.
#include "clay/stroke.h"
#include "base/def.h"
#include "base/error.h"
#include "clay/press/press.h"

#include <string.h>

// In cells: how far a turning tool may stray from its arc in one step.
static const double MOST_SWERVE = 0.005;

static const char *const BRUSH_NAMES[GLAISE_BRUSH_COUNT] = {[GLAISE_BRUSH_PRESS] = "press"};

struct glaise_stroke {
    glaise_clay *clay;
    size_t count;
    glaise_shape *now; // where the tools are; the next three share its block
    glaise_shape *start, *target, *between;
    press_tool *tools_before_move;
    bool placed, blocked;
    press press;
};

const char *glaise_brush_name(glaise_brush brush) {
    return (unsigned)brush < GLAISE_BRUSH_COUNT ? BRUSH_NAMES[brush] : NULL;
}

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
    return GLAISE_OK;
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
                                 glaise_error *error) {
    TRY(stroke_read_tools(tools, stroke->count, stroke->target, error));
    for (size_t i = 0; i < stroke->count; i++) {
        if (stroke->placed && stroke->target[i].kind != stroke->now[i].kind) {
            return FAIL(error, GLAISE_ERROR_ARGUMENT,
                        "a tool cannot change its kind during a stroke");
        }
        solid in_millimetres = solid_from_shape(&stroke->target[i], 1);
        TRY(clay_check_bounds(solid_bounds(&in_millimetres), stroke->clay->cell, error));
    }
    return GLAISE_OK;
}

static size_t count_steps(const glaise_stroke *stroke) {
    double steps = 1;
    for (size_t i = 0; stroke->placed && i < stroke->count; i++) {
        const glaise_shape *from = &stroke->start[i];
        const glaise_shape *to = &stroke->target[i];
        double length =
            fmin(press_step_length(&stroke->press, from), press_step_length(&stroke->press, to));
        steps = fmax(steps, tool_travel(from, to) / length);
        steps = fmax(steps, sqrt(tool_swerve(from, to) / (MOST_SWERVE * stroke->clay->cell)));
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
            stroke->between[i] =
                tool_between(&stroke->start[i], &stroke->target[i], (double)step / (double)steps);
        }
        TRY(monitor_progress(watcher, "pressing", 0, error));
        TRY(press_step(&stroke->press, stroke->between, &blocked, watcher, error));
        if (!blocked) {
            memcpy(stroke->now, stroke->between, stroke->count * sizeof *stroke->now);
        }
    }
    stroke->placed |= !blocked;
    stroke->blocked = blocked;
    return GLAISE_OK;
}

glaise_status glaise_stroke_move(glaise_stroke *stroke, const glaise_shape *tools,
                                 const glaise_monitor *monitor, glaise_error *error) {
    TRY(read_target(stroke, tools, error));
    size_t count = stroke->count;
    memcpy(stroke->start, stroke->now, count * sizeof *stroke->now);
    memcpy(stroke->tools_before_move, stroke->press.tools, count * sizeof(press_tool));
    grid before = grid_share(&stroke->clay->grid);
    glaise_status status = step_to_target(stroke, monitor, error);
    if (status != GLAISE_OK) {
        grid_assign(&stroke->clay->grid, &before);
        memcpy(stroke->now, stroke->start, count * sizeof *stroke->now);
        memcpy(stroke->press.tools, stroke->tools_before_move, count * sizeof(press_tool));
    }
    grid_release(&before);
    return status;
}

static void finish(glaise_stroke *stroke, glaise_status outcome) {
    if (stroke) {
        press_release(&stroke->press);
        clay_end_edit(stroke->clay, outcome);
        free(stroke->now);
        free(stroke->tools_before_move);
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
    made->tools_before_move = calloc(made->count, sizeof(press_tool));
    if (!press_create(&made->press, clay, made->count) || !made->now || !made->tools_before_move) {
        glaise_stroke_cancel(made);
        return fail_memory(error);
    }
    made->start = made->now + made->count;
    made->target = made->start + made->count;
    made->between = made->target + made->count;
    *stroke = made;
    return GLAISE_OK;
}

glaise_status glaise_stroke_begin(glaise_clay *clay, const glaise_stroke_def *def,
                                  glaise_stroke **stroke, glaise_error *error) {
    *stroke = NULL;
    glaise_stroke_def settings;
    TRY(stroke_read_def(def, &settings, error));
    TRY(stroke_create(clay, &settings, stroke, error));
    glaise_status status = glaise_stroke_move(*stroke, settings.tools, NULL, error);
    if (status != GLAISE_OK) {
        glaise_stroke_cancel(*stroke);
        *stroke = NULL;
    }
    return status;
}

bool glaise_stroke_is_blocked(const glaise_stroke *stroke) {
    return stroke->blocked;
}

void glaise_stroke_end(glaise_stroke *stroke) {
    finish(stroke, GLAISE_OK);
}

void glaise_stroke_cancel(glaise_stroke *stroke) {
    finish(stroke, GLAISE_CANCELLED);
}
