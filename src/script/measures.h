// The figures of a surface, for scripts and for `glaise info`.
#pragma once

#include <glaise/mesh.h>

typedef struct surface_measures {
    size_t triangles, parts, cavities;
    double area;
    glaise_bounds bounds;
} surface_measures;

/// Measures the mesh and destroys it.
glaise_status measures_take(glaise_mesh *mesh, surface_measures *measures, glaise_error *error);
