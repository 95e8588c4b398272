// Every kind of curve is held as Bezier segments.
#pragma once

#include <glaise/curves.h>

typedef struct cubic {
    glaise_vec3 p[4];
} cubic;

struct glaise_curve {
    glaise_context *context;
    size_t bytes;
    size_t count, chords;
    bool closed;
    double *lengths; ///< up to the start of each chord, and then the whole
    cubic segments[];
};

/// Fills in the table of lengths.
void curve_measure(glaise_curve *curve);

/// Brings a value into 0 to `end`, as the public header says.
double curve_wrap(const glaise_curve *curve, double value, double end);

/// Which of `parts` equal parts holds `u`, and how far into it that is, from 0 to 1.
size_t curve_locate(const glaise_curve *curve, double u, size_t parts, double *within);

glaise_vec3 cubic_point(const cubic *c, double t);
glaise_vec3 cubic_acceleration(const cubic *c, double t);

static inline glaise_vec3 cubic_velocity(const cubic *c, double t) {
    glaise_vec3 middle = glaise_vec3_sub(c->p[2], c->p[1]);
    glaise_vec3 early = glaise_vec3_lerp(glaise_vec3_sub(c->p[1], c->p[0]), middle, t);
    glaise_vec3 late = glaise_vec3_lerp(middle, glaise_vec3_sub(c->p[3], c->p[2]), t);
    return glaise_vec3_scale(glaise_vec3_lerp(early, late, t), 3);
}
