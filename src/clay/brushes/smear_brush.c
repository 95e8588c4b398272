// Drags the skin of the clay along the stroke, with its colour. The mass stays the same.
#include "clay/brushes/dabs/dab.h"

// A dose of 1 is a radius of travel, so at full strength the middle keeps up with the tool.
static glaise_vec3 drag(const dab *d, const spot *s) {
    return (glaise_vec3){d->has_heading ? d->radius * d->strength * s->weight : 0, 0, 0};
}

static glaise_status begin(glaise_clay *clay, const glaise_stroke_def *def, size_t tool_count,
                           void **state, glaise_error *error) {
    static const dab_rule rule = {.drag = drag, .polish = 2, .keeps_mass = true};
    return dabs_begin(&rule, clay, def, tool_count, state, error);
}

const brush_kind SMEAR_BRUSH = {
    .name = "smear", .begin = begin, DAB_FUNCTIONS, .usual_strength = 0.6};
