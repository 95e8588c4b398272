// The convex hull, by Qhull, which must not see flat input or NaN.
#include <glaise/bounds.h>
#include <glaise/vector.h>

#include "base/array.h"
#include "base/error.h"
#include "mesh/mesh.h"

#include <libqhull_r/libqhull_r.h>

// As a share of the largest coordinate: a few roundings of a float.
static const double FLAT = 5e-7;

static glaise_status check_volume(const double *xyz, size_t count, double largest,
                                  glaise_error *error) {
    static const char *const LIE[] = {"at one place", "on a line", "in one plane"};
    glaise_vec3 spanned[3];
    for (int rank = 0; rank < 3; rank++) {
        glaise_vec3 widest = {0, 0, 0};
        for (const double *p = xyz; p < xyz + 3 * count; p += 3) {
            glaise_vec3 rest = {p[0] - xyz[0], p[1] - xyz[1], p[2] - xyz[2]};
            for (int i = 0; i < rank; i++) {
                rest = glaise_vec3_add_scaled(rest, spanned[i], -glaise_vec3_dot(rest, spanned[i]));
            }
            widest = glaise_vec3_dot(rest, rest) > glaise_vec3_dot(widest, widest) ? rest : widest;
        }
        if (glaise_vec3_norm(widest) <= FLAT * largest) {
            return FAIL(error, GLAISE_ERROR_DATA,
                        "the points all lie %s, so their hull has no volume", LIE[rank]);
        }
        spanned[rank] = glaise_vec3_normalize(widest);
    }
    return GLAISE_OK;
}

static glaise_mesh *read_hull(qhT *qh) {
    glaise_mesh *mesh = mesh_allocate((size_t)qh->num_vertices, (size_t)qh->num_facets, false);
    if (!mesh) {
        return NULL;
    }
    unsigned count = 0;
    for (vertexT *vertex = qh->vertex_list; vertex && vertex->next; vertex = vertex->next) {
        for (size_t axis = 0; axis < 3; axis++) {
            mesh->positions[3 * (size_t)count + axis] = (float)vertex->point[axis];
        }
        vertex->visitid = count++;
    }
    uint32_t *next = mesh->indices;
    for (facetT *facet = qh->facet_list; facet && facet->next; facet = facet->next) {
        for (int i = 0; i < 3; i++) {
            const vertexT *vertex = facet->vertices->e[facet->toporient ? 2 - i : i].p;
            *next++ = vertex->visitid;
        }
    }
    return mesh;
}

static glaise_status run_qhull(double *xyz, size_t count, glaise_mesh **hull, glaise_error *error) {
    char said[200] = ""; // or it would print
    FILE *messages = fmemopen(said, sizeof said - 1, "w");
    qhT *qh = messages ? malloc(sizeof *qh) : NULL;
    int failure = qh_ERRmem;
    if (qh) {
        char options[] = "qhull Qt Pp";
        qh_zero(qh, messages);
        failure = qh_new_qhull(qh, 3, (int)count, xyz, False, options, NULL, messages);
        *hull = failure ? NULL : read_hull(qh);
        int blocks, bytes;
        qh_freeqhull(qh, !qh_ALL);
        qh_memfreeshort(qh, &blocks, &bytes);
        free(qh);
    }
    if (messages) {
        fclose(messages);
    }
    if (failure && failure != qh_ERRmem) {
        return FAIL(error, GLAISE_ERROR_DATA, "the points have no clear hull: %s", said);
    }
    return *hull ? GLAISE_OK : fail_memory(error);
}

glaise_status glaise_convex_hull(const glaise_vec3 *points, size_t count, glaise_mesh **hull,
                                 glaise_error *error) {
    *hull = NULL;
    if (count > GLAISE_MAX_TRIANGLES / 2) {
        return FAIL(error, GLAISE_ERROR_LIMIT, "a hull takes at most %d points",
                    GLAISE_MAX_TRIANGLES / 2);
    }
    glaise_bounds box;
    TRY(glaise_bounding_box(points, count, &box, error));
    double *xyz = array_allocate(count, 3 * sizeof *xyz);
    if (!xyz) {
        return fail_memory(error);
    }
    // Rounded first, so that the mesh is convex as it is stored. GCC 12 drops such a round trip
    // when it vectorises, unless it is volatile.
    for (size_t i = 0; i < count; i++) {
        volatile float rounded[3] = {(float)points[i].x, (float)points[i].y, (float)points[i].z};
        for (size_t axis = 0; axis < 3; axis++) {
            xyz[3 * i + axis] = rounded[axis];
        }
    }
    double largest = fmax(glaise_vec3_norm(box.min), glaise_vec3_norm(box.max));
    glaise_status status = check_volume(xyz, count, largest, error);
    status = status == GLAISE_OK ? run_qhull(xyz, count, hull, error) : status;
    free(xyz);
    return status;
}
