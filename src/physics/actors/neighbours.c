#include "physics/actors/neighbours.h"

#include "base/memory.h"
#include "physics/actors/chance.h"

#include <string.h>

enum { AHEAD = 16 };

static size_t buckets_for(size_t count) {
    size_t buckets = 16;
    while (buckets < 2 * count) {
        buckets *= 2;
    }
    return buckets;
}

bool neighbours_create(neighbour_grid *g, glaise_context *context, size_t capacity) {
    size_t bytes =
        capacity * sizeof(neighbour) + (capacity + buckets_for(capacity) + 1) * sizeof(uint32_t);
    *g = (neighbour_grid){.context = context, .bytes = bytes, .items = memory_take(context, bytes)};
    g->slots = g->items ? (uint32_t *)(g->items + capacity) : NULL;
    g->starts = g->items ? g->slots + capacity : NULL;
    return g->items != NULL;
}

void neighbours_release(neighbour_grid *g) {
    if (g->items) {
        memory_return(g->context, g->items, g->bytes);
    }
}

static int32_t cell_along(double place) {
    const double farthest = 1e9;
    place = place > -farthest ? (place < farthest ? place : farthest) : -farthest;
    int32_t whole = (int32_t)place;
    return whole - (whole > place);
}

// The hash is linear, so each cell's neighbours lie at the same offsets from it, and a pass over
// the items reads nine steady streams of memory.
static uint32_t bucket_of(const neighbour_grid *g, int3 cell) {
    return ((uint32_t)cell.x + (uint32_t)cell.y * g->stride_y + (uint32_t)cell.z * g->stride_z) &
           g->mask;
}

static inline neighbour read_point(const neighbour_grid *g, const void *points, size_t stride,
                                   size_t i) {
    glaise_vec3 v[2];
    memcpy(v, (const char *)points + i * stride, sizeof v);
    glaise_vec3 place = glaise_vec3_scale(v[0], g->per_cell);
    return (neighbour){
        v[0], v[1], {cell_along(place.x), cell_along(place.y), cell_along(place.z)}, (uint32_t)i};
}

void neighbours_sort(neighbour_grid *g, const void *points, size_t stride, size_t count,
                     double cell) {
    size_t buckets = buckets_for(count);
    g->mask = (uint32_t)buckets - 1;
    // The inverse powers of the plastic number spread the rows most evenly.
    g->stride_y = (uint32_t)(0.7548776662466927 * (double)buckets) | 1;
    g->stride_z = (uint32_t)(0.5698402909980532 * (double)buckets) | 1;
    g->per_cell = 1 / cell;
    memset(g->starts, 0, (buckets + 1) * sizeof *g->starts);
    // Each pass has only one scattered access, so that the processor can overlap their misses.
    for (size_t i = 0; i < count; i++) {
        g->slots[i] = bucket_of(g, read_point(g, points, stride, i).cell);
    }
    for (size_t i = 0; i < count; i++) {
        g->starts[g->slots[i]]++;
    }
    for (size_t b = 1; b <= buckets; b++) {
        g->starts[b] += g->starts[b - 1];
    }
    for (size_t i = count; i-- > 0;) {
        g->slots[i] = --g->starts[g->slots[i]];
    }
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(&g->items[g->slots[i + AHEAD < count ? i + AHEAD : i]], 1);
        g->items[g->slots[i]] = read_point(g, points, stride, i);
    }
}

typedef struct search {
    const neighbour *self;
    double reach_squared;
    const neighbour **found;
    size_t count;
} search;

// Another row may share the buckets, and is passed over, so that nothing is found twice.
static inline void scan(search *s, const neighbour *from, const neighbour *to, int3 row) {
    for (; from < to && s->count < GLAISE_MAX_NEIGHBOURS; from++) {
        glaise_vec3 apart = glaise_vec3_sub(from->position, s->self->position);
        s->found[s->count] = from;
        s->count += (glaise_vec3_dot(apart, apart) < s->reach_squared) & (from->cell.y == row.y) &
                    (from->cell.z == row.z);
    }
}

static inline void scan_cells(search *s, const neighbour_grid *g, int3 first, uint32_t length) {
    uint32_t from = bucket_of(g, first);
    uint32_t wrapped = from + length > g->mask + 1 ? from + length - g->mask - 1 : 0;
    scan(s, g->items + g->starts[from], g->items + g->starts[from + length - wrapped], first);
    scan(s, g->items, g->items + g->starts[wrapped], first);
}

size_t neighbours_find(const neighbour_grid *g, const neighbour *self, double reach,
                       const neighbour *found[GLAISE_MAX_NEIGHBOURS]) {
    static const int3 rows[8] = {{-1, -1, 0},  {-1, 1, 0}, {-1, 0, -1}, {-1, 0, 1},
                                 {-1, -1, -1}, {-1, 1, 1}, {-1, -1, 1}, {-1, 1, -1}};
    search s = {self, reach * reach, found, 0};
    // Starting from itself, each member of a crush heeds different others.
    uint32_t own = bucket_of(g, self->cell);
    scan(&s, self + 1, g->items + g->starts[own + 1], self->cell);
    scan(&s, g->items + g->starts[own], self, self->cell);
    scan_cells(&s, g, int3_add(self->cell, (int3){-1, 0, 0}), 1);
    scan_cells(&s, g, int3_add(self->cell, (int3){1, 0, 0}), 1);
    for (int i = 0; i < 8; i++) {
        scan_cells(&s, g, int3_add(self->cell, rows[i]), 3);
    }
    return s.count;
}

glaise_vec3 neighbours_away(const neighbour *self, const neighbour *other, uint64_t seed,
                            double *distance) {
    glaise_vec3 apart = glaise_vec3_sub(self->position, other->position);
    *distance = glaise_vec3_norm(apart);
    if (*distance > 0) {
        return glaise_vec3_scale(apart, 1 / *distance);
    }
    chance c = chance_for(seed, (uint64_t)self->index + other->index, self->index ^ other->index);
    return glaise_vec3_scale(glaise_vec3_normalize(chance_in_ball(&c)),
                             self->index < other->index ? 1 : -1);
}
