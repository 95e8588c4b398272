/// Fewer triangles for the same shape.
#ifndef GLAISE_SIMPLIFY_H
#define GLAISE_SIMPLIFY_H

#include <glaise/mesh.h>

/// Simplifies a closed, manifold mesh to at most `triangles`. It stays closed and manifold, also
/// when welded by position, and keeps its parts, holes and volume. Where those need more triangles,
/// it gives the fewest it can, and warns. It has normals if `mesh` has. At very low counts, walls
/// that are thinner than the triangles' error may cross each other.
GLAISE_API glaise_status glaise_mesh_simplify(glaise_context *context, const glaise_mesh *mesh,
                                              size_t triangles, const glaise_monitor *monitor,
                                              glaise_mesh **simplified, glaise_error *error);

#endif
