// Sculpting with any brush in tests, and measuring the result.
#pragma once

#include "support/clay.h"

/// A brush with a round tool. Change its fields before use.
typedef struct test_brush {
    glaise_stroke_def def;
    glaise_shape tool;
    const double *pressures;
} test_brush;

/// A stamp gets a lopsided picture: a white square in its top right quarter.
test_brush make_brush(glaise_brush brush, double radius);

glaise_status try_brush(glaise_clay *clay, test_brush brush, const glaise_vec3 *points,
                        size_t count, const glaise_monitor *monitor);

/// TRY_BRUSH(clay, brush, {x, y, z}, ...) makes a stroke along the points.
#define TRY_BRUSH(clay, brush, ...)                                                                \
    try_brush(clay, brush, (const glaise_vec3[]){__VA_ARGS__},                                     \
              sizeof((const glaise_vec3[]){__VA_ARGS__}) / sizeof(glaise_vec3), NULL)

#define BRUSH(clay, brush, ...) CHECK_OK(TRY_BRUSH(clay, brush, __VA_ARGS__))

#define FOR_EACH_MOULDING_BRUSH(brush)                                                             \
    for (glaise_brush brush = GLAISE_BRUSH_BUILD; (brush) <= GLAISE_BRUSH_STAMP; (brush)++)

/// A slab 100 x 60 with cells of 1 mm, whose top is at SLAB_TOP.
glaise_clay *make_slab(double thickness);

#define SLAB_TOP 0.3 ///< between cells

/// Of the highest surface over a point, above SLAB_TOP.
double height_at(const glaise_clay *clay, double x, double z);

/// The largest distance from a vertex of `a`, mapped by `map` unless that is NULL, to `b`.
double farthest_from(const glaise_clay *a, glaise_vec3 (*map)(glaise_vec3), const glaise_clay *b);
