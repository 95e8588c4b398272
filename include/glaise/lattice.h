/// Free-form deformation: a box of control points that bends the space in and around it.
///
/// The map is a cubic B-spline of the points. It passes through the box's corners, and a point
/// moves space up to two points away. Outside the box it goes on straight. So a lattice that is
/// moved, turned or scaled as a whole does just that to all of space.
#ifndef GLAISE_LATTICE_H
#define GLAISE_LATTICE_H

#include <glaise/mesh.h>

#define GLAISE_MAX_LATTICE_POINTS 64 ///< along each axis

typedef struct glaise_lattice glaise_lattice;

/// Spreads `counts` points evenly along the box's x, y and z: at least 2 along each. Refuses a
/// flat box.
GLAISE_API glaise_status glaise_lattice_create(glaise_bounds box, const int counts[3],
                                               glaise_lattice **lattice, glaise_error *error);

GLAISE_API void glaise_lattice_destroy(glaise_lattice *lattice);

GLAISE_API int glaise_lattice_count(const glaise_lattice *lattice, glaise_axis axis);

/// Where a control point started, and where it is. Indices count from 0, and are clamped.
GLAISE_API glaise_vec3 glaise_lattice_rest(const glaise_lattice *lattice, int i, int j, int k);
GLAISE_API glaise_vec3 glaise_lattice_point(const glaise_lattice *lattice, int i, int j, int k);

/// Refuses an index out of range, and a position that is not finite.
GLAISE_API glaise_status glaise_lattice_set(glaise_lattice *lattice, int i, int j, int k,
                                            glaise_vec3 position, glaise_error *error);

/// Where a point goes. `axes`, if not NULL, gets the derivatives by x, y and z. A point that is not
/// finite is given back as it is. Many threads may call this at once.
GLAISE_API glaise_vec3 glaise_lattice_apply(const glaise_lattice *lattice, glaise_vec3 point,
                                            glaise_vec3 axes[3]);

/// A new mesh with its vertices and normals deformed, and the same triangles and colours.
GLAISE_API glaise_status glaise_lattice_apply_to_mesh(const glaise_lattice *lattice,
                                                      const glaise_mesh *rest, glaise_mesh **mesh,
                                                      glaise_error *error);

#endif
