// Between a curve's parameter and the distance along it.
#include "motion/curves/curve.h"

// Of the length of a segment's control polygon.
static const double TOLERANCE = 1e-13;

enum { MOST_HALVINGS = 24, MOST_STEPS = 60 };

static double speed_of(const cubic *c, double t) {
    return glaise_vec3_norm(cubic_velocity(c, t));
}

static double tolerance_of(const cubic *c) {
    return TOLERANCE *
           (glaise_vec3_distance(c->p[0], c->p[1]) + glaise_vec3_distance(c->p[1], c->p[2]) +
            glaise_vec3_distance(c->p[2], c->p[3]));
}

// Gauss-Lobatto with five points. Plain Gauss would miss a cusp that lies close to an end.
static double estimate(const cubic *c, double from, double to) {
    double half = (to - from) / 2, middle = from + half, inner = half * sqrt(3.0 / 7);
    return half * ((speed_of(c, from) + speed_of(c, to)) / 10 +
                   (speed_of(c, middle - inner) + speed_of(c, middle + inner)) * (49.0 / 90) +
                   speed_of(c, middle) * (32.0 / 45));
}

static double refine(const cubic *c, double from, double to, double whole, double tolerance,
                     int halvings) {
    double middle = (from + to) / 2;
    double early = estimate(c, from, middle), late = estimate(c, middle, to);
    if (fabs(early + late - whole) <= tolerance || halvings == MOST_HALVINGS) {
        return early + late;
    }
    return refine(c, from, middle, early, tolerance, halvings + 1) +
           refine(c, middle, to, late, tolerance, halvings + 1);
}

// The length of a chord's arc, up to the share `within` of its parameter.
static double arc_of(const glaise_curve *curve, size_t chord, double within) {
    const cubic *c = &curve->segments[chord / curve->chords];
    double place = (double)(chord % curve->chords), chords = (double)curve->chords;
    double from = place / chords, to = (place + within) / chords;
    return refine(c, from, to, estimate(c, from, to), tolerance_of(c), 0);
}

static size_t chord_count(const glaise_curve *curve) {
    return curve->count * curve->chords;
}

void curve_measure(glaise_curve *curve) {
    curve->lengths[0] = 0;
    for (size_t chord = 0; chord < chord_count(curve); chord++) {
        curve->lengths[chord + 1] = curve->lengths[chord] + arc_of(curve, chord, 1);
    }
}

double glaise_curve_length(const glaise_curve *curve) {
    return curve->lengths[chord_count(curve)];
}

double glaise_curve_distance(const glaise_curve *curve, double u) {
    double within;
    size_t chord = curve_locate(curve, u, chord_count(curve), &within);
    return curve->lengths[chord] + arc_of(curve, chord, within);
}

double glaise_curve_distance_fast(const glaise_curve *curve, double u) {
    double within;
    const double *length = curve->lengths + curve_locate(curve, u, chord_count(curve), &within);
    return (1 - within) * length[0] + within * length[1];
}

// The last chord that starts at or before a distance, and the share of its length up to there.
static size_t find_chord(const glaise_curve *curve, double distance, double *share) {
    distance = curve_wrap(curve, distance, glaise_curve_length(curve));
    size_t low = 0;
    for (size_t left = chord_count(curve); left > 1; left -= left / 2) {
        low += curve->lengths[low + left / 2] <= distance ? left / 2 : 0;
    }
    double length = curve->lengths[low + 1] - curve->lengths[low];
    *share = length > 0 ? (distance - curve->lengths[low]) / length : 1;
    return low;
}

double glaise_curve_parameter_fast(const glaise_curve *curve, double distance) {
    double share;
    size_t chord = find_chord(curve, distance, &share);
    return ((double)chord + share) / (double)chord_count(curve);
}

// Newton's method from the table's answer. A step that leaves the bracket, as it does where the
// curve rests, halves the bracket instead.
double glaise_curve_parameter(const glaise_curve *curve, double distance) {
    double within, low = 0, high = 1, chords = (double)curve->chords;
    size_t chord = find_chord(curve, distance, &within);
    const cubic *c = &curve->segments[chord / curve->chords];
    double wanted = within * (curve->lengths[chord + 1] - curve->lengths[chord]);
    double tolerance = 10 * tolerance_of(c);
    for (int step = 0; step < MOST_STEPS && within > 0 && within < 1; step++) {
        double excess = arc_of(curve, chord, within) - wanted;
        if (fabs(excess) <= tolerance) {
            break;
        }
        *(excess < 0 ? &low : &high) = within;
        double t = ((double)(chord % curve->chords) + within) / chords;
        double next = within - excess * chords / speed_of(c, t);
        within = next > low && next < high ? next : (low + high) / 2;
    }
    return ((double)chord + within) / (double)chord_count(curve);
}
