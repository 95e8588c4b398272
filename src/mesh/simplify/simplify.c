// Collapses edges in rounds, cheapest first. A round ranks the edges that changed, on all threads,
// and then goes through the cheapest of them. That keeps nearly the order of a priority queue, and
// walks memory in order.
#include <glaise/simplify.h>

#include "base/array.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/pool.h"
#include "mesh/simplify/simplifier.h"

// A round tries at most one edge for this many triangles. Fewer would need more rounds, and more
// would take dear edges while cheap ones wait.
enum { TRIANGLES_PER_TRY = 3 };
// Keeping the volume may double an edge's estimated cost without sending it back to wait.
enum { RANK_SLACK = RANKS_PER_DOUBLING };
enum { EDGES_PER_RANGE = 12288 };

static void rank_edges(void *job, size_t begin, size_t end, int worker) {
    (void)worker;
    simplifier *s = job;
    for (uint32_t edge = (uint32_t)begin; edge < end; edge++) {
        if (s->twins[edge] == EDGE_REMOVED) {
            continue;
        }
        uint32_t from = edge_start(s->mesh, edge), to = edge_end(s->mesh, edge);
        if (from > to) {
            s->ranks[edge] = RANK_REFUSED;
            continue;
        }
        vertex_marks a = s->marks[from], b = s->marks[to];
        bool moved = a.moved == s->round || b.moved == s->round;
        bool stirred = a.neighbour_moved == s->round || b.neighbour_moved == s->round;
        if (moved || (stirred && s->ranks[edge] == RANK_REFUSED)) {
            s->ranks[edge] = collapse_estimate(s, edge);
        }
    }
}

typedef struct edge_queue {
    uint32_t *edges; ///< cheapest first
    size_t count;
    edge_rank dearest;
    uint32_t starts[RANK_REFUSED + 1];
} edge_queue;

// Queues the cheapest `wanted` edges, and any that tie with the last.
static void fill_queue(edge_queue *queue, const simplifier *s, size_t wanted) {
    uint32_t edge_count = (uint32_t)(3 * s->mesh->triangle_count);
    memset(queue->starts, 0, sizeof queue->starts);
    for (uint32_t edge = 0; edge < edge_count; edge++) {
        queue->starts[s->ranks[edge]]++;
    }
    queue->count = 0;
    queue->dearest = 0;
    for (edge_rank rank = 0; rank < RANK_REFUSED && queue->count < wanted; rank++) {
        uint32_t with_rank = queue->starts[rank];
        queue->starts[rank] = (uint32_t)queue->count;
        queue->count += with_rank;
        queue->dearest = with_rank ? rank : queue->dearest;
    }
    for (uint32_t edge = 0; edge < edge_count; edge++) {
        if (s->ranks[edge] <= queue->dearest) {
            queue->edges[queue->starts[s->ranks[edge]]++] = edge;
        }
    }
}

// An edge whose end has moved in this round has a stale rank, and waits for the next.
static bool is_fresh(const simplifier *s, uint32_t edge) {
    return s->twins[edge] != EDGE_REMOVED &&
           s->marks[edge_start(s->mesh, edge)].moved != s->round &&
           s->marks[edge_end(s->mesh, edge)].moved != s->round;
}

static void run_round(simplifier *s, edge_queue *queue, size_t triangles) {
    size_t excess = s->live_triangles - triangles, most = s->live_triangles / TRIANGLES_PER_TRY;
    fill_queue(queue, s, excess < most ? excess : most);
    int limit = queue->dearest + RANK_SLACK;
    limit = limit < RANK_REFUSED ? limit : RANK_REFUSED - 1;
    s->round++;
    for (size_t i = 0; i < queue->count && s->live_triangles > triangles; i++) {
        if (is_fresh(s, queue->edges[i])) {
            collapse_try(s, queue->edges[i], (edge_rank)limit);
        }
    }
}

static glaise_status collapse_to(simplifier *s, glaise_context *context, edge_queue *queue,
                                 size_t triangles, const glaise_monitor *monitor,
                                 glaise_error *error) {
    size_t at_first = s->live_triangles;
    while (s->live_triangles > triangles) {
        double done = (double)(at_first - s->live_triangles) / (double)(at_first - triangles);
        TRY(monitor_progress(monitor, "simplifying", done, error));
        parallel_for(context, 3 * s->mesh->triangle_count, EDGES_PER_RANGE, rank_edges, s);
        run_round(s, queue, triangles);
        if (queue->count == 0) {
            monitor_warn(monitor,
                         "simplified to %zu triangles, not %zu: fewer would lose parts or holes, "
                         "or fold the surface",
                         s->live_triangles, triangles);
            break;
        }
        if (4 * s->live_triangles < 3 * s->mesh->triangle_count) {
            simplifier_sweep(s, queue->edges);
        }
    }
    simplifier_sweep(s, queue->edges);
    return GLAISE_OK;
}

static glaise_status simplify(simplifier *s, edge_queue *queue, glaise_context *context,
                              const glaise_mesh *mesh, size_t triangles,
                              const glaise_monitor *monitor, glaise_mesh **simplified,
                              glaise_error *error) {
    // Between rounds the queue serves as scratch, with a number per triangle or per vertex.
    size_t edges = 3 * mesh->triangle_count / 2;
    queue->edges = array_allocate(edges > mesh->vertex_count ? edges : mesh->vertex_count,
                                  sizeof *queue->edges);
    if (!queue->edges) {
        return fail_memory(error);
    }
    TRY(simplifier_start(s, context, mesh, error));
    TRY(collapse_to(s, context, queue, triangles, monitor, error));
    *simplified = simplifier_result(s, mesh->normals != NULL, queue->edges);
    return *simplified ? GLAISE_OK : fail_memory(error);
}

static glaise_status copy_mesh(const glaise_mesh *mesh, glaise_mesh **copy, glaise_error *error) {
    *copy = mesh_allocate(mesh->vertex_count, mesh->triangle_count, mesh->normals != NULL);
    if (!*copy) {
        return fail_memory(error);
    }
    memcpy((*copy)->positions, mesh->positions, 3 * mesh->vertex_count * sizeof(float));
    memcpy((*copy)->indices, mesh->indices, 3 * mesh->triangle_count * sizeof(uint32_t));
    if (mesh->normals) {
        memcpy((*copy)->normals, mesh->normals, 3 * mesh->vertex_count * sizeof(float));
    }
    if (glaise_mesh_set_colours(*copy, mesh->colours, error) != GLAISE_OK) {
        glaise_mesh_destroy(*copy);
        *copy = NULL;
        return GLAISE_ERROR_MEMORY;
    }
    return GLAISE_OK;
}

glaise_status glaise_mesh_simplify(glaise_context *context, const glaise_mesh *mesh,
                                   size_t triangles, const glaise_monitor *monitor,
                                   glaise_mesh **simplified, glaise_error *error) {
    *simplified = NULL;
    if (mesh->triangle_count <= triangles) {
        return copy_mesh(mesh, simplified, error);
    }
    TRY(memory_check(context, memory_for(simplifier_memory(), mesh->triangle_count),
                     "simplifying the mesh", error));
    edge_queue *queue = calloc(1, sizeof *queue);
    if (!queue) {
        return fail_memory(error);
    }
    simplifier s = {0};
    glaise_status status =
        simplify(&s, queue, context, mesh, triangles, monitor, simplified, error);
    simplifier_free(&s);
    free(queue->edges);
    free(queue);
    return status;
}
