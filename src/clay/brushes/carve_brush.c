// Digs a round groove, straight down into the mean surface. Inverted, it draws a round ridge.
#include "clay/brushes/dabs/dab.h"

// In radii, at full strength.
static const double DEPTH = 0.6;

static double lift(const dab *d, spot *s) {
    return spot_raise(s, -DEPTH * d->radius * d->strength * s->weight);
}

static glaise_status begin(glaise_clay *clay, const glaise_stroke_def *def, size_t tool_count,
                           void **state, glaise_error *error) {
    static const dab_rule rule = {.lift = lift, .polish = 2};
    return dabs_begin(&rule, clay, def, tool_count, state, error);
}

const brush_kind CARVE_BRUSH = {
    .name = "carve", .begin = begin, DAB_FUNCTIONS, .inverts = true, .usual_strength = 0.5};
