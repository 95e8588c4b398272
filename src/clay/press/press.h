// The press brush: tools that push clay aside, one short step at a time.
#pragma once

#include "clay/clay.h"
#include "clay/press/contact.h"

/// What a tool carries from step to step.
typedef struct press_tool {
    wake wake;     ///< empty until the tool is first placed
    double spread; ///< how many times its usual reach the clay needs, as in a deep hole
} press_tool;

typedef struct press {
    glaise_clay *clay;
    size_t count;
    press_tool *tools, *tools_before_step;
    contact *contacts;
    site site;
    double head;               ///< the height of the wheel's head, in cells
    const glaise_wheel *rings; ///< if set, each pose has passed wheel_to_section and acts all round
} press;

/// Release it even on failure. False if memory ran out.
bool press_create(press *p, glaise_clay *clay, size_t tool_count);

void press_release(press *p);

/// The farthest that a tool should move in one step, in millimetres.
double press_step_length(const press *p, const glaise_shape *tool);

/// Sweeps the tools to these poses, or places them there the first time. If the clay has nowhere to
/// go, sets `*blocked`. Then, as on failure, nothing has changed.
glaise_status press_step(press *p, const glaise_shape *poses, bool *blocked,
                         const glaise_monitor *monitor, glaise_error *error);
