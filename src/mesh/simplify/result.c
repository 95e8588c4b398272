// The simplified mesh, with its normals.
#include "mesh/simplify/simplifier.h"

#include <stdlib.h>

static double corner_angle(const glaise_mesh *mesh, uint32_t edge, double twice_area) {
    glaise_vec3 corner = mesh_vertex(mesh, edge_start(mesh, edge));
    glaise_vec3 ahead = mesh_vertex(mesh, edge_end(mesh, edge));
    glaise_vec3 behind = mesh_vertex(mesh, edge_start(mesh, edge_previous(edge)));
    return atan2(twice_area,
                 glaise_vec3_dot(glaise_vec3_sub(ahead, corner), glaise_vec3_sub(behind, corner)));
}

// Faces count by area as well as by angle. A vertex between a broad flat face and a narrow bevel
// then takes the flat face's normal, and the shading turns on the bevel.
static bool fill_normals(glaise_mesh *mesh) {
    glaise_vec3 *sums = calloc(mesh->vertex_count + 1, sizeof *sums);
    if (!sums) {
        return false;
    }
    for (uint32_t edge = 0; edge < 3 * mesh->triangle_count; edge++) {
        glaise_vec3 area = mesh_area_vector(mesh, edge / 3);
        double angle = corner_angle(mesh, edge, glaise_vec3_norm(area));
        glaise_vec3 *sum = &sums[edge_start(mesh, edge)];
        *sum = glaise_vec3_add(*sum, glaise_vec3_scale(area, angle));
    }
    for (size_t v = 0; v < mesh->vertex_count; v++) {
        bool cancelled = glaise_vec3_norm(sums[v]) == 0;
        glaise_vec3 normal = cancelled ? (glaise_vec3){0, 1, 0} : glaise_vec3_normalize(sums[v]);
        mesh->normals[3 * v] = (float)normal.x;
        mesh->normals[3 * v + 1] = (float)normal.y;
        mesh->normals[3 * v + 2] = (float)normal.z;
    }
    free(sums);
    return true;
}

glaise_mesh *simplifier_result(const simplifier *s, bool with_normals, uint32_t *scratch) {
    const glaise_mesh *mesh = s->mesh;
    uint32_t *new_number = scratch; // counted from 1, in order of first use
    memset(new_number, 0, mesh->vertex_count * sizeof *new_number);
    uint32_t used = 0;
    for (size_t corner = 0; corner < 3 * mesh->triangle_count; corner++) {
        uint32_t *number = &new_number[mesh->indices[corner]];
        *number = *number ? *number : ++used;
    }
    glaise_mesh *result = mesh_allocate(used, mesh->triangle_count, with_normals);
    if (!result || (mesh->colours && !mesh_allocate_colours(result))) {
        glaise_mesh_destroy(result);
        return NULL;
    }
    for (size_t corner = 0; corner < 3 * mesh->triangle_count; corner++) {
        size_t from = mesh->indices[corner], to = new_number[from] - 1;
        result->indices[corner] = (uint32_t)to;
        memcpy(result->positions + 3 * to, mesh->positions + 3 * from, 3 * sizeof(float));
        if (mesh->colours) {
            memcpy(result->colours + 3 * to, mesh->colours + 3 * from, 3 * sizeof(float));
        }
    }
    if (with_normals && !fill_normals(result)) {
        glaise_mesh_destroy(result);
        return NULL;
    }
    return result;
}
