#include "base/error.h"
#include "clay/brushes/brush.h"
#include "clay/press/press.h"

static glaise_status begin(glaise_clay *clay, const glaise_stroke_def *def, size_t tool_count,
                           void **state, glaise_error *error) {
    (void)def;
    *state = malloc(sizeof(press));
    return *state && press_create(*state, clay, tool_count) ? GLAISE_OK : fail_memory(error);
}

static double step_length(const void *state, const glaise_shape *tool) {
    return press_step_length(state, tool);
}

static glaise_status step(void *state, const brush_step *step, bool *blocked, glaise_error *error) {
    return press_step(state, step->to, blocked, step->monitor, error);
}

static void release(void *state) {
    press_release(state);
    free(state);
}

const brush_kind PRESS_BRUSH = {"press", begin, step_length, step, NULL, release, false};
