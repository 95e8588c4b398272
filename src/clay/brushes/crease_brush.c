// Cuts a sharp line with rounded lips, and pinches the surface towards it. Inverted, it raises a
// sharp ridge.
#include "clay/brushes/dabs/dab.h"

// In radii, at full strength.
static const double DEPTH = 0.7;

// At full strength, the share of its distance from the line by which a pass draws a spot in.
static const double PINCH = 0.5;

// In cells: the radius of the line's bottom. A sharper one would show the grid.
static const double BLUNTNESS = 0.8;

// The cusp runs along the stroke, so that dabs join without beads.
static double lift(const dab *d, spot *s) {
    glaise_vec3 aside = {d->has_heading ? 0 : s->at.x, s->at.y, 0};
    double away = sqrt(glaise_vec3_dot(aside, aside) + BLUNTNESS * BLUNTNESS) - BLUNTNESS;
    double cusp = clamped(1 - away / d->radius, 0, 1);
    double pinch = -PINCH * fabs(d->strength) * cusp * glaise_vec3_dot(aside, s->normal);
    return s->weight *
           (spot_raise(s, -DEPTH * d->radius * d->strength * cusp * cusp * cusp) + pinch);
}

static glaise_status begin(glaise_clay *clay, const glaise_stroke_def *def, size_t tool_count,
                           void **state, glaise_error *error) {
    static const dab_rule rule = {.lift = lift, .polish = 1};
    return dabs_begin(&rule, clay, def, tool_count, state, error);
}

const brush_kind CREASE_BRUSH = {
    .name = "crease", .begin = begin, DAB_FUNCTIONS, .inverts = true, .usual_strength = 0.5};
