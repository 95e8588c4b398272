// Draws the surface towards its mean plane, from above and from below.
#include "clay/brushes/dabs/dab.h"

// At full strength, a dose of 1 leaves e^-RATE of the height.
#define RATE 8.0

static double lift(const dab *d, spot *s) {
    // Filling fades early, or on a round form it would raise a rim around the facet.
    double weight = s->at.z > 0 ? spot_broad_weight(s) : s->weight * s->weight * s->weight;
    return spot_raise(s, -RATE * d->strength * weight * s->at.z);
}

static glaise_status begin(glaise_clay *clay, const glaise_stroke_def *def, size_t tool_count,
                           void **state, glaise_error *error) {
    static const dab_rule rule = {.lift = lift, .most_dose = 1 / RATE, .polish = 2};
    return dabs_begin(&rule, clay, def, tool_count, state, error);
}

const brush_kind FLATTEN_BRUSH = {
    .name = "flatten", .begin = begin, DAB_FUNCTIONS, .usual_strength = 0.5};
