// Spanning a loop with triangles by clipping its ears, the one with the shortest cut first. That
// zips up a crack, and works inward from the rim of a wide hole.
#include "clay/voxelise/repair.h"

// Clipping a corner that points into the hole folds the cap over its rim, so those wait.
static const double REFLEX_PENALTY = 1e3;

typedef struct ear {
    double cost;
    uint32_t corner;
} ear;

typedef struct loop_corner {
    uint32_t before, after;
    double cost; ///< negative once clipped
} loop_corner;

typedef struct clipper {
    const glaise_vec3 *points;
    loop_corner *corners;
    ear *heap; ///< an entry is stale once its corner has another cost
    size_t heap_count;
    glaise_vec3 normal;
} clipper;

glaise_vec3 cap_area_vector(const skin *cap, size_t count) {
    const glaise_vec3 *p = cap->points.items;
    glaise_vec3 sum = {0, 0, 0};
    for (size_t i = 2; i < count; i++) {
        sum = glaise_vec3_add(sum, triangle_area_vector(&(triangle){{p[0], p[i - 1], p[i]}}));
    }
    return sum;
}

static triangle ear_triangle(const clipper *c, uint32_t corner) {
    const loop_corner *at = &c->corners[corner];
    return (triangle){{c->points[at->before], c->points[corner], c->points[at->after]}};
}

static void offer_ear(clipper *c, uint32_t corner) {
    triangle t = ear_triangle(c, corner);
    double cost = glaise_vec3_norm(triangle_edge(&t, 2));
    // The tip of a crack is sharp, and which way it turns is noise.
    bool blunt = glaise_vec3_dot(glaise_vec3_normalize(triangle_edge(&t, 0)),
                                 glaise_vec3_normalize(triangle_edge(&t, 1))) > -0.9;
    if (blunt && glaise_vec3_dot(triangle_area_vector(&t), c->normal) <= 0) {
        cost *= REFLEX_PENALTY;
    }
    c->corners[corner].cost = cost;
    size_t at = c->heap_count++;
    for (; at > 0 && c->heap[(at - 1) / 2].cost > cost; at = (at - 1) / 2) {
        c->heap[at] = c->heap[(at - 1) / 2];
    }
    c->heap[at] = (ear){cost, corner};
}

static ear take_cheapest(clipper *c) {
    ear cheapest = c->heap[0];
    ear last = c->heap[--c->heap_count];
    size_t at = 0;
    for (size_t child = 1; child < c->heap_count; child = 2 * at + 1) {
        child += child + 1 < c->heap_count && c->heap[child + 1].cost < c->heap[child].cost;
        if (c->heap[child].cost >= last.cost) {
            break;
        }
        c->heap[at] = c->heap[child];
        at = child;
    }
    c->heap[at] = last;
    return cheapest;
}

static void clip_ears(clipper *c, skin *cap) {
    uint32_t count = (uint32_t)cap->points.count;
    for (uint32_t i = 0; i < count; i++) {
        c->corners[i] = (loop_corner){(i + count - 1) % count, (i + 1) % count, 0};
        offer_ear(c, i);
    }
    while (cap->faces.count + 2 < count) {
        ear next = take_cheapest(c);
        loop_corner *at = &c->corners[next.corner];
        if (at->cost != next.cost) {
            continue;
        }
        at->cost = -1;
        cap->faces.items[cap->faces.count++] =
            (face){.corners = {at->before, next.corner, at->after}};
        c->corners[at->before].after = at->after;
        c->corners[at->after].before = at->before;
        offer_ear(c, at->before);
        offer_ear(c, at->after);
    }
}

bool cap_triangulate(skin *cap) {
    size_t count = cap->points.count;
    clipper c = {
        .points = cap->points.items,
        .corners = array_allocate(count, sizeof *c.corners),
        .heap = array_allocate(3 * count, sizeof *c.heap),
        .normal = cap_area_vector(cap, count),
    };
    bool ok = c.corners && c.heap && ARRAY_RESERVE(&cap->faces, count);
    if (ok) {
        clip_ears(&c, cap);
    }
    free(c.corners);
    free(c.heap);
    return ok;
}
