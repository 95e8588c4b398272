#include "clay/voxelise/repair.h"

#include "base/error.h"
#include "base/sets.h"

typedef struct repair {
    skin *skin;
    edge_list edges;
    bool changed; ///< the edges must be listed again
    double cell;
} repair;

// Keeps one of the faces that have the same corners, turned as most of them were.
static void merge_copies(skin *s, const half_edge *copies, size_t count) {
    long agreeing = 0;
    for (size_t i = 0; i < count; i++) {
        agreeing += copies[i].rising == copies[0].rising ? 1 : -1;
        if (i > 0) {
            face_collapse(&s->faces.items[copies[i].face]);
        }
    }
    face *kept = &s->faces.items[copies[0].face];
    kept->two_sided = agreeing == 0;
    if (agreeing < 0) {
        face_flip(kept);
    }
}

static bool drop_copies(repair *r) {
    const half_edge *e = r->edges.items;
    for (size_t first = 0, end = 0; first < r->edges.count; first = end) {
        while (end < r->edges.count && e[end].low == e[first].low && e[end].high == e[first].high &&
               e[end].apex == e[first].apex) {
            end++;
        }
        // Of a face's three edges, only the one between its lowest points acts.
        if (end - first > 1 && e[first].apex > e[first].high) {
            merge_copies(r->skin, e + first, end - first);
        }
    }
    r->changed = skin_drop_collapsed(r->skin);
    return true;
}

static bool mend_cracks(repair *r) {
    return skin_mend_cracks(r->skin, &r->edges, &r->changed);
}

// Member 2 f is face f as it is, and 2 f + 1 is the same face flipped. Those in a set agree.
static void join_agreeing_sides(const edge_list *edges, uint32_t *sides) {
    for (size_t first = 0, run; first < edges->count; first += run) {
        run = edges_run(edges, first);
        if (run == 2) {
            const half_edge *e = edges->items + first;
            uint32_t a = 2U * e[0].face;
            uint32_t b = 2U * e[1].face + (e[0].rising == e[1].rising);
            sets_join(sides, a, b);
            sets_join(sides, a ^ 1, b ^ 1);
        }
    }
}

// Each patch takes the direction that most of its area has.
static bool orient_patches(repair *r) {
    skin *s = r->skin;
    uint32_t *sides = array_allocate(2 * s->faces.count, sizeof *sides);
    double *flipped_area = calloc(s->faces.count + 1, sizeof *flipped_area);
    bool ok = sides && flipped_area;
    if (ok) {
        sets_start(sides, 2 * s->faces.count);
        join_agreeing_sides(&r->edges, sides);
        for (uint32_t f = 0; f < s->faces.count; f++) {
            uint32_t side = sets_find(sides, 2 * f);
            double area = s->faces.items[f].two_sided ? 0 : skin_face_area(s, f);
            s->faces.items[f].patch = side / 2;
            flipped_area[side / 2] += side % 2 ? area : -area;
        }
        for (uint32_t f = 0; f < s->faces.count; f++) {
            uint32_t side = sets_find(sides, 2 * f);
            if ((side % 2 == 1) != (flipped_area[side / 2] > 0)) {
                face_flip(&s->faces.items[f]);
                r->changed = true;
            }
        }
    }
    free(sides);
    free(flipped_area);
    return ok;
}

// A two-sided patch that meets other faces is the wall between two parts. One that stands alone is
// a model exported with its back faces, and stays.
static bool drop_shared_walls(repair *r) {
    enum { MEETS_OTHERS = 1, ONE_SIDED = 2 };
    face *faces = r->skin->faces.items;
    uint8_t *patches = calloc(r->skin->faces.count + 1, sizeof *patches);
    if (!patches) {
        return false;
    }
    for (size_t first = 0, run; first < r->edges.count; first += run) {
        run = edges_run(&r->edges, first);
        for (size_t i = first; run > 2 && i < first + run; i++) {
            patches[faces[r->edges.items[i].face].patch] = MEETS_OTHERS;
        }
    }
    for (size_t f = 0; f < r->skin->faces.count; f++) {
        patches[faces[f].patch] |= faces[f].two_sided ? 0 : ONE_SIDED;
    }
    for (size_t f = 0; f < r->skin->faces.count; f++) {
        if (patches[faces[f].patch] == MEETS_OTHERS) {
            face_collapse(&faces[f]);
        }
    }
    free(patches);
    r->changed = skin_drop_collapsed(r->skin);
    return true;
}

static bool cap_holes(repair *r) {
    return skin_cap_holes(r->skin, &r->edges, r->cell);
}

static const struct repair_step {
    bool (*run)(repair *r);
    bool only_after_change; ///< it repeats an earlier step, which the one just before may undo
} STEPS[] = {
    {drop_copies, false},    {mend_cracks, false},       {drop_copies, true},
    {orient_patches, false}, {drop_shared_walls, false}, {orient_patches, true},
    {cap_holes, false},
};

static glaise_status run_steps(repair *r, const glaise_monitor *monitor, glaise_error *error) {
    const size_t count = sizeof STEPS / sizeof *STEPS;
    for (size_t i = 0; i < count; i++) {
        if (STEPS[i].only_after_change && !r->changed) {
            continue;
        }
        TRY(monitor_progress(monitor, "repairing the mesh", (double)i / (double)count, error));
        if (r->changed && !edges_list(&r->edges, r->skin)) {
            return fail_memory(error);
        }
        r->changed = false;
        if (!STEPS[i].run(r)) {
            return fail_memory(error);
        }
    }
    return GLAISE_OK;
}

glaise_status skin_repair(skin *s, double cell, const glaise_monitor *monitor,
                          glaise_error *error) {
    repair r = {.skin = s, .changed = true, .cell = cell};
    glaise_status status = run_steps(&r, monitor, error);
    free(r.edges.items);
    return status;
}
