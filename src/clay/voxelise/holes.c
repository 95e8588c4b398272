// Finding the rims of holes as loops, and capping each.
#include "clay/voxelise/repair.h"

/// An edge that a cap must run along for the skin to be closed.
typedef struct rim_edge {
    uint32_t from, to;
    bool used;
} rim_edge;

typedef struct rim_walk {
    skin *skin;
    double cell;
    ARRAY(rim_edge) rim; ///< sorted by `from`
    ARRAY(uint32_t) path;
    uint32_t *place; ///< for each point, 1 + where it is on the path, or 0
    uint32_t next_patch;
    skin cap;
} rim_walk;

static int compare_rim_edges(const void *left, const void *right) {
    const rim_edge *a = left;
    const rim_edge *b = right;
    return a->from != b->from ? (a->from > b->from) - (a->from < b->from)
                              : (a->to > b->to) - (a->to < b->to);
}

// As many rim edges enter a point as leave it, however tangled the faces are.
static bool collect_rim(rim_walk *w, const edge_list *edges) {
    for (size_t first = 0, run; first < edges->count; first += run) {
        run = edges_run(edges, first);
        const half_edge *e = edges->items + first;
        long excess = 0;
        for (size_t i = 0; i < run; i++) {
            excess += e[i].rising ? 1 : -1;
        }
        rim_edge missing = {excess > 0 ? e->high : e->low, excess > 0 ? e->low : e->high, false};
        for (long i = 0; i < labs(excess); i++) {
            if (!ARRAY_PUSH(&w->rim, missing)) {
                return false;
            }
        }
    }
    return true;
}

static size_t first_edge_from(const rim_walk *w, uint32_t point) {
    size_t low = 0;
    for (size_t high = w->rim.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (w->rim.items[middle].from < point) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// Where rims meet, the sharpest turn back follows a crack instead of going round a patch.
static rim_edge *edge_after(rim_walk *w, const rim_edge *last) {
    const glaise_vec3 *at = w->skin->points.items;
    glaise_vec3 back = glaise_vec3_sub(at[last->from], at[last->to]);
    rim_edge *best = NULL;
    double sharpest = 0;
    for (size_t i = first_edge_from(w, last->to);
         i < w->rim.count && w->rim.items[i].from == last->to; i++) {
        rim_edge *next = &w->rim.items[i];
        glaise_vec3 onward = glaise_vec3_normalize(glaise_vec3_sub(at[next->to], at[next->from]));
        double turn = glaise_vec3_dot(back, onward);
        if (!next->used && (!best || turn > sharpest)) {
            best = next;
            sharpest = turn;
        }
    }
    return best;
}

static bool attach_cap(rim_walk *w, const uint32_t *loop, size_t count) {
    size_t inner_shift = w->skin->points.count - count;
    for (size_t p = count; p < w->cap.points.count; p++) {
        if (!ARRAY_PUSH(&w->skin->points, w->cap.points.items[p])) {
            return false;
        }
    }
    for (size_t f = 0; f < w->cap.faces.count; f++) {
        face made = {.patch = w->next_patch, .cap = true};
        for (int i = 0; i < 3; i++) {
            uint32_t corner = w->cap.faces.items[f].corners[i];
            made.corners[i] = corner < count ? loop[corner] : (uint32_t)(corner + inner_shift);
        }
        if (!ARRAY_PUSH(&w->skin->faces, made)) {
            return false;
        }
    }
    w->next_patch++;
    return true;
}

// Caps the path from `start` on, and takes that part off the path.
static bool cap_loop(rim_walk *w, size_t start) {
    const uint32_t *loop = w->path.items + start;
    size_t count = w->path.count - start;
    w->path.count = start;
    w->cap.points.count = w->cap.faces.count = 0;
    for (size_t i = 0; i < count; i++) {
        w->place[loop[i]] = 0;
        if (!ARRAY_PUSH(&w->cap.points, w->skin->points.items[loop[i]])) {
            return false;
        }
    }
    return cap_triangulate(&w->cap) && cap_smooth(&w->cap, w->cell) && attach_cap(w, loop, count);
}

static bool walk_from(rim_walk *w, rim_edge *edge) {
    while (edge) {
        edge->used = true;
        if (!ARRAY_PUSH(&w->path, edge->from)) {
            return false;
        }
        w->place[edge->from] = (uint32_t)w->path.count;
        if (w->place[edge->to] && !cap_loop(w, w->place[edge->to] - 1)) {
            return false;
        }
        edge = w->path.count ? edge_after(w, edge) : NULL;
    }
    return true;
}

bool skin_cap_holes(skin *s, const edge_list *edges, double cell) {
    rim_walk w = {.skin = s, .cell = cell, .next_patch = (uint32_t)s->faces.count};
    w.place = calloc(s->points.count, sizeof *w.place);
    bool ok = w.place && collect_rim(&w, edges);
    if (ok && w.rim.count) {
        qsort(w.rim.items, w.rim.count, sizeof *w.rim.items, compare_rim_edges);
    }
    for (size_t i = 0; ok && i < w.rim.count; i++) {
        ok = w.rim.items[i].used || walk_from(&w, &w.rim.items[i]);
    }
    free(w.rim.items);
    free(w.path.items);
    free(w.place);
    skin_release(&w.cap);
    return ok;
}
