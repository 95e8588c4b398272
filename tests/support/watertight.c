#include "support/watertight.h"

#include <stdlib.h>

typedef struct placed_vertex {
    float position[3];
    uint32_t index;
} placed_vertex;

static int compare_positions(const void *left, const void *right) {
    const float *a = ((const placed_vertex *)left)->position;
    const float *b = ((const placed_vertex *)right)->position;
    for (int axis = 0; axis < 3; axis++) {
        if (a[axis] != b[axis]) {
            return a[axis] < b[axis] ? -1 : 1;
        }
    }
    return 0;
}

static void *allocate(size_t count, size_t size) {
    void *block = calloc(count + 1, size);
    REQUIRE(block);
    return block;
}

// For each corner of each triangle, the one vertex that stands for its position.
static uint32_t *weld_corners(const glaise_mesh *mesh) {
    size_t count = glaise_mesh_vertex_count(mesh);
    placed_vertex *sorted = allocate(count, sizeof *sorted);
    for (size_t v = 0; v < count; v++) {
        const float *p = glaise_mesh_positions(mesh) + 3 * v;
        sorted[v] = (placed_vertex){{p[0], p[1], p[2]}, (uint32_t)v};
    }
    qsort(sorted, count, sizeof *sorted, compare_positions);
    uint32_t *welded = allocate(count, sizeof *welded);
    for (size_t v = 0; v < count; v++) {
        bool repeated = v > 0 && compare_positions(&sorted[v - 1], &sorted[v]) == 0;
        welded[sorted[v].index] = repeated ? welded[sorted[v - 1].index] : sorted[v].index;
    }
    size_t corner_count = 3 * glaise_mesh_triangle_count(mesh);
    uint32_t *corners = allocate(corner_count, sizeof *corners);
    for (size_t i = 0; i < corner_count; i++) {
        corners[i] = welded[glaise_mesh_indices(mesh)[i]];
    }
    free(sorted);
    free(welded);
    return corners;
}

// The corners at each vertex as linked lists, counted from 1.
typedef struct fans {
    const uint32_t *corners;
    size_t *first, *next;
} fans;

static uint32_t along(const fans *f, size_t link, size_t steps) {
    size_t corner = link - 1;
    return f->corners[corner - corner % 3 + (corner + steps) % 3];
}

static void check_one_fan(const fans *f, uint32_t vertex) {
    size_t size = 0;
    for (size_t link = f->first[vertex]; link; link = f->next[link]) {
        size++;
    }
    REQUIRE(size >= 3);
    size_t at = f->first[vertex];
    for (size_t step = 1; step <= size; step++) {
        REQUIRE(along(f, at, 1) != vertex);
        size_t following = 0;
        for (size_t link = f->first[vertex]; link; link = f->next[link]) {
            if (along(f, link, 1) == along(f, at, 2)) {
                REQUIRE(!following);
                following = link;
            }
        }
        REQUIRE(following);
        at = following;
        REQUIRE((at == f->first[vertex]) == (step == size));
    }
}

static void visit_shell(const fans *f, uint32_t start, bool *seen, uint32_t *stack) {
    size_t height = 0;
    stack[height++] = start;
    seen[start] = true;
    while (height) {
        for (size_t link = f->first[stack[--height]]; link; link = f->next[link]) {
            uint32_t neighbour = along(f, link, 1);
            if (!seen[neighbour]) {
                seen[neighbour] = true;
                stack[height++] = neighbour;
            }
        }
    }
}

// By the divergence theorem for the field (x, 0, 0).
static double enclosed_volume(const glaise_mesh *mesh) {
    const float *positions = glaise_mesh_positions(mesh);
    double volume = 0;
    for (size_t t = 0; t < glaise_mesh_triangle_count(mesh); t++) {
        const uint32_t *corners = glaise_mesh_indices(mesh) + 3 * t;
        const float *a = positions + 3 * (size_t)corners[0];
        const float *b = positions + 3 * (size_t)corners[1];
        const float *c = positions + 3 * (size_t)corners[2];
        double shadow = ((double)b[1] - a[1]) * ((double)c[2] - a[2]) -
                        ((double)b[2] - a[2]) * ((double)c[1] - a[1]);
        volume += ((double)a[0] + b[0] + c[0] - 3.0 * positions[0]) * shadow / 6;
    }
    return volume;
}

mesh_facts check_watertight(const glaise_mesh *mesh) {
    size_t vertex_count = glaise_mesh_vertex_count(mesh);
    size_t triangle_count = glaise_mesh_triangle_count(mesh);
    uint32_t *corners = weld_corners(mesh);
    fans f = {corners, allocate(vertex_count, sizeof(size_t)),
              allocate(3 * triangle_count, sizeof(size_t))};
    for (size_t link = 1; link <= 3 * triangle_count; link++) {
        f.next[link] = f.first[corners[link - 1]];
        f.first[corners[link - 1]] = link;
    }
    bool *seen = allocate(vertex_count, sizeof *seen);
    uint32_t *stack = allocate(vertex_count, sizeof *stack);
    mesh_facts facts = {.volume = enclosed_volume(mesh)};
    long euler = -(long)(triangle_count / 2);
    for (uint32_t v = 0; v < vertex_count; v++) {
        if (f.first[v]) {
            check_one_fan(&f, v);
            euler++;
        }
        if (f.first[v] && !seen[v]) {
            visit_shell(&f, v, seen, stack);
            facts.shells++;
        }
    }
    facts.genus = (long)facts.shells - euler / 2;
    free(corners);
    free(f.first);
    free(f.next);
    free(seen);
    free(stack);
    return facts;
}
