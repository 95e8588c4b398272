// Telling visible faces from buried ones. Faces with cuts are divided. The rest form regions that
// are alike throughout, so that a few probes settle each.
#include "base/error.h"
#include "base/pool.h"
#include "base/sets.h"
#include "clay/voxelise/cuts.h"

enum {
    FACES_PER_PROBE = 61, // prime, so as not to fall into step with a regular mesh
    FIRST_PROBES = 4,     // in each region
    FACES_PER_TASK = 1024,
    CUTS_PER_TASK = 64,
    // Facings of faces that are not settled yet.
    TO_DIVIDE = 2,
    TO_PROBE,
    AS_ITS_REGION,
};

static const uint32_t NO_REGION = UINT32_MAX;
static const char STAGE[] = "joining parts";

typedef struct point_state {
    uint32_t patch;  ///< 1 + that of the faces around it
    bool border;     ///< regions do not spread through it
    uint8_t probes;  ///< if it stands for a region: how many were asked for
    uint8_t facings; ///< and a bit for each facing that they found
} point_state;

typedef struct judge {
    voxel_job *job;
    cut_list cuts;
    point_state *points;
    uint32_t *regions;  ///< sets of points
    piece_list *pieces; ///< for each task
    atomic_bool failed;
} judge;

static void mark_borders(judge *j) {
    const skin *s = &j->job->skin;
    for (size_t i = 0; i < j->cuts.count; i++) {
        s->faces.items[j->cuts.items[i].face].facing = TO_DIVIDE;
    }
    for (const face *f = s->faces.items; f < s->faces.items + s->faces.count; f++) {
        for (int i = 0; i < 3; i++) {
            point_state *p = &j->points[f->corners[i]];
            // A flat cap may fold over itself without a cut.
            p->border |= f->facing == TO_DIVIDE || f->cap || (p->patch && p->patch != f->patch + 1);
            p->patch = f->patch + 1;
        }
    }
}

static uint32_t region_of(judge *j, const face *f) {
    for (int i = 0; i < 3; i++) {
        if (!j->points[f->corners[i]].border) {
            return sets_find(j->regions, f->corners[i]);
        }
    }
    return NO_REGION;
}

static void choose_probes(judge *j) {
    const skin *s = &j->job->skin;
    sets_start(j->regions, s->points.count);
    for (const face *f = s->faces.items; f < s->faces.items + s->faces.count; f++) {
        uint32_t region = region_of(j, f);
        for (int i = 1; i < 3; i++) {
            if (!j->points[f->corners[i]].border) {
                sets_join(j->regions, region, f->corners[i]);
            }
        }
    }
    for (size_t i = 0; i < s->faces.count; i++) {
        face *f = &s->faces.items[i];
        uint32_t region = region_of(j, f);
        if (region == NO_REGION) {
            f->facing = f->facing == TO_DIVIDE ? TO_DIVIDE : TO_PROBE;
        } else if (j->points[region].probes < FIRST_PROBES) {
            j->points[region].probes++;
            f->facing = TO_PROBE;
        } else {
            f->facing = i % FACES_PER_PROBE == 0 ? TO_PROBE : AS_ITS_REGION;
        }
    }
}

// Where a region's probes disagree, each of its faces gets its own.
static void spread_facings(judge *j) {
    const skin *s = &j->job->skin;
    for (const face *f = s->faces.items; f < s->faces.items + s->faces.count; f++) {
        uint32_t region = f->facing <= 1 ? region_of(j, f) : NO_REGION;
        if (region != NO_REGION) {
            j->points[region].facings |= (uint8_t)(1 << (f->facing + 1));
        }
    }
    static const int8_t agreed[8] = {TO_PROBE, -1, 0, TO_PROBE, 1, TO_PROBE, TO_PROBE, TO_PROBE};
    for (face *f = s->faces.items; f < s->faces.items + s->faces.count; f++) {
        if (f->facing == AS_ITS_REGION) {
            f->facing = agreed[j->points[region_of(j, f)].facings];
        }
    }
}

static void probe_faces(void *user, size_t begin, size_t end, int worker) {
    (void)worker;
    const voxel_job *job = user;
    for (size_t i = begin; i < end; i++) {
        face *f = &job->skin.faces.items[i];
        if (f->facing == TO_PROBE) {
            triangle t = skin_triangle(&job->skin, i);
            f->facing = facing_at(&job->columns, triangle_centre(&t), triangle_normal(&t));
        }
    }
}

// A face belongs to the task that holds its first cut.
static void divide_faces(void *user, size_t begin, size_t end, int worker) {
    (void)worker;
    judge *j = user;
    const cut *cuts = j->cuts.items;
    for (size_t first = begin; first < end; first++) {
        if (first > 0 && cuts[first - 1].face == cuts[first].face) {
            continue;
        }
        size_t count = 1;
        while (first + count < j->cuts.count && cuts[first + count].face == cuts[first].face) {
            count++;
        }
        if (!divide_face(j->job, cuts + first, count, &j->pieces[begin / CUTS_PER_TASK])) {
            j->failed = true;
        }
    }
}

static bool add_pieces(skin *s, const piece_list *pieces) {
    for (size_t i = 0; i < pieces->count; i++) {
        face made = {.cap = pieces->items[i].cap, .facing = pieces->items[i].facing};
        for (int corner = 0; corner < 3; corner++) {
            made.corners[corner] = (uint32_t)s->points.count;
            if (!ARRAY_PUSH(&s->points, pieces->items[i].triangle.corners[corner])) {
                return false;
            }
        }
        if (!ARRAY_PUSH(&s->faces, made)) {
            return false;
        }
    }
    return true;
}

static glaise_status settle_divided_faces(judge *j) {
    voxel_job *job = j->job;
    size_t tasks = j->cuts.count / CUTS_PER_TASK + 1;
    j->pieces = calloc(tasks, sizeof *j->pieces);
    if (!j->pieces) {
        return fail_memory(job->error);
    }
    glaise_status status = parallel_for_monitored(job->context, j->cuts.count, CUTS_PER_TASK,
                                                  divide_faces, j, STAGE, job->monitor, job->error);
    bool ok = !j->failed;
    for (size_t i = 0; i < tasks; i++) {
        ok = ok && add_pieces(&job->skin, &j->pieces[i]);
        free(j->pieces[i].items);
    }
    free(j->pieces);
    return status == GLAISE_OK && !ok ? fail_memory(job->error) : status;
}

static glaise_status settle_whole_faces(judge *j) {
    voxel_job *job = j->job;
    mark_borders(j);
    choose_probes(j);
    TRY(parallel_for_monitored(job->context, job->skin.faces.count, FACES_PER_TASK, probe_faces,
                               job, "sampling faces", job->monitor, job->error));
    spread_facings(j);
    return parallel_for_monitored(job->context, job->skin.faces.count, FACES_PER_TASK, probe_faces,
                                  job, "finding buried faces", job->monitor, job->error);
}

glaise_status find_visible_faces(voxel_job *job) {
    judge j = {
        .job = job,
        .points = calloc(job->skin.points.count, sizeof *j.points),
        .regions = array_allocate(job->skin.points.count, sizeof *j.regions),
    };
    glaise_status status =
        j.points && j.regions ? find_cuts(job, &j.cuts) : fail_memory(job->error);
    if (status == GLAISE_OK) {
        status = settle_whole_faces(&j);
    }
    if (status == GLAISE_OK) {
        status = settle_divided_faces(&j);
    }
    free(j.cuts.items);
    free(j.points);
    free(j.regions);
    return status;
}
