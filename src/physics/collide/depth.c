// How deep convex cores overlap: a polytope grows inside their difference until it reaches the
// surface nearest to the origin (van den Bergen, 2001). Its faces' distances have signs, so the
// first tetrahedron need not hold the origin.
#include "physics/collide/convex.h"

enum { MOST_CORNERS = 160, MOST_FACETS = 2 * MOST_CORNERS };

// As shares of the forms' size.
static const double SETTLED = 1e-10, FLAT = 1e-12;

typedef struct facet {
    uint8_t corners[3];
    glaise_vec3 normal;
    double distance;
} facet;

typedef struct polytope {
    difference_point corners[MOST_CORNERS];
    facet facets[MOST_FACETS];
    int corner_count, facet_count;
    double size;
} polytope;

static void add_facet(polytope *p, int a, int b, int c) {
    glaise_vec3 first = p->corners[a].at;
    glaise_vec3 normal = glaise_vec3_normalize(glaise_vec3_cross(
        glaise_vec3_sub(p->corners[b].at, first), glaise_vec3_sub(p->corners[c].at, first)));
    double distance = glaise_vec3_norm(normal) > 0 ? glaise_vec3_dot(normal, first) : INFINITY;
    p->facets[p->facet_count++] = (facet){{(uint8_t)a, (uint8_t)b, (uint8_t)c}, normal, distance};
}

// Adds the point that lies farthest from the first corner along any of these directions, or
// against them. False if the difference has no such extent.
static bool span(polytope *p, const convex *a, const convex *b, const glaise_vec3 *directions,
                 int count) {
    double most = SETTLED * p->size;
    bool found = false;
    for (int i = 0; i < 2 * count; i++) {
        glaise_vec3 d = i % 2 ? reversed(directions[i / 2]) : directions[i / 2];
        difference_point point = difference_support(a, b, d);
        double along = glaise_vec3_dot(glaise_vec3_sub(point.at, p->corners[0].at), d);
        if (along > most) {
            most = along;
            p->corners[p->corner_count] = point;
            found = true;
        }
    }
    p->corner_count += found;
    return found;
}

// False for a flat difference, and then `*normal` is across it.
static bool start(polytope *p, const convex *a, const convex *b, glaise_vec3 *normal) {
    const glaise_vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    *normal = axes[1];
    p->corners[p->corner_count++] = difference_support(a, b, glaise_vec3_sub(b->center, a->center));
    if (!span(p, a, b, axes, 3)) {
        return false;
    }
    glaise_vec3 edge = glaise_vec3_normalize(glaise_vec3_sub(p->corners[1].at, p->corners[0].at));
    *normal = glaise_vec3_normalize(glaise_vec3_perpendicular(edge));
    if (!span(p, a, b, (glaise_vec3[]){*normal, glaise_vec3_cross(edge, *normal)}, 2)) {
        return false;
    }
    *normal = glaise_vec3_normalize(
        glaise_vec3_cross(edge, glaise_vec3_sub(p->corners[2].at, p->corners[0].at)));
    if (!span(p, a, b, normal, 1)) {
        return false;
    }
    int u =
        glaise_vec3_dot(*normal, glaise_vec3_sub(p->corners[3].at, p->corners[0].at)) > 0 ? 2 : 1;
    add_facet(p, 0, u, 3 - u);
    add_facet(p, u, 0, 3);
    add_facet(p, 3 - u, u, 3);
    add_facet(p, 0, 3 - u, 3);
    return true;
}

