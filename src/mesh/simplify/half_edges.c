#include "mesh/simplify/half_edges.h"

#include "base/array.h"
#include "base/error.h"
#include "base/pool.h"

static const uint32_t NO_TWIN = UINT32_MAX;
enum { EDGES_PER_RANGE = 16384 };

// The half-edges that leave vertex v are leaving[first[v]] up to leaving[first[v + 1]].
typedef struct edge_index {
    const glaise_mesh *mesh;
    uint32_t *first, *leaving, *twins;
} edge_index;

static void sort_by_start(const edge_index *index) {
    const glaise_mesh *mesh = index->mesh;
    uint32_t edge_count = (uint32_t)(3 * mesh->triangle_count);
    for (uint32_t edge = 0; edge < edge_count; edge++) {
        index->first[edge_start(mesh, edge)]++;
    }
    for (size_t v = 0; v < mesh->vertex_count; v++) {
        index->first[v + 1] += index->first[v];
    }
    for (uint32_t edge = 0; edge < edge_count; edge++) {
        index->leaving[--index->first[edge_start(mesh, edge)]] = edge;
    }
}

static uint32_t valence(const edge_index *index, uint32_t vertex) {
    return index->first[vertex + 1] - index->first[vertex];
}

static uint32_t find_twin(const edge_index *index, uint32_t edge) {
    const glaise_mesh *mesh = index->mesh;
    uint32_t start = edge_start(mesh, edge), end = edge_end(mesh, edge);
    // Searching the smaller fan keeps a cone's tip from taking quadratic time.
    bool from_end = valence(index, end) <= valence(index, start);
    uint32_t vertex = from_end ? end : start;
    uint32_t twin = NO_TWIN;
    int found = 0;
    for (uint32_t i = index->first[vertex]; i < index->first[vertex + 1]; i++) {
        uint32_t other = from_end ? index->leaving[i] : edge_previous(index->leaving[i]);
        if (edge_start(mesh, other) == end && edge_end(mesh, other) == start) {
            twin = other;
            found++;
        }
    }
    return found == 1 && start != end ? twin : NO_TWIN;
}

static void find_twins(void *job, size_t begin, size_t end, int worker) {
    (void)worker;
    const edge_index *index = job;
    for (size_t edge = begin; edge < end; edge++) {
        index->twins[edge] = find_twin(index, (uint32_t)edge);
    }
}

static bool is_one_fan(const edge_index *index, uint32_t vertex) {
    uint32_t first = index->leaving[index->first[vertex]];
    uint32_t count = 1;
    for (uint32_t e = edge_turn(index->twins, first); e != first; e = edge_turn(index->twins, e)) {
        count++;
    }
    return count >= 3 && count == valence(index, vertex);
}

static glaise_status refuse(uint32_t vertex, glaise_error *error) {
    return FAIL(error, GLAISE_ERROR_DATA,
                "the mesh is not closed and manifold at vertex %u, so it cannot be simplified: "
                "turn it into clay first",
                vertex);
}

static glaise_status check_manifold(const edge_index *index, glaise_error *error) {
    const glaise_mesh *mesh = index->mesh;
    for (uint32_t edge = 0; edge < 3 * mesh->triangle_count; edge++) {
        if (index->twins[edge] == NO_TWIN) {
            return refuse(edge_start(mesh, edge), error);
        }
    }
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        if (valence(index, v) > 0 && !is_one_fan(index, v)) {
            return refuse(v, error);
        }
    }
    return GLAISE_OK;
}

glaise_status edges_find_twins(glaise_context *context, const glaise_mesh *mesh, uint32_t *twins,
                               glaise_error *error) {
    edge_index index = {mesh, calloc(mesh->vertex_count + 1, sizeof(uint32_t)),
                        array_allocate(3 * mesh->triangle_count, sizeof(uint32_t)), twins};
    glaise_status status = index.first && index.leaving ? GLAISE_OK : fail_memory(error);
    if (status == GLAISE_OK) {
        sort_by_start(&index);
        parallel_for(context, 3 * mesh->triangle_count, EDGES_PER_RANGE, find_twins, &index);
        status = check_manifold(&index, error);
    }
    free(index.first);
    free(index.leaving);
    return status;
}
