#include "mesh/mesh.h"

#include "base/array.h"
#include "base/error.h"
#include "mesh/colour.h"

#include <string.h>

glaise_mesh *mesh_allocate(size_t vertex_count, size_t triangle_count, bool with_normals) {
    glaise_mesh *mesh = malloc(sizeof *mesh);
    if (!mesh) {
        return NULL;
    }
    *mesh = (glaise_mesh){
        .vertex_count = vertex_count,
        .triangle_count = triangle_count,
        .positions = array_allocate(vertex_count, 3 * sizeof(float)),
        .normals = with_normals ? array_allocate(vertex_count, 3 * sizeof(float)) : NULL,
        .indices = array_allocate(triangle_count, 3 * sizeof(uint32_t)),
    };
    if (!mesh->positions || !mesh->indices || (with_normals && !mesh->normals)) {
        glaise_mesh_destroy(mesh);
        return NULL;
    }
    return mesh;
}

bool mesh_allocate_colours(glaise_mesh *mesh) {
    if (!mesh->colours) {
        mesh->colours = array_allocate(mesh->vertex_count, 3 * sizeof(float));
    }
    return mesh->colours != NULL;
}

static glaise_status check_arrays(const float *positions, size_t vertex_count,
                                  const uint32_t *indices, size_t triangle_count,
                                  glaise_error *error) {
    if (triangle_count > GLAISE_MAX_TRIANGLES || vertex_count / 3 > GLAISE_MAX_TRIANGLES) {
        return FAIL(error, GLAISE_ERROR_LIMIT, "the mesh is past the limit of %d triangles",
                    GLAISE_MAX_TRIANGLES);
    }
    for (size_t i = 0; i < 3 * vertex_count; i++) {
        if (!isfinite(positions[i])) {
            return FAIL(error, GLAISE_ERROR_DATA, "vertex %zu is not a finite number", i / 3);
        }
    }
    for (size_t i = 0; i < 3 * triangle_count; i++) {
        if (indices[i] >= vertex_count) {
            return FAIL(error, GLAISE_ERROR_DATA,
                        "triangle %zu uses vertex %u, but there are only %zu", i / 3, indices[i],
                        vertex_count);
        }
    }
    return GLAISE_OK;
}

glaise_status glaise_mesh_create(const float *positions, size_t vertex_count,
                                 const uint32_t *indices, size_t triangle_count, glaise_mesh **mesh,
                                 glaise_error *error) {
    *mesh = NULL;
    TRY(check_arrays(positions, vertex_count, indices, triangle_count, error));
    *mesh = mesh_allocate(vertex_count, triangle_count, false);
    if (!*mesh) {
        return fail_memory(error);
    }
    if (vertex_count) {
        memcpy((*mesh)->positions, positions, 3 * vertex_count * sizeof *positions);
    }
    if (triangle_count) {
        memcpy((*mesh)->indices, indices, 3 * triangle_count * sizeof *indices);
    }
    return GLAISE_OK;
}

void glaise_mesh_destroy(glaise_mesh *mesh) {
    if (mesh) {
        free(mesh->positions);
        free(mesh->normals);
        free(mesh->colours);
        free(mesh->indices);
        free(mesh);
    }
}

size_t glaise_mesh_vertex_count(const glaise_mesh *mesh) {
    return mesh->vertex_count;
}

size_t glaise_mesh_triangle_count(const glaise_mesh *mesh) {
    return mesh->triangle_count;
}

const float *glaise_mesh_positions(const glaise_mesh *mesh) {
    return mesh->positions;
}

const float *glaise_mesh_normals(const glaise_mesh *mesh) {
    return mesh->normals;
}

const uint32_t *glaise_mesh_indices(const glaise_mesh *mesh) {
    return mesh->indices;
}

const float *glaise_mesh_colours(const glaise_mesh *mesh) {
    return mesh->colours;
}

glaise_status glaise_mesh_set_colours(glaise_mesh *mesh, const float *colours,
                                      glaise_error *error) {
    if (!colours) {
        free(mesh->colours);
        mesh->colours = NULL;
        return GLAISE_OK;
    }
    if (!mesh_allocate_colours(mesh)) {
        return fail_memory(error);
    }
    for (size_t i = 0; i < 3 * mesh->vertex_count; i++) {
        mesh->colours[i] = (float)colour_clamp(colours[i]);
    }
    return GLAISE_OK;
}
