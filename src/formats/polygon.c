// Ear clipping. Whichever corners are clipped, the triangles have the face's outline, so even a
// twisted face leaves the mesh closed.
#include "formats/polygon.h"

#include "base/error.h"

// The face's normal. False if a triangle of the fan folds back against it.
static bool fan_is_unfolded(const glaise_mesh *mesh, size_t first, size_t count,
                            glaise_vec3 *normal) {
    *normal = (glaise_vec3){0, 0, 0};
    for (size_t i = first; i < first + count; i++) {
        *normal = glaise_vec3_add(*normal, mesh_area_vector(mesh, i));
    }
    for (size_t i = first; i < first + count; i++) {
        if (glaise_vec3_dot(*normal, mesh_area_vector(mesh, i)) < 0) {
            return false;
        }
    }
    return true;
}

// Dropping an axis, rather than rotating, keeps points that are in line exactly so.
static void flatten(polygon_corner *corner, glaise_vec3 point, glaise_vec3 normal) {
    double p[] = {point.x, point.y, point.z}, n[] = {normal.x, normal.y, normal.z};
    int axis = fabs(n[0]) > fabs(n[1]) ? 0 : 1;
    axis = fabs(n[axis]) > fabs(n[2]) ? axis : 2;
    corner->u = p[(axis + 1) % 3];
    corner->v = n[axis] > 0 ? p[(axis + 2) % 3] : -p[(axis + 2) % 3];
}

static double turn(const polygon_corner *a, const polygon_corner *b, const polygon_corner *c) {
    return (b->u - a->u) * (c->v - a->v) - (b->v - a->v) * (c->u - a->u);
}

static void classify(polygon_corner *ring, uint32_t at) {
    ring[at].is_reflex = turn(&ring[ring[at].previous], &ring[at], &ring[ring[at].next]) <= 0;
}

// A face with a hole passes twice through the ends of the slit that leads to it.
static bool coincide(const polygon_corner *a, const polygon_corner *b) {
    return a->u == b->u && a->v == b->v;
}

static bool is_ear(const polygon_corner *ring, uint32_t at) {
    const polygon_corner *tip = &ring[at], *a = &ring[tip->previous], *b = &ring[tip->next];
    if (tip->is_reflex) {
        return coincide(tip, a) || coincide(tip, b) || coincide(a, b);
    }
    for (const polygon_corner *p = &ring[b->next]; p != a; p = &ring[p->next]) {
        if (p->is_reflex && turn(b, a, p) >= 0 && turn(a, tip, p) >= 0 && turn(tip, b, p) >= 0 &&
            !coincide(p, a) && !coincide(p, b) && !coincide(p, tip)) {
            return false;
        }
    }
    return true;
}

static void clip_ears(polygon_corner *ring, uint32_t count, uint32_t *out) {
    // Sound faces need a few tries per corner. The cap bounds the time spent on a tangled one.
    const size_t tries_per_corner = 16, spare_tries = 1 << 14;
    size_t tries_left = tries_per_corner * count + spare_tries;
    uint32_t at = 0;
    for (uint32_t left = count; left >= 3; left--) {
        for (uint32_t tried = 0; left > 3 && tried < left && tries_left && !is_ear(ring, at);
             tried++) {
            tries_left -= !ring[at].is_reflex;
            at = ring[at].next;
        }
        uint32_t previous = ring[at].previous, next = ring[at].next;
        *out++ = ring[previous].vertex;
        *out++ = ring[at].vertex;
        *out++ = ring[next].vertex;
        ring[previous].next = next;
        ring[next].previous = previous;
        classify(ring, previous);
        classify(ring, next);
        at = ring[next].next; // moving on keeps the triangles small, instead of making a fan
    }
}

glaise_status polygon_cut(polygon_cutter *cutter, glaise_mesh *mesh, size_t first_triangle,
                          uint32_t corner_count, glaise_error *error) {
    glaise_vec3 normal;
    if (fan_is_unfolded(mesh, first_triangle, corner_count - 2, &normal)) {
        return GLAISE_OK;
    }
    if (corner_count > MAX_CONCAVE_CORNERS) {
        return FAIL(error, GLAISE_ERROR_LIMIT,
                    "a concave face has %u corners, past the limit of %d: export it as triangles",
                    corner_count, MAX_CONCAVE_CORNERS);
    }
    if (!ARRAY_RESERVE(cutter, corner_count)) {
        return fail_memory(error);
    }
    uint32_t *fan = mesh->indices + 3 * first_triangle;
    for (uint32_t i = 0; i < corner_count; i++) {
        polygon_corner *corner = &cutter->items[i];
        corner->vertex = i < 2 ? fan[i] : fan[3 * (i - 2) + 2];
        corner->previous = i ? i - 1 : corner_count - 1;
        corner->next = (i + 1) % corner_count;
        flatten(corner, mesh_vertex(mesh, corner->vertex), normal);
    }
    for (uint32_t i = 0; i < corner_count; i++) {
        classify(cutter->items, i);
    }
    clip_ears(cutter->items, corner_count, fan);
    return GLAISE_OK;
}
