// One edge collapse: whether it is allowed, where its vertex goes, and what it costs.
#include "mesh/colour.h"
#include "mesh/simplify/fan.h"

// In lengths of the fan's longest spoke. Further out, the volume would be kept by a spike.
static const double FARTHEST_MOVE = 2;

static bool add_spokes(fan *f, const simplifier *s, uint32_t edge) {
    uint32_t last = edge_next(s->twins[edge]);
    for (uint32_t e = edge_turn(s->twins, edge); e != last; e = edge_turn(s->twins, e)) {
        if (f->count == MAX_FAN) {
            return false;
        }
        f->spokes[f->count++] = e;
    }
    return true;
}

// The link condition (Dey, Edelsbrunner, Guha and Nekhayev, "Topology preserving edge contraction",
// 1999): the rim is a simple loop. Otherwise a handle or a whole part would be pinched off.
static bool rim_is_simple(const fan *f, const glaise_mesh *mesh) {
    for (int i = 0; i < f->start_count; i++) {
        uint32_t vertex = edge_end(mesh, f->spokes[i]);
        for (int j = f->start_count; j < f->count; j++) {
            if (vertex == edge_end(mesh, f->spokes[j])) {
                return false;
            }
        }
    }
    return true;
}

static bool gather_fan(fan *f, const simplifier *s, uint32_t edge) {
    f->count = 0;
    if (!add_spokes(f, s, edge)) {
        return false;
    }
    f->start_count = f->count;
    // A rim of two vertices is that of a tetrahedron, the least that a part can be.
    if (!add_spokes(f, s, s->twins[edge]) || f->count < 3 || !rim_is_simple(f, s->mesh)) {
        return false;
    }
    f->origin = mesh_vertex(s->mesh, edge_start(s->mesh, edge));
    f->end = glaise_vec3_sub(mesh_vertex(s->mesh, edge_end(s->mesh, edge)), f->origin);
    for (int i = 0; i <= f->count; i++) {
        uint32_t vertex = edge_end(s->mesh, f->spokes[i < f->count ? i : 0]);
        f->rim[i] = glaise_vec3_sub(mesh_vertex(s->mesh, vertex), f->origin);
    }
    return true;
}

static quadric edge_quadric(const simplifier *s, uint32_t edge) {
    uint32_t start = edge_start(s->mesh, edge), end = edge_end(s->mesh, edge);
    glaise_vec3 back = glaise_vec3_sub(mesh_vertex(s->mesh, start), mesh_vertex(s->mesh, end));
    quadric moved = quadric_moved(&s->quadrics[end], back);
    return quadric_sum(&s->quadrics[start], &moved);
}

edge_rank collapse_estimate(const simplifier *s, uint32_t edge) {
    quadric q = edge_quadric(s, edge);
    return rank_of(q.c + glaise_vec3_dot(q.b, quadric_minimum(&q)));
}

// The best place among those that enclose the same volume, which form a plane (Lindstrom and Turk,
// "Fast and memory efficient polygonal simplification", 1998). False if it is too far out.
static bool find_place(const fan *f, const quadric *q, glaise_vec3 *place) {
    glaise_vec3 normal = {0, 0, 0};
    double volume = 0, reach = 0;
    for (int i = 0; i < f->count; i++) {
        glaise_vec3 area = glaise_vec3_cross(f->rim[i], f->rim[i + 1]);
        normal = glaise_vec3_add(normal, area);
        // Triangles that touch the origin enclose nothing with it.
        volume += i < f->start_count ? 0 : glaise_vec3_dot(f->end, area);
        double spoke = glaise_vec3_dot(f->rim[i], f->rim[i]);
        reach = spoke > reach ? spoke : reach;
    }
    *place = quadric_minimum_on(q, normal, volume);
    return glaise_vec3_dot(*place, *place) <= FARTHEST_MOVE * FARTHEST_MOVE * reach;
}

static void remove_triangle(simplifier *s, uint32_t edge) {
    uint32_t left = s->twins[edge_previous(edge)], right = s->twins[edge_next(edge)];
    s->twins[left] = right;
    s->twins[right] = left;
    uint32_t first = edge - edge % 3;
    for (uint32_t e = first; e < first + 3; e++) {
        s->twins[e] = EDGE_REMOVED;
        s->ranks[e] = RANK_REFUSED;
    }
    s->live_triangles--;
}

static void collapse(simplifier *s, uint32_t edge, const fan *f, const float position[3]) {
    glaise_mesh *mesh = s->mesh;
    uint32_t kept = edge_start(mesh, edge), lost = edge_end(mesh, edge), twin = s->twins[edge];
    remove_triangle(s, edge);
    remove_triangle(s, twin);
    for (int i = 0; i < f->count; i++) {
        mesh->indices[f->spokes[i]] = kept;
        s->marks[edge_end(mesh, f->spokes[i])].neighbour_moved = s->round;
    }
    s->marks[kept].moved = s->round;
    memcpy(mesh->positions + 3 * (size_t)kept, position, 3 * sizeof *position);
    mesh->positions[3 * (size_t)lost] = NAN; // equal to no position, which frees its place
    simplifier_take_place(s, kept);
}

// Finds where the new vertex lies along the edge, as the error measures distance: chiefly across
// the edges between colours.
static void mix_colours(simplifier *s, uint32_t edge, const fan *f, const quadric *q,
                        glaise_vec3 place) {
    glaise_vec3 along = symmetric_apply(&q->a, f->end);
    double share = colour_clamp(glaise_vec3_dot(along, place) / glaise_vec3_dot(along, f->end));
    float *kept = s->mesh->colours + 3 * (size_t)edge_start(s->mesh, edge);
    const float *lost = s->mesh->colours + 3 * (size_t)edge_end(s->mesh, edge);
    for (int i = 0; i < 3; i++) {
        kept[i] += (float)share * (lost[i] - kept[i]);
    }
}

void collapse_try(simplifier *s, uint32_t edge, edge_rank limit) {
    s->ranks[edge] = RANK_REFUSED;
    fan f;
    glaise_vec3 place;
    quadric q = edge_quadric(s, edge);
    if (!gather_fan(&f, s, edge) || !find_place(&f, &q, &place)) {
        return;
    }
    // Judge the position as it will be stored.
    glaise_vec3 exact = glaise_vec3_add(f.origin, place);
    const float position[3] = {(float)exact.x, (float)exact.y, (float)exact.z};
    place = glaise_vec3_sub((glaise_vec3){position[0], position[1], position[2]}, f.origin);

    double cost = quadric_error(&q, place);
    edge_rank rank = rank_of(cost);
    rank = rank > limit ? rank : rank_of(cost + fan_penalty(&f, s, place));
    uint32_t start = edge_start(s->mesh, edge);
    if (rank > limit) {
        s->ranks[edge] = rank;
    } else if (!simplifier_place_taken(s, position, start, edge_end(s->mesh, edge))) {
        if (s->mesh->colours) {
            mix_colours(s, edge, &f, &q, place);
        }
        s->quadrics[start] = quadric_moved(&q, place);
        collapse(s, edge, &f, position);
    }
}
