// Draws the surface towards the quadric that fits it best under the brush. Planes, balls and rods
// are quadrics, so they keep their shape while bumps of any smaller size go. Clay that is much
// thinner or thicker than most under the brush is another form, such as a limb, and is left out.
#include "clay/brushes/dabs/quadric.h"
#include "clay/brushes/dabs/spots.h"

// At full strength, a dose of 1 leaves e^-RATE of a bump.
#define RATE 6.0

// In radii. Clay that is thicker than this is all alike.
static const double THICK = 1.5;

// The mean of the normals' upward parts is about 0.5 on a limb, and 0.8 on a very rough wall.
static const double LIMB_UPWARD = 0.6, WALL_UPWARD = 0.8;

// Cosines between a spot's normal and the quadric's. What stands upright on it, such as the root of
// a limb, stays: a steep bump sinks from its top instead.
static const double UPRIGHT = 0.3, SLOPING = 0.7;

// In radii. What stands taller than this over a spot is no bump.
static const double TALL = 0.6;

// In thicknesses.
static const double LIMB_REACH = 0.6;

enum { THICKNESS_NOTE = QUADRIC_TERMS, NARROWING_NOTE, THICKNESS_BINS = 32 };

// In the grid. Its origin is half a cell on, so that rounding down finds the nearest cell.
typedef struct ray {
    glaise_vec3 origin, direction;
} ray;

static inline ray ray_from(const dab *d, const spot *s, glaise_vec3 direction) {
    glaise_vec3 start = glaise_vec3_add(d->tool.center, dab_to_grid(d, s->at));
    return (ray){glaise_vec3_add(start, (glaise_vec3){0.5, 0.5, 0.5}), dab_to_grid(d, direction)};
}

static inline double distance_along(const dab *d, const ray *r, double length) {
    int3 cell = int3_floor(glaise_vec3_add(r->origin, glaise_vec3_scale(r->direction, length)));
    return (double)site_cell(d->site, cell) / CELL_UNIT;
}

static double thickness_at(const dab *d, const spot *s) {
    ray outward = ray_from(d, s, s->normal);
    double most = THICK * d->radius;
    double depth = 1.5;
    while (depth < most) {
        double distance = distance_along(d, &outward, -depth);
        if (distance >= 0) {
            return clamped(depth - distance, 1, most);
        }
        depth += 1 - distance;
    }
    return most;
}

// A thickness is measured to about a cell, which must not count as a difference.
static double likeness(double thickness, double usual) {
    double ratio = (thickness + 1) / (usual + 1);
    return eased(ratio < 1 ? ratio : 1 / ratio, 0.5, 0.75);
}

// The median, weighted towards the middle of the brush. Leaves each spot's in its `distance`.
static double usual_thickness(const dab *d, spot *spots, size_t count) {
    double bin = THICK * d->radius / THICKNESS_BINS;
    double weights[THICKNESS_BINS + 1] = {0};
    double total = 0;
    for (spot *s = spots; s < spots + count; s++) {
        double weight = s->weight * (1 - s->distance);
        s->distance = thickness_at(d, s);
        weights[(int)(s->distance / bin + 0.5)] += weight;
        total += weight;
    }
    int median = 0;
    double below = weights[0];
    while (below < total / 2 && median < THICKNESS_BINS) {
        below += weights[++median];
    }
    return median * bin;
}

// A limb's tip and root are no bumps, so on a limb the brush narrows to less than its thickness.
// Unlike a thin wall, a limb has normals that point many ways. Gives one over the reach.
static double narrowing(const dab *d, const spot *spots, size_t count, double thickness) {
    double upward = 0;
    double total = 0;
    for (const spot *s = spots; s < spots + count; s++) {
        upward += s->weight * s->normal.z;
        total += s->weight;
    }
    double limb = eased(upward / total, WALL_UPWARD, LIMB_UPWARD) *
                  eased(thickness, THICK * d->radius, d->radius);
    return limb / (LIMB_REACH * thickness + 1);
}

static double within_reach(const dab *d, const spot *s) {
    double inside = clamped(1 - glaise_vec3_dot(s->at, s->at) * d->notes[NARROWING_NOTE] *
                                    d->notes[NARROWING_NOTE],
                            0, 1);
    return inside * inside;
}

// 0 at the foot of something tall. A limb's fillet would bend the quadric towards it, and digging
// the fillet out would undercut the limb a little more in each pass.
static double headroom(const dab *d, const spot *s, glaise_vec3 up) {
    ray upward = ray_from(d, s, up);
    return eased(distance_along(d, &upward, fmax(TALL * d->radius, BAND)), 1, 3);
}

// How far a spot lies above the quadric, along its own normal. Lowers its weight if it belongs to
// another form.
static double weigh_against_quadric(const dab *d, spot *s) {
    glaise_vec3 gradient;
    double value = quadric_at(d->notes, s->at, &gradient);
    // Near the quadric's centre its gradient vanishes, and no longer points to its surface.
    double steepness = clamped(glaise_vec3_dot(gradient, gradient), 0.25, INFINITY);
    double agreement = clamped(glaise_vec3_dot(gradient, s->normal), 0, INFINITY);
    s->weight *= eased(agreement / sqrt(steepness), UPRIGHT, SLOPING) *
                 headroom(d, s, glaise_vec3_normalize(gradient));
    return value * agreement / steepness;
}

static void study(dab *d, spot *spots, size_t count) {
    double usual = usual_thickness(d, spots, count);
    for (spot *s = spots; s < spots + count; s++) {
        s->weight *= likeness(s->distance, usual);
    }
    d->notes[THICKNESS_NOTE] = usual;
    d->notes[NARROWING_NOTE] = narrowing(d, spots, count, usual);
    for (spot *s = spots; s < spots + count; s++) {
        s->weight *= within_reach(d, s);
    }
    // The first fit tells which spots will move, and the second is to those alone.
    bool fits = quadric_fit(spots, count, d->radius, d->notes);
    for (spot *s = spots; fits && s < spots + count; s++) {
        weigh_against_quadric(d, s);
    }
    if (!fits || !quadric_fit(spots, count, d->radius, d->notes)) {
        d->strength = 0;
    }
}

static double lift(const dab *d, spot *s) {
    s->weight *= within_reach(d, s);
    if (s->weight == 0) {
        return 0;
    }
    s->weight *= likeness(thickness_at(d, s), d->notes[THICKNESS_NOTE]);
    double height = weigh_against_quadric(d, s);
    return -RATE * d->strength * s->weight * height;
}

static glaise_status begin(glaise_clay *clay, const glaise_stroke_def *def, size_t tool_count,
                           void **state, glaise_error *error) {
    static const dab_rule rule = {
        .lift = lift, .study = study, .most_dose = 1 / RATE, .polish = 2, .keeps_mass = true};
    return dabs_begin(&rule, clay, def, tool_count, state, error);
}

const brush_kind SMOOTH_BRUSH = {
    .name = "smooth", .begin = begin, DAB_FUNCTIONS, .usual_strength = 0.5};
