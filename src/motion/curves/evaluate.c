// Points and derivatives of a curve.
#include "motion/curves/curve.h"

glaise_vec3 cubic_point(const cubic *c, double t) {
    if (t >= 1) {
        return c->p[3];
    }
    glaise_vec3 middle = glaise_vec3_lerp(c->p[1], c->p[2], t);
    glaise_vec3 early = glaise_vec3_lerp(glaise_vec3_lerp(c->p[0], c->p[1], t), middle, t);
    glaise_vec3 late = glaise_vec3_lerp(middle, glaise_vec3_lerp(c->p[2], c->p[3], t), t);
    return glaise_vec3_lerp(early, late, t);
}

glaise_vec3 cubic_acceleration(const cubic *c, double t) {
    glaise_vec3 middle = glaise_vec3_sub(c->p[2], c->p[1]);
    glaise_vec3 early = glaise_vec3_sub(middle, glaise_vec3_sub(c->p[1], c->p[0]));
    glaise_vec3 late = glaise_vec3_sub(glaise_vec3_sub(c->p[3], c->p[2]), middle);
    return glaise_vec3_scale(glaise_vec3_lerp(early, late, t), 6);
}

double curve_wrap(const glaise_curve *curve, double value, double end) {
    if (curve->closed && (value < 0 || value > end)) {
        value = fmod(value, end);
        value += value < 0 ? end : 0;
    }
    return value > 0 ? (value < end ? value : end) : 0;
}

size_t curve_locate(const glaise_curve *curve, double u, size_t parts, double *within) {
    double place = curve_wrap(curve, u, 1) * (double)parts;
    size_t part = place < (double)parts ? (size_t)place : parts - 1;
    *within = place - (double)part;
    return part;
}

static const cubic *segment_at(const glaise_curve *curve, double u, double *t) {
    return &curve->segments[curve_locate(curve, u, curve->count, t)];
}

size_t glaise_curve_segments(const glaise_curve *curve) {
    return curve->count;
}

bool glaise_curve_is_closed(const glaise_curve *curve) {
    return curve->closed;
}

glaise_vec3 glaise_curve_point(const glaise_curve *curve, double u) {
    double t;
    const cubic *c = segment_at(curve, u, &t);
    return cubic_point(c, t);
}

glaise_vec3 glaise_curve_velocity(const glaise_curve *curve, double u) {
    double t;
    const cubic *c = segment_at(curve, u, &t);
    return glaise_vec3_scale(cubic_velocity(c, t), (double)curve->count);
}

glaise_vec3 glaise_curve_acceleration(const glaise_curve *curve, double u) {
    double t, count = (double)curve->count;
    const cubic *c = segment_at(curve, u, &t);
    return glaise_vec3_scale(cubic_acceleration(c, t), count * count);
}

// The first derivative that is more than rounding error points the way.
static bool find_direction(const cubic *c, double t, glaise_vec3 *direction) {
    glaise_vec3 start = cubic_acceleration(c, 0), end = cubic_acceleration(c, 1);
    glaise_vec3 derivatives[] = {cubic_velocity(c, t),
                                 glaise_vec3_scale(cubic_acceleration(c, t), t < 1 ? 1 : -1),
                                 glaise_vec3_sub(end, start)};
    double noise = 1e-12 * (glaise_vec3_norm(start) + glaise_vec3_norm(end));
    for (int i = 0; i < 3; i++) {
        if (glaise_vec3_norm(derivatives[i]) > noise) {
            *direction = glaise_vec3_normalize(derivatives[i]);
            return true;
        }
    }
    return false;
}

glaise_vec3 glaise_curve_direction(const glaise_curve *curve, double u) {
    glaise_vec3 direction = {0, 0, 0};
    double t;
    size_t here = curve_locate(curve, u, curve->count, &t);
    size_t ahead = curve->closed ? curve->count : curve->count - here;
    for (size_t i = 0; i < ahead; i++) {
        if (find_direction(&curve->segments[(here + i) % curve->count], i ? 0 : t, &direction)) {
            return direction;
        }
    }
    while (here > 0 && !find_direction(&curve->segments[here - 1], 1, &direction)) {
        here--;
    }
    return direction;
}

size_t glaise_curve_flatten(const glaise_curve *curve, double tolerance, double *parameters,
                            size_t capacity) {
    size_t count = 0;
    for (size_t i = 0; i < curve->count; i++) {
        // A leg of h in t strays by at most h * h / 8 of the greatest acceleration.
        const cubic *c = &curve->segments[i];
        double bend = fmax(glaise_vec3_norm(cubic_acceleration(c, 0)),
                           glaise_vec3_norm(cubic_acceleration(c, 1)));
        double wanted = tolerance > 0 ? ceil(sqrt(bend / (8 * tolerance))) : INFINITY;
        size_t legs = (size_t)fmin(fmax(wanted, 1), GLAISE_MAX_CURVE_CHORDS);
        for (size_t leg = 0; leg < legs && count + leg < capacity; leg++) {
            parameters[count + leg] =
                ((double)i + (double)leg / (double)legs) / (double)curve->count;
        }
        count += legs;
    }
    if (count < capacity) {
        parameters[count] = 1;
    }
    return count + 1;
}
