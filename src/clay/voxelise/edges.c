#include "clay/voxelise/edges.h"

// Most points have six edges. Past this many half-edges, insertion sort loses to qsort.
enum { LONGEST_INSERTION_SORT = 32 };

static bool comes_before(const half_edge *a, const half_edge *b) {
    if (a->high != b->high) {
        return a->high < b->high;
    }
    return a->apex != b->apex ? a->apex < b->apex : a->face < b->face;
}

static int compare_half_edges(const void *a, const void *b) {
    return comes_before(b, a) - comes_before(a, b);
}

static void sort_around_point(half_edge *items, size_t count) {
    if (count > LONGEST_INSERTION_SORT) {
        qsort(items, count, sizeof *items, compare_half_edges);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        half_edge moving = items[i];
        size_t at = i;
        for (; at > 0 && comes_before(&moving, &items[at - 1]); at--) {
            items[at] = items[at - 1];
        }
        items[at] = moving;
    }
}

static half_edge half_edge_of(const skin *s, size_t f, int side) {
    const uint32_t *c = s->faces.items[f].corners;
    uint32_t from = c[side];
    uint32_t to = c[(side + 1) % 3];
    bool rising = from < to;
    return (half_edge){rising ? from : to, rising ? to : from, c[(side + 2) % 3], f & INT32_MAX,
                       rising};
}

bool edges_list(edge_list *edges, const skin *s) {
    free(edges->items);
    edges->count = 3 * s->faces.count;
    edges->items = array_allocate(edges->count, sizeof *edges->items);
    uint32_t *next = calloc(s->points.count + 1, sizeof *next);
    if (!edges->items || !next) {
        free(next);
        return false;
    }
    for (size_t f = 0; f < s->faces.count; f++) {
        for (int side = 0; side < 3; side++) {
            next[half_edge_of(s, f, side).low + 1]++;
        }
    }
    for (size_t p = 0; p < s->points.count; p++) {
        next[p + 1] += next[p];
    }
    for (size_t f = 0; f < s->faces.count; f++) {
        for (int side = 0; side < 3; side++) {
            half_edge e = half_edge_of(s, f, side);
            edges->items[next[e.low]++] = e;
        }
    }
    for (size_t p = 0, first = 0; p < s->points.count; first = next[p++]) {
        sort_around_point(edges->items + first, next[p] - first);
    }
    free(next);
    return true;
}
