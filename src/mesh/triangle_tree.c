#include "mesh/triangle_tree.h"

enum { CURVE_BITS = 10, LEAF_TRIANGLES = 4 };

static uint64_t place_on_curve(glaise_vec3 point, glaise_bounds bounds) {
    glaise_vec3 size = glaise_vec3_sub(bounds.max, bounds.min);
    double side = fmax(fmax(size.x, size.y), fmax(size.z, 1e-300));
    glaise_vec3 p =
        glaise_vec3_scale(glaise_vec3_sub(point, bounds.min), ((1 << CURVE_BITS) - 1) / side);
    const uint64_t steps[3] = {(uint64_t)fabs(p.x), (uint64_t)fabs(p.y), (uint64_t)fabs(p.z)};
    uint64_t place = 0;
    for (int bit = 0; bit < 3 * CURVE_BITS; bit++) {
        place |= (steps[bit % 3] >> bit / 3 & 1) << bit;
    }
    return place;
}

static int compare_entries(const void *first, const void *second) {
    uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

// At the highest bit in which the entries differ, so the tree is at most 64 deep.
static uint32_t find_split(const uint64_t *entries, uint32_t first, uint32_t end) {
    int bit = 63 - __builtin_clzll(entries[first] ^ entries[end - 1]);
    while (first + 1 < end) {
        uint32_t middle = first + (end - first) / 2;
        *(entries[middle] >> bit & 1 ? &end : &first) = middle;
    }
    return end;
}

static void enclose(tree_node *node, const float min[3], const float max[3]) {
    for (int axis = 0; axis < 3; axis++) {
        node->min[axis] = min[axis] < node->min[axis] ? min[axis] : node->min[axis];
        node->max[axis] = max[axis] > node->max[axis] ? max[axis] : node->max[axis];
    }
}

static bool add_node(triangle_tree *tree, uint32_t first, uint32_t end) {
    size_t own = tree->nodes.count;
    tree_node node = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}, first, 0};
    if (!ARRAY_PUSH(&tree->nodes, node)) {
        return false;
    }
    if (end - first <= LEAF_TRIANGLES) {
        node.count = end - first;
        for (size_t i = 3 * (size_t)first; i < 3 * (size_t)end; i++) {
            size_t vertex = tree->mesh->indices[3 * (tree->entries[i / 3] & UINT32_MAX) + i % 3];
            enclose(&node, tree->mesh->positions + 3 * vertex, tree->mesh->positions + 3 * vertex);
        }
    } else {
        uint32_t split = find_split(tree->entries, first, end);
        bool added = add_node(tree, first, split);
        node.first = (uint32_t)tree->nodes.count;
        if (!added || !add_node(tree, split, end)) {
            return false;
        }
        enclose(&node, tree->nodes.items[own + 1].min, tree->nodes.items[own + 1].max);
        enclose(&node, tree->nodes.items[node.first].min, tree->nodes.items[node.first].max);
    }
    tree->nodes.items[own] = node;
    return true;
}

bool triangle_tree_build(triangle_tree *tree, const glaise_mesh *mesh) {
    size_t count = mesh->triangle_count;
    *tree = (triangle_tree){.mesh = mesh, .entries = array_allocate(count, sizeof(uint64_t))};
    if (!tree->entries) {
        return false;
    }
    glaise_bounds bounds = glaise_mesh_bounds(mesh);
    for (size_t t = 0; t < count; t++) {
        glaise_vec3 middle =
            glaise_vec3_lerp(mesh_corner(mesh, t, 0), mesh_corner(mesh, t, 1), 0.5);
        glaise_vec3 centre = glaise_vec3_lerp(middle, mesh_corner(mesh, t, 2), 1.0 / 3);
        tree->entries[t] = place_on_curve(centre, bounds) << 32 | t;
    }
    qsort(tree->entries, count, sizeof *tree->entries, compare_entries);
    return add_node(tree, 0, (uint32_t)count);
}

void triangle_tree_release(triangle_tree *tree) {
    free(tree->entries);
    free(tree->nodes.items);
}

typedef struct search {
    const triangle_tree *tree;
    glaise_vec3 point;
    double squared_slack;
    double least; // squared
    mesh_point found;
} search;

static void try_triangle(search *s, uint32_t triangle) {
    const glaise_mesh *mesh = s->tree->mesh;
    const glaise_vec3 corners[3] = {mesh_corner(mesh, triangle, 0), mesh_corner(mesh, triangle, 1),
                                    mesh_corner(mesh, triangle, 2)};
    glaise_triangle_point at = glaise_triangle_nearest(corners, s->point);
    glaise_vec3 gap = glaise_vec3_sub(glaise_triangle_at(corners, at), s->point);
    if (glaise_vec3_dot(gap, gap) < s->least) {
        s->least = glaise_vec3_dot(gap, gap);
        s->found = (mesh_point){triangle, at};
    }
}

static double squared_gap(const search *s, const tree_node *node) {
    glaise_vec3 min = {node->min[0], node->min[1], node->min[2]};
    glaise_vec3 max = {node->max[0], node->max[1], node->max[2]};
    glaise_vec3 gap =
        glaise_vec3_sub(glaise_vec3_min(glaise_vec3_max(s->point, min), max), s->point);
    return glaise_vec3_dot(gap, gap) * s->squared_slack;
}

static void search_node(search *s, const tree_node *node) {
    for (uint32_t i = 0; i < node->count; i++) {
        try_triangle(s, (uint32_t)s->tree->entries[node->first + i]);
    }
    if (node->count) {
        return;
    }
    const tree_node *children[2] = {node + 1, s->tree->nodes.items + node->first};
    const double gaps[2] = {squared_gap(s, children[0]), squared_gap(s, children[1])};
    int nearer = gaps[1] < gaps[0];
    for (int i = 0; i < 2 && gaps[i ^ nearer] < s->least; i++) {
        search_node(s, children[i ^ nearer]);
    }
}

mesh_point triangle_tree_nearest(const triangle_tree *tree, glaise_vec3 point, uint32_t guess,
                                 double slack) {
    search s = {tree, point, slack * slack, INFINITY, {guess, {0, 0}}};
    try_triangle(&s, guess);
    search_node(&s, tree->nodes.items);
    return s.found;
}