// Replaces the facets that the point sees by a fan from their rim. False, with nothing changed,
// if it is full or rounding has left that rim in pieces.
static bool expand(polytope *p, difference_point point) {
    uint8_t rim[3 * MOST_FACETS][2];
    bool seen[MOST_FACETS];
    int edges = 0, removed = 0;
    for (int f = 0; f < p->facet_count; f++) {
        const facet *t = &p->facets[f];
        seen[f] = glaise_vec3_dot(t->normal, point.at) - t->distance > FLAT * p->size;
        removed += seen[f];
        for (int i = 0; seen[f] && i < 3; i++) {
            uint8_t from = t->corners[i], to = t->corners[(i + 1) % 3];
            int twin = 0;
            while (twin < edges && (rim[twin][0] != to || rim[twin][1] != from)) {
                twin++;
            }
            bool shared = twin < edges;
            edges += shared ? -1 : 1;
            rim[twin][0] = shared ? rim[edges][0] : from;
            rim[twin][1] = shared ? rim[edges][1] : to;
        }
    }
    if (p->corner_count == MOST_CORNERS || edges < 3 || edges > removed + 2) {
        return false;
    }
    int count = p->facet_count;
    p->facet_count = 0;
    for (int f = 0; f < count; f++) {
        if (!seen[f]) {
            p->facets[p->facet_count++] = p->facets[f];
        }
    }
    p->corners[p->corner_count] = point;
    for (int i = 0; i < edges; i++) {
        add_facet(p, rim[i][0], rim[i][1], p->corner_count);
    }
    p->corner_count++;
    return true;
}

// Several facets may share the nearest plane, so all are tried.
static glaise_vec3 witness(const polytope *p, glaise_vec3 target) {
    glaise_vec3 best = p->corners[0].on_a;
    double least = INFINITY;
    for (int f = 0; f < p->facet_count; f++) {
        glaise_vec3 at[3], on_a[3];
        for (int i = 0; i < 3; i++) {
            at[i] = p->corners[p->facets[f].corners[i]].at;
            on_a[i] = p->corners[p->facets[f].corners[i]].on_a;
        }
        glaise_triangle_point nearest = glaise_triangle_nearest(at, target);
        double distance = glaise_vec3_distance(glaise_triangle_at(at, nearest), target);
        best = distance < least ? glaise_triangle_at(on_a, nearest) : best;
        least = fmin(least, distance);
    }
    return best;
}

// Flat cores are points, segments or triangles: project onto each in turn.
static glaise_vec3 flat_witness(const convex *a, const convex *b) {
    glaise_vec3 point = a->center;
    if (a->count == 2 && b->count == 2) {
        glaise_segment first = {a->points[0], a->points[1]}, second = {b->points[0], b->points[1]};
        double t = 0, other = 0;
        glaise_segments_nearest(first, second, &t, &other);
        return glaise_segment_at(first, t);
    }
    for (int i = 0; a->count && b->count && i < 16; i++) {
        const convex *c = i % 2 ? a : b;
        const glaise_vec3 corners[3] = {c->points[0], c->points[c->count / 2],
                                        c->points[c->count - 1]};
        point = glaise_triangle_at(corners, glaise_triangle_nearest(corners, point));
    }
    return point;
}

glaise_contact convex_core_depth(const convex *a, const convex *b) {
    polytope p;
    p.corner_count = p.facet_count = 0;
    p.size = a->reach + b->reach;
    glaise_contact best = {.distance = -INFINITY};
    if (!start(&p, a, b, &best.normal)) {
        return (glaise_contact){.on_a = flat_witness(a, b), .normal = best.normal};
    }
    for (bool growing = true; growing;) {
        const facet *nearest = p.facets;
        for (int f = 1; f < p.facet_count; f++) {
            nearest = p.facets[f].distance < nearest->distance ? &p.facets[f] : nearest;
        }
        difference_point point = difference_support(a, b, nearest->normal);
        double depth = glaise_vec3_dot(point.at, nearest->normal);
        if (-depth > best.distance) {
            best.distance = -depth;
            best.normal = nearest->normal;
        }
        growing = -best.distance - nearest->distance > SETTLED * p.size && expand(&p, point);
    }
    best.on_a = witness(&p, glaise_vec3_scale(best.normal, -best.distance));
    return best;
}
