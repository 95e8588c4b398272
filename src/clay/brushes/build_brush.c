// Lays a strip of clay. It fills up to a plane above the surface, so hollows fill first and the
// strip's top is flat.
#include "clay/brushes/dabs/dab.h"

// In radii, at full strength: how far above the mean surface the plane lies. The mean takes in
// the strip behind the tool, so the strip comes out about four times as thick.
static const double THICKNESS = 0.12;

// A dose of 1 leaves e^-RATE of the gap.
#define RATE 4.0

static double lift(const dab *d, spot *s) {
    double thickness = THICKNESS * d->radius * fabs(d->strength);
    double sign = d->strength < 0 ? -1 : 1;
    double gap = clamped(thickness - sign * s->at.z, 0, 2 * thickness);
    return spot_raise(s, sign * RATE * spot_broad_weight(s) * gap);
}

static glaise_status begin(glaise_clay *clay, const glaise_stroke_def *def, size_t tool_count,
                           void **state, glaise_error *error) {
    static const dab_rule rule = {.lift = lift, .most_dose = 1 / RATE, .polish = 2};
    return dabs_begin(&rule, clay, def, tool_count, state, error);
}

const brush_kind BUILD_BRUSH = {
    .name = "build", .begin = begin, DAB_FUNCTIONS, .inverts = true, .usual_strength = 0.5};
