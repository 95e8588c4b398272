#include "script/measures.h"

glaise_status measures_take(glaise_mesh *mesh, surface_measures *measures, glaise_error *error) {
    measures->triangles = glaise_mesh_triangle_count(mesh);
    measures->area = glaise_mesh_area(mesh);
    measures->bounds = glaise_mesh_bounds(mesh);
    glaise_status status =
        glaise_mesh_count_parts(mesh, &measures->parts, &measures->cavities, error);
    glaise_mesh_destroy(mesh);
    return status;
}
