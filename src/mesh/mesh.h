#pragma once

#include <glaise/mesh.h>

/// The arrays come from malloc, and belong to the mesh.
struct glaise_mesh {
    size_t vertex_count;
    size_t triangle_count;
    float *positions;
    float *normals; ///< may be NULL
    uint32_t *indices;
    float *colours; ///< may be NULL
};

/// A mesh whose arrays are still to be filled in. NULL if memory ran out.
glaise_mesh *mesh_allocate(size_t vertex_count, size_t triangle_count, bool with_normals);

/// Gives the mesh colours that are still to be filled in, unless it has some. False if memory ran
/// out.
bool mesh_allocate_colours(glaise_mesh *mesh);

static inline glaise_vec3 mesh_vertex(const glaise_mesh *mesh, size_t vertex) {
    const float *p = mesh->positions + 3 * vertex;
    return (glaise_vec3){p[0], p[1], p[2]};
}

static inline glaise_vec3 mesh_corner(const glaise_mesh *mesh, size_t triangle, int corner) {
    return mesh_vertex(mesh, mesh->indices[3 * triangle + (size_t)corner]);
}

/// Along the triangle's normal, and twice its area long.
static inline glaise_vec3 mesh_area_vector(const glaise_mesh *mesh, size_t triangle) {
    glaise_vec3 a = mesh_corner(mesh, triangle, 0);
    return glaise_vec3_cross(glaise_vec3_sub(mesh_corner(mesh, triangle, 1), a),
                             glaise_vec3_sub(mesh_corner(mesh, triangle, 2), a));
}

/// The signed volume of the tetrahedron between a triangle and `apex`.
static inline double mesh_cone_volume(const glaise_mesh *mesh, size_t triangle, glaise_vec3 apex) {
    glaise_vec3 out = glaise_vec3_sub(mesh_corner(mesh, triangle, 0), apex);
    return glaise_vec3_dot(out, mesh_area_vector(mesh, triangle)) / 6;
}
