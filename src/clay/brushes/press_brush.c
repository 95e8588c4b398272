#include "base/error.h"
#include "clay/brushes/brush.h"
#include "clay/press/press.h"
#include "clay/stroke/wheel.h"

#include <glaise/surface.h>

// A tool under no pressure keeps this share of its size, since a shape must have some.
static const double LEAST_SCALE = 0.01;

typedef struct pressing {
    press press;
    glaise_shape eased[];
} pressing;

static glaise_status begin(glaise_clay *clay, const glaise_stroke_def *def, size_t tool_count,
                           void **state, glaise_error *error) {
    (void)def;
    pressing *p = malloc(sizeof *p + tool_count * sizeof *p->eased);
    *state = p;
    return p && press_create(&p->press, clay, tool_count) ? GLAISE_OK : fail_memory(error);
}

static double step_length(const void *state, const glaise_shape *tool) {
    return press_step_length(&((const pressing *)state)->press, tool);
}

// Shrinks the tool until it sinks only that share of its depth into the clay as the stroke found
// it.
static glaise_shape ease(const glaise_clay *clay, const glaise_shape *tool, double strength) {
    glaise_hit hit;
    if (strength >= 1 ||
        !glaise_clay_nearest(&(glaise_clay){.now = clay->before_edit}, tool->center, &hit)) {
        return *tool;
    }
    double sunk = fmin(fmax(1 - hit.distance / tool_extent(tool, hit.normal), 0), 1);
    return tool_scaled(tool, fmax(1 - (1 - strength) * sunk, LEAST_SCALE));
}

static glaise_status step(void *state, const brush_step *step, bool *blocked, glaise_error *error) {
    pressing *p = state;
    for (size_t i = 0; i < step->count; i++) {
        p->eased[i] = ease(p->press.clay, &step->to[i], step->to_strengths[i]);
        if (step->rings) {
            p->eased[i] = wheel_to_section(step->rings, &p->eased[i]);
        }
    }
    p->press.rings = step->rings;
    return press_step(&p->press, p->eased, blocked, step->monitor, error);
}

static void release(void *state) {
    press_release(&((pressing *)state)->press);
    free(state);
}

const brush_kind PRESS_BRUSH = {
    .name = "press",
    .begin = begin,
    .step_length = step_length,
    .step = step,
    .release = release,
    .solid = true,
    .makes_rings = true,
};
