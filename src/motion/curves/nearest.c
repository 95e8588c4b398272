// The nearest point of a curve. Within a segment it is a root of the quintic (C - p) . C', whose
// Bernstein coefficients bound the number of roots, so that none is missed.
#include "motion/curves/curve.h"

enum { DEGREE = 5, MOST_HALVINGS = 20, MOST_STEPS = 50 };

typedef struct search {
    glaise_vec3 point;
    const glaise_curve *curve;
    size_t segment;
    double least, u;
} search;

static void consider(search *s, double t) {
    double distance =
        glaise_vec3_distance(cubic_point(&s->curve->segments[s->segment], t), s->point);
    if (distance < s->least) {
        s->least = distance;
        s->u = ((double)s->segment + t) / (double)s->curve->count;
    }
}

// Newton's method, for the one minimum between `low` and `high`.
static double descend(const search *s, double low, double high) {
    const cubic *c = &s->curve->segments[s->segment];
    double t = (low + high) / 2;
    for (int step = 0; step < MOST_STEPS; step++) {
        glaise_vec3 away = glaise_vec3_sub(cubic_point(c, t), s->point), v = cubic_velocity(c, t);
        double slope = glaise_vec3_dot(away, v);
        double bend = glaise_vec3_dot(v, v) + glaise_vec3_dot(away, cubic_acceleration(c, t));
        if (fabs(slope) <= 1e-13 * bend) {
            break;
        }
        *(slope < 0 ? &low : &high) = t;
        double next = t - slope / bend;
        t = next > low && next < high ? next : (low + high) / 2;
    }
    return t;
}

static void isolate(search *s, const double *slopes, double low, double high, int halvings) {
    int changes = 0;
    for (int i = 0; i < DEGREE; i++) {
        changes += (slopes[i] < 0) != (slopes[i + 1] < 0);
    }
    if (changes < 2 || halvings == MOST_HALVINGS) {
        if (changes > 0 && slopes[0] < 0) {
            consider(s, descend(s, low, high));
        }
        return;
    }
    double early[DEGREE + 1], late[DEGREE + 1];
    for (int i = 0; i <= DEGREE; i++) {
        late[i] = slopes[i];
    }
    for (int level = 0; level <= DEGREE; level++) {
        early[level] = late[0];
        for (int i = 0; i < DEGREE - level; i++) {
            late[i] = (late[i] + late[i + 1]) / 2;
        }
    }
    isolate(s, early, low, (low + high) / 2, halvings + 1);
    isolate(s, late, (low + high) / 2, high, halvings + 1);
}

static void search_segment(search *s) {
    static const double OF_3[] = {1, 3, 3, 1}, OF_2[] = {1, 2, 1}, OF_5[] = {1, 5, 10, 10, 5, 1};
    const glaise_vec3 *p = s->curve->segments[s->segment].p;
    glaise_vec3 low = glaise_vec3_min(glaise_vec3_min(p[0], p[1]), glaise_vec3_min(p[2], p[3]));
    glaise_vec3 high = glaise_vec3_max(glaise_vec3_max(p[0], p[1]), glaise_vec3_max(p[2], p[3]));
    glaise_vec3 in_box = glaise_vec3_min(glaise_vec3_max(s->point, low), high);
    if (glaise_vec3_distance(in_box, s->point) >= s->least) {
        return;
    }
    double slopes[DEGREE + 1] = {0};
    for (int i = 0; i < 4; i++) {
        for (int j = 0; j < 3; j++) {
            slopes[i + j] +=
                OF_3[i] * OF_2[j] / OF_5[i + j] *
                glaise_vec3_dot(glaise_vec3_sub(p[i], s->point), glaise_vec3_sub(p[j + 1], p[j]));
        }
    }
    isolate(s, slopes, 0, 1, 0);
}

double glaise_curve_nearest(const glaise_curve *curve, glaise_vec3 point) {
    if (!glaise_vec3_is_finite(point)) {
        return 0;
    }
    search s = {point, curve, 0, INFINITY, 0};
    consider(&s, 0);
    // The joins first: the nearest of them rules out most segments.
    for (; s.segment < curve->count; s.segment++) {
        consider(&s, 1);
    }
    for (s.segment = 0; s.segment < curve->count; s.segment++) {
        search_segment(&s);
    }
    return s.u;
}
