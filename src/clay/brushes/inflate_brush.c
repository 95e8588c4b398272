// Swells the surface along its own normals, so limbs fatten and cracks close.
#include "clay/brushes/dabs/dab.h"

// In radii, at full strength.
static const double SWELLING = 0.35;

static double lift(const dab *d, spot *s) {
    return SWELLING * d->radius * d->strength * s->weight;
}

static glaise_status begin(glaise_clay *clay, const glaise_stroke_def *def, size_t tool_count,
                           void **state, glaise_error *error) {
    static const dab_rule rule = {.lift = lift, .polish = 2};
    return dabs_begin(&rule, clay, def, tool_count, state, error);
}

const brush_kind INFLATE_BRUSH = {
    .name = "inflate", .begin = begin, DAB_FUNCTIONS, .inverts = true, .usual_strength = 0.5};
