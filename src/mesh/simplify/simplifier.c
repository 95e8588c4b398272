#include "mesh/simplify/simplifier.h"

#include "base/array.h"
#include "base/error.h"

// Beside its planes, a vertex is drawn this weakly to where it was. That settles its place on flat
// ground and keeps triangles even there, at the cost of an error 3,000 times smaller than they are.
static const double PULL = 1e-7;

// An error of a whole channel of colour counts as much as a distance of this share of the mesh's
// size.
static const double COLOUR_LENGTH = 0.05;

// Entries are never deleted and each collapse adds one, so the table is at most half full.
enum { PLACES_PER_VERTEX = 4 };

memory_need simplifier_memory(void) {
    // Indices in the copy and the result, twins, the queue of edges, and ranks.
    const size_t per_corner = 4 * sizeof(uint32_t) + sizeof(edge_rank);
    // Positions in the copy and the result, and normals with their sums.
    const size_t per_vertex = 9 * sizeof(float) + sizeof(glaise_vec3) + sizeof(quadric) +
                              sizeof(vertex_marks) + PLACES_PER_VERTEX * sizeof(uint32_t);
    // A closed mesh has half as many vertices as triangles.
    return (memory_need){0, 3 * (double)per_corner + (double)per_vertex / 2};
}

static size_t first_place(const simplifier *s, const float position[3]) {
    uint64_t hash = 0;
    for (int axis = 0; axis < 3; axis++) {
        float value = position[axis] + 0.0F; // makes -0 into 0
        uint32_t bits;
        memcpy(&bits, &value, sizeof bits);
        hash = (hash ^ hash >> 32 ^ bits) * 0x9E3779B97F4A7C15U;
    }
    return (size_t)((hash >> 32) * s->place_count >> 32);
}

static size_t next_place(const simplifier *s, size_t place) {
    return place + 1 < s->place_count ? place + 1 : 0;
}

bool simplifier_place_taken(const simplifier *s, const float position[3], uint32_t a, uint32_t b) {
    for (size_t i = first_place(s, position); s->places[i]; i = next_place(s, i)) {
        size_t vertex = s->places[i] - 1;
        const float *p = s->mesh->positions + 3 * vertex;
        if (vertex != a && vertex != b && p[0] == position[0] && p[1] == position[1] &&
            p[2] == position[2]) {
            return true;
        }
    }
    return false;
}

void simplifier_take_place(simplifier *s, uint32_t vertex) {
    size_t i = first_place(s, s->mesh->positions + 3 * (size_t)vertex);
    while (s->places[i]) {
        i = next_place(s, i);
    }
    s->places[i] = vertex + 1;
}

static void gather_planes(simplifier *s) {
    const glaise_mesh *mesh = s->mesh;
    for (size_t t = 0; t < mesh->triangle_count; t++) {
        glaise_vec3 area = mesh_area_vector(mesh, t);
        double weight = glaise_vec3_norm(area);
        glaise_vec3 normal = glaise_vec3_normalize(area);
        for (size_t corner = 3 * t; corner < 3 * t + 3; corner++) {
            quadric_add_plane(&s->quadrics[mesh->indices[corner]], normal, weight, PULL * weight);
        }
    }
}

// Planes across each channel's gradient keep vertices along the edges between colours.
static void gather_colour_planes(simplifier *s) {
    const glaise_mesh *mesh = s->mesh;
    glaise_bounds bounds = glaise_mesh_bounds(mesh);
    double length = COLOUR_LENGTH * glaise_vec3_distance(bounds.min, bounds.max);
    for (size_t t = 0; t < mesh->triangle_count; t++) {
        const uint32_t *corners = mesh->indices + 3 * t;
        glaise_vec3 area = mesh_area_vector(mesh, t);
        double weight = glaise_vec3_norm(area);
        glaise_vec3 first = glaise_vec3_sub(mesh_corner(mesh, t, 1), mesh_corner(mesh, t, 0));
        glaise_vec3 second = glaise_vec3_sub(mesh_corner(mesh, t, 2), mesh_corner(mesh, t, 0));
        for (const float *c = mesh->colours; weight > 0 && c < mesh->colours + 3; c++) {
            double own = c[3 * (size_t)corners[0]];
            glaise_vec3 level =
                glaise_vec3_sub(glaise_vec3_scale(second, c[3 * (size_t)corners[1]] - own),
                                glaise_vec3_scale(first, c[3 * (size_t)corners[2]] - own));
            glaise_vec3 slope =
                glaise_vec3_scale(glaise_vec3_cross(level, area), length / (weight * weight));
            for (size_t i = 0; i < 3; i++) {
                quadric_add_plane(&s->quadrics[corners[i]], slope, weight, 0);
            }
        }
    }
}

glaise_status simplifier_start(simplifier *s, glaise_context *context, const glaise_mesh *mesh,
                               glaise_error *error) {
    size_t vertices = mesh->vertex_count, edges = 3 * mesh->triangle_count;
    *s = (simplifier){
        .live_triangles = mesh->triangle_count,
        .twins = array_allocate(edges, sizeof *s->twins),
        .ranks = array_allocate(edges, sizeof *s->ranks),
        .quadrics = array_allocate(vertices, sizeof *s->quadrics),
        .marks = calloc(vertices + 1, sizeof *s->marks),
        .places = calloc(PLACES_PER_VERTEX * vertices + 1, sizeof *s->places),
        .place_count = PLACES_PER_VERTEX * vertices,
    };
    if (!s->twins || !s->ranks || !s->quadrics || !s->marks || !s->places) {
        return fail_memory(error);
    }
    TRY(edges_find_twins(context, mesh, s->twins, error));
    TRY(glaise_mesh_create(mesh->positions, vertices, mesh->indices, mesh->triangle_count, &s->mesh,
                           error));
    memset(s->quadrics, 0, vertices * sizeof *s->quadrics);
    gather_planes(s);
    if (mesh->colours) {
        TRY(glaise_mesh_set_colours(s->mesh, mesh->colours, error));
        gather_colour_planes(s);
    }
    for (uint32_t v = 0; v < vertices; v++) {
        if (s->quadrics[v].a.xx > 0) { // unused vertices may share one place by the thousand
            simplifier_take_place(s, v);
        }
    }
    return GLAISE_OK;
}

void simplifier_free(simplifier *s) {
    glaise_mesh_destroy(s->mesh);
    free(s->twins);
    free(s->ranks);
    free(s->quadrics);
    free(s->marks);
    free(s->places);
}

void simplifier_sweep(simplifier *s, uint32_t *scratch) {
    uint32_t *new_number = scratch;
    uint32_t kept = 0;
    for (size_t t = 0; t < s->mesh->triangle_count; t++) {
        new_number[t] = kept;
        kept += s->twins[3 * t] != EDGE_REMOVED;
    }
    size_t to = 0;
    for (size_t edge = 0; edge < 3 * s->mesh->triangle_count; edge++) {
        uint32_t twin = s->twins[edge];
        if (twin != EDGE_REMOVED) {
            s->mesh->indices[to] = s->mesh->indices[edge];
            s->ranks[to] = s->ranks[edge];
            s->twins[to++] = 3 * new_number[twin / 3] + twin % 3;
        }
    }
    s->mesh->triangle_count = kept;
}
