// Turning a cap's first triangles into a soap film: split the large ones, flip edges until the
// triangles are well shaped, relax the new points, and repeat. With cotangent weights, relaxing
// lessens the area.
#include "clay/voxelise/repair.h"

#include <string.h>

enum {
    MOST_LEVELS = 12,
    MOST_FLIP_PASSES = 12,
    RELAX_PASSES = 30, // few suffice, since each level starts from the relaxed one before it
};

static const double FACES_WANTED = 3000;  // the facets of a film this fine do not show
static const double SMALLEST_FACE = 2;    // in square cells
static const double FLAT_WITHIN = 0.002;  // cells
static const double LEAST_WEIGHT = 0.001; // positive weights keep the film within its rim's hull
static const double MOST_WEIGHT = 100;

typedef struct pull {
    glaise_vec3 sum;
    double weight;
} pull;

static bool is_flat(const skin *cap, double cell) {
    const glaise_vec3 *p = cap->points.items;
    glaise_vec3 normal = glaise_vec3_normalize(cap_area_vector(cap, cap->points.count));
    for (size_t i = 1; i < cap->points.count; i++) {
        if (fabs(glaise_vec3_dot(glaise_vec3_sub(p[i], p[0]), normal)) > FLAT_WITHIN * cell) {
            return false;
        }
    }
    return glaise_vec3_dot(normal, normal) > 0;
}

// Of the angle at `apex`.
static double cotangent(const skin *cap, uint32_t apex, uint32_t a, uint32_t b) {
    const glaise_vec3 *p = cap->points.items;
    glaise_vec3 u = glaise_vec3_sub(p[a], p[apex]);
    glaise_vec3 v = glaise_vec3_sub(p[b], p[apex]);
    double cosine = glaise_vec3_dot(u, v);
    double sine = glaise_vec3_norm(glaise_vec3_cross(u, v));
    return fabs(cosine) < MOST_WEIGHT * sine ? cosine / sine : copysign(MOST_WEIGHT, cosine);
}

static double edge_weight(const skin *cap, const half_edge *e) {
    return cotangent(cap, e[0].apex, e->low, e->high) + cotangent(cap, e[1].apex, e->low, e->high);
}

static bool split_large_faces(skin *cap, double largest) {
    for (size_t f = 0, count = cap->faces.count; f < count; f++) {
        if (skin_face_area(cap, f) <= largest) {
            continue;
        }
        triangle t = skin_triangle(cap, f);
        face whole = cap->faces.items[f];
        uint32_t centre = (uint32_t)cap->points.count;
        cap->faces.items[f].corners[2] = centre;
        if (!ARRAY_PUSH(&cap->points, triangle_centre(&t)) ||
            !ARRAY_PUSH(&cap->faces,
                        (face){.corners = {whole.corners[1], whole.corners[2], centre}}) ||
            !ARRAY_PUSH(&cap->faces,
                        (face){.corners = {whole.corners[2], whole.corners[0], centre}})) {
            return false;
        }
    }
    return true;
}

// A negative weight means that the two angles across from an edge exceed half a turn. A face flips
// once in a pass, whose number it keeps as its patch.
static bool flip_edges(skin *cap, const edge_list *edges, uint32_t pass) {
    bool flipped = false;
    for (size_t first = 0, run; first < edges->count; first += run) {
        run = edges_run(edges, first);
        const half_edge *e = edges->items + first;
        if (run != 2 || e[0].apex == e[1].apex || e[0].rising == e[1].rising) {
            continue;
        }
        face *a = &cap->faces.items[e[0].face];
        face *b = &cap->faces.items[e[1].face];
        if (a->patch != pass && b->patch != pass && edge_weight(cap, e) < -LEAST_WEIGHT) {
            uint32_t from = e->rising ? e->low : e->high;
            uint32_t to = e->rising ? e->high : e->low;
            *a = (face){.corners = {from, e[1].apex, e[0].apex}, .patch = pass};
            *b = (face){.corners = {to, e[0].apex, e[1].apex}, .patch = pass};
            flipped = true;
        }
    }
    return flipped;
}

// Leaves `edges` up to date.
static bool improve_faces(skin *cap, edge_list *edges, uint32_t level) {
    for (uint32_t pass = 1; edges_list(edges, cap); pass++) {
        if (pass > MOST_FLIP_PASSES || !flip_edges(cap, edges, level * MOST_FLIP_PASSES + pass)) {
            return true;
        }
    }
    return false;
}

static void pull_towards(pull *p, glaise_vec3 point, double weight) {
    p->sum = glaise_vec3_add(p->sum, glaise_vec3_scale(point, weight));
    p->weight += weight;
}

static void relax_once(skin *cap, size_t rim_count, const edge_list *edges, const double *weights,
                       pull *pulls) {
    glaise_vec3 *p = cap->points.items;
    memset(pulls, 0, cap->points.count * sizeof *pulls);
    for (size_t i = 0; i < edges->count; i++) {
        const half_edge *e = &edges->items[i];
        if (weights[i] > 0) {
            pull_towards(&pulls[e->low], p[e->high], weights[i]);
            pull_towards(&pulls[e->high], p[e->low], weights[i]);
        }
    }
    for (size_t i = rim_count; i < cap->points.count; i++) {
        if (pulls[i].weight > 0) {
            p[i] = glaise_vec3_scale(pulls[i].sum, 1 / pulls[i].weight);
        }
    }
}

static bool relax(skin *cap, size_t rim_count, const edge_list *edges) {
    double *weights = calloc(edges->count + 1, sizeof *weights);
    pull *pulls = array_allocate(cap->points.count, sizeof *pulls);
    bool ok = weights && pulls;
    for (size_t first = 0, run; ok && first < edges->count; first += run) {
        run = edges_run(edges, first);
        if (run == 2) {
            weights[first] = fmax(edge_weight(cap, edges->items + first), LEAST_WEIGHT);
        }
    }
    for (int pass = 0; ok && pass < RELAX_PASSES; pass++) {
        relax_once(cap, rim_count, edges, weights, pulls);
    }
    free(weights);
    free(pulls);
    return ok;
}

bool cap_smooth(skin *cap, double cell) {
    if (is_flat(cap, cell)) {
        return true;
    }
    size_t rim_count = cap->points.count;
    double area = 0;
    for (size_t f = 0; f < cap->faces.count; f++) {
        area += skin_face_area(cap, f);
    }
    double largest = fmax(area / FACES_WANTED, SMALLEST_FACE * cell * cell);
    edge_list edges = {0};
    bool ok = true;
    for (uint32_t level = 0; ok && level < MOST_LEVELS; level++) {
        size_t before = cap->faces.count;
        ok = split_large_faces(cap, largest);
        if (cap->faces.count == before) {
            break;
        }
        ok = ok && improve_faces(cap, &edges, level) && relax(cap, rim_count, &edges);
    }
    free(edges.items);
    return ok;
}
