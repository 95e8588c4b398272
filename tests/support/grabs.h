// Grabs and pushes for tests.
#pragma once

#include "support/clay.h"

/// A bar of radius 10 from the origin, with a fluidity of 0.
glaise_clay *make_bar(double cell, glaise_vec3 end);

void set_fluidity(glaise_clay *clay, double fluidity);
void pin_at(glaise_clay *clay, glaise_vec3 center, double radius);

void grab_and_turn(glaise_clay *clay, glaise_vec3 at, double radius, glaise_vec3 move,
                   glaise_vec3 axis, double degrees);

static inline void grab_and_move(glaise_clay *clay, glaise_vec3 at, double radius,
                                 glaise_vec3 move) {
    grab_and_turn(clay, at, radius, move, VEC(0, 1, 0), 0);
}

void push_along(glaise_clay *clay, double radius, glaise_vec3 from, glaise_vec3 to);

/// The signed distance to the surface.
double distance_to(const glaise_clay *clay, glaise_vec3 point);

typedef struct deviation {
    double rms, most;
} deviation;

/// Of the first clay's surface from the second's, at a few hundred points.
deviation deviation_between(const glaise_clay *clay, const glaise_clay *other);

/// Fails unless the cells in a ball that are within `depth` cells outside the old clay are the
/// same.
void check_same_cells(const glaise_clay *clay, const glaise_clay *old, glaise_vec3 center,
                      double radius, double depth);
