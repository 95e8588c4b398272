// The whole surface as one welded mesh: count each brick's share, then write them side by side.
#include "base/error.h"
#include "base/memory.h"
#include "base/pool.h"
#include "clay/brick_map.h"
#include "clay/clay.h"
#include "clay/surface/marching.h"
#include "clay/surface/vertex_colours.h"
#include "mesh/mesh.h"

#include <glaise/surface.h>

#include <string.h>

enum { BRICKS_PER_TASK = 128 };

typedef struct candidate {
    int3 at;
    const brick *bricks[8];
} candidate;

typedef struct share {
    const crossings *found;
    uint32_t first_vertex, first_triangle;
} share;

typedef struct meshing {
    const glaise_clay *clay;
    ARRAY(candidate) candidates;
    crossings *found; // for each candidate
    ARRAY(share) shares;
    brick_map share_at;
    size_t vertex_count, triangle_count;
    glaise_mesh *mesh;
} meshing;

static bool add_candidate(void *user, int3 at, const brick *const bricks[8]) {
    meshing *job = user;
    candidate next = {.at = at};
    memcpy(next.bricks, bricks, sizeof next.bricks);
    return ARRAY_PUSH(&job->candidates, next);
}

static void count_bricks(void *user, size_t begin, size_t end, int worker) {
    (void)worker;
    meshing *job = user;
    for (size_t i = begin; i < end; i++) {
        const candidate *c = &job->candidates.items[i];
        KERNEL_FOR(job->clay->now.grid.context, marching_count)(c->at, c->bricks, &job->found[i]);
    }
}

static bool deal_shares(meshing *job) {
    for (size_t i = 0; i < job->candidates.count; i++) {
        const crossings *found = &job->found[i];
        if (found->triangle_count == 0) {
            continue;
        }
        uint32_t *index = brick_map_insert(&job->share_at, found->at);
        share next = {found, (uint32_t)job->vertex_count, (uint32_t)job->triangle_count};
        if (!index || !ARRAY_PUSH(&job->shares, next)) {
            return false;
        }
        *index = (uint32_t)job->shares.count - 1;
        job->vertex_count += found->owned_count;
        job->triangle_count += found->triangle_count;
    }
    return true;
}

static void write_bricks(void *user, size_t begin, size_t end, int worker) {
    (void)worker;
    const meshing *job = user;
    for (const share *own = job->shares.items + begin; own < job->shares.items + end; own++) {
        marching_output output = {
            .scale = (float)job->clay->now.cell,
            .positions = job->mesh->positions + 3 * (size_t)own->first_vertex,
            .normals = job->mesh->normals + 3 * (size_t)own->first_vertex,
            .indices = job->mesh->indices + 3 * (size_t)own->first_triangle,
            .first_vertex = own->first_vertex,
            .owners = {own->found},
        };
        // An edge lies in the plane of at most two faces, so the far corner's brick lends none.
        for (int i = 1; i < 7; i++) {
            int3 at = int3_add(own->found->at, (int3){i & 1, i >> 1 & 1, i >> 2});
            uint32_t index = brick_map_find(&job->share_at, at);
            if (index != BRICK_MAP_ABSENT) {
                output.owners[i] = job->shares.items[index].found;
                output.owners_first_vertex[i] = job->shares.items[index].first_vertex;
            }
        }
        KERNEL_FOR(job->clay->now.grid.context, marching_write)
        (&job->clay->now.grid, own->found, &output);
        if (job->mesh->colours) {
            colour_vertices(job->clay->now.layers, own->found->at, output.scale, output.positions,
                            own->found->owned_count,
                            job->mesh->colours + 3 * (size_t)own->first_vertex);
        }
    }
}

static glaise_status check_size(const meshing *job, glaise_error *error) {
    double cell = job->clay->now.cell;
    if (job->triangle_count > GLAISE_MAX_TRIANGLES) {
        double excess = (double)job->triangle_count / GLAISE_MAX_TRIANGLES;
        return FAIL(error, GLAISE_ERROR_LIMIT,
                    "the surface has %zu triangles, past the limit of %d: use a cell of %g mm",
                    job->triangle_count, GLAISE_MAX_TRIANGLES,
                    clay_round_cell_up(cell * sqrt(excess)));
    }
    size_t floats = layers_have_colour(job->clay->now.layers) ? 9 : 6;
    size_t bytes =
        job->vertex_count * floats * sizeof(float) + job->triangle_count * 3 * sizeof(uint32_t);
    return memory_check(job->clay->now.grid.context, (double)bytes, "meshing the clay", error);
}

static glaise_status build(meshing *job, const glaise_monitor *monitor, glaise_error *error) {
    glaise_context *context = job->clay->now.grid.context;
    if (!grid_walk_corners(&job->clay->now.grid, add_candidate, job)) {
        return fail_memory(error);
    }
    job->found = array_allocate(job->candidates.count, sizeof *job->found);
    if (!job->found) {
        return fail_memory(error);
    }
    parallel_for(context, job->candidates.count, BRICKS_PER_TASK, count_bricks, job);
    if (!deal_shares(job)) {
        return fail_memory(error);
    }
    TRY(check_size(job, error));
    job->mesh = mesh_allocate(job->vertex_count, job->triangle_count, true);
    if (!job->mesh ||
        (layers_have_colour(job->clay->now.layers) && !mesh_allocate_colours(job->mesh))) {
        return fail_memory(error);
    }
    return parallel_for_monitored(context, job->shares.count, BRICKS_PER_TASK, write_bricks, job,
                                  "meshing", monitor, error);
}

glaise_status glaise_clay_mesh(const glaise_clay *clay, const glaise_monitor *monitor,
                               glaise_mesh **mesh, glaise_error *error) {
    meshing job = {.clay = clay};
    glaise_status status = build(&job, monitor, error);
    free(job.candidates.items);
    free(job.found);
    free(job.shares.items);
    brick_map_release(&job.share_at);
    if (status != GLAISE_OK) {
        glaise_mesh_destroy(job.mesh);
        job.mesh = NULL;
    }
    *mesh = job.mesh;
    return status;
}
