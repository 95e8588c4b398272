// Brushes that mould the surface in dabs, which fall at even distances along the stroke. Such a
// brush only says how far each spot of the surface moves. Lengths are in cells.
#pragma once

#include "clay/brushes/brush.h"
#include "clay/shapes/solid.h"
#include "clay/site/site.h"

#include <glaise/matrix.h>

/// A point of the surface under a dab, in the dab's frame.
typedef struct spot {
    glaise_vec3 at, normal;
    double distance; ///< from the dab's centre: 1 at the tool's edge
    double facing;   ///< falls from 1 to 0 as the surface turns away from the tool
    double weight;   ///< the same, and fading towards the tool's edge
} spot;

typedef ARRAY(spot) spot_list;

enum { DAB_NOTES = 12 };

typedef struct dab {
    solid tool;       ///< its centre is the dab's, and lies on the mean surface
    glaise_mat3 axes; ///< along the stroke, across it, and out of the clay
    bool has_heading; ///< otherwise axes.x is any direction along the surface
    bool reflected;
    glaise_quat rotation; ///< the tool's
    double radius;        ///< the tool's least
    double strength;      ///< with the pressure, and negative when inverted
    double dose;          ///< of work still to do. One pass over a spot gives it about 1
    const site *site;
    const void *settings;    ///< the brush's own, for the whole stroke
    double notes[DAB_NOTES]; ///< the brush's own, for this dab
} dab;

typedef struct dab_rule {
    /// How far a dose of 1 moves the spot along its normal. It may lower the spot's weight.
    double (*lift)(const dab *d, spot *s);
    /// In place of `lift`: how far a dose of 1 carries the spot and its layers, in the dab's frame.
    glaise_vec3 (*drag)(const dab *d, const spot *s);
    /// Fills in the notes, given the surface. Here a spot's weight counts its area too. May be
    /// NULL.
    void (*study)(dab *d, spot *spots, size_t count);
    double most_dose; ///< in one round, for a lift that depends on the surface. 0 for any
    double polish;    ///< as for site_redistance, for each dose of 1
    double reach;     ///< as a spot's distance. 0 stands for 1
    bool keeps_mass;  ///< what is lost or gained is put right by the spots' weights
    bool is_stamp;    ///< each dab has a whole dose, and the tool counts as round
} dab_rule;

/// A brush's `begin` calls this, and its other functions are those below.
glaise_status dabs_begin(const dab_rule *rule, glaise_clay *clay, const glaise_stroke_def *def,
                         size_t tool_count, void **state, glaise_error *error);

typedef struct dab_settings {
    void *data; ///< from memory_take. The stroke frees it
    size_t size;
    double spacing;     ///< between dabs, in radii
    bool needs_heading; ///< the first dab waits for the stroke to set off
} dab_settings;

dab_settings *dabs_settings(void *state);

double dabs_step_length(const void *state, const glaise_shape *tool);
glaise_status dabs_step(void *state, const brush_step *step, bool *blocked, glaise_error *error);
glaise_status dabs_finish(void *state, const glaise_monitor *monitor, glaise_error *error);
void dabs_release(void *state);

/// The rest of a brush_kind.
#define DAB_FUNCTIONS                                                                              \
    .step_length = dabs_step_length, .step = dabs_step, .finish = dabs_finish,                     \
    .release = dabs_release

/// A vector in the dab's frame, as one in the grid's.
static inline glaise_vec3 dab_to_grid(const dab *d, glaise_vec3 v) {
    return glaise_mat3_apply(d->axes, v);
}

static inline glaise_vec3 dab_from_grid(const dab *d, glaise_vec3 v) {
    return glaise_mat3_apply_transposed(d->axes, v);
}

/// Unlike fmin and fmax, this is inlined.
static inline double clamped(double value, double low, double high) {
    return value > low ? (value < high ? value : high) : low;
}

/// Eases from 0 at `from` to 1 at `to`, either way round.
static inline double eased(double value, double from, double to) {
    double t = clamped((value - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

/// The lift that raises a spot by `height` along the dab's own normal.
static inline double spot_raise(const spot *s, double height) {
    return s->normal.z > 0 ? height * s->normal.z : 0;
}

/// A weight that stays high nearer to the tool's edge, for work that should have shoulders.
static inline double spot_broad_weight(const spot *s) {
    return sqrt(s->weight * sqrt(s->weight));
}
