#include "mesh/join.h"

#include "base/error.h"
#include "mesh/colour.h"
#include "mesh/mesh.h"

#include <string.h>

static bool join_colours(glaise_mesh *const *meshes, size_t count, glaise_mesh *all) {
    for (size_t i = 0; i < count; i++) {
        if (meshes[i]->colours && !mesh_allocate_colours(all)) {
            return false;
        }
    }
    float *out = all->colours;
    for (size_t i = 0; out && i < count; i++) {
        for (size_t k = 0; k < 3 * meshes[i]->vertex_count; k++) {
            *out++ = meshes[i]->colours ? meshes[i]->colours[k] : PLAIN_COLOUR[k % 3];
        }
    }
    return true;
}

glaise_status mesh_join(glaise_mesh *const *meshes, size_t count, glaise_mesh **joined,
                        glaise_error *error) {
    size_t vertices = 0, triangles = 0;
    for (size_t i = 0; i < count; i++) {
        vertices += meshes[i]->vertex_count;
        triangles += meshes[i]->triangle_count;
    }
    if (triangles > GLAISE_MAX_TRIANGLES) {
        return FAIL(error, GLAISE_ERROR_LIMIT,
                    "the pieces have more than %d triangles together: use larger cells",
                    GLAISE_MAX_TRIANGLES);
    }
    glaise_mesh *all = *joined = mesh_allocate(vertices, triangles, true);
    if (!all || !join_colours(meshes, count, all)) {
        glaise_mesh_destroy(all);
        *joined = NULL;
        return fail_memory(error);
    }
    size_t first = 0;
    uint32_t *index = all->indices;
    for (size_t i = 0; i < count; first += meshes[i++]->vertex_count) {
        size_t size = 3 * meshes[i]->vertex_count * sizeof(float);
        if (size) {
            memcpy(all->positions + 3 * first, meshes[i]->positions, size);
            memcpy(all->normals + 3 * first, meshes[i]->normals, size);
        }
        for (size_t corner = 0; corner < 3 * meshes[i]->triangle_count; corner++) {
            *index++ = meshes[i]->indices[corner] + (uint32_t)first;
        }
    }
    return GLAISE_OK;
}
