// The distance field between its cells. Points and lengths are in cells.
#pragma once

#include "clay/grid.h"

/// The eight cells around a point, at index `x + 2 y + 4 z`, as distances.
void field_corners(const grid *g, int3 low, double corners[8]);

/// Trilinear interpolation, at a point's offset from the lowest corner.
double field_interpolate(const double corners[8], glaise_vec3 offset);

/// The signed distance, clamped to the band. The point must lie within the grid's extent.
double field_distance(const grid *g, glaise_vec3 point);

/// Interpolated central differences, as for the mesh's normals. Zero where the field is flat.
glaise_vec3 field_normal(const grid *g, glaise_vec3 point);
