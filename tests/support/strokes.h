// Strokes for tests.
#pragma once

#include "support/clay.h"

void press_together(glaise_clay *clay, const glaise_shape *tools, const glaise_path *paths,
                    size_t count);

void press_with(glaise_clay *clay, glaise_shape tool, const glaise_vec3 *points, size_t count);

/// PRESS(clay, radius, {x, y, z}, ...) presses a sphere along the points.
#define PRESS(clay, radius, ...)                                                                   \
    press_with(clay, glaise_sphere(VEC(0, 0, 0), radius), (const glaise_vec3[]){__VA_ARGS__},      \
               sizeof((const glaise_vec3[]){__VA_ARGS__}) / sizeof(glaise_vec3))

/// Comes down on the surface from a random side, sinks in and drags. The piece is around the
/// origin.
void press_at_random(glaise_clay *clay, uint64_t *seed);
