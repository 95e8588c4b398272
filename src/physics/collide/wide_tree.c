#include "physics/collide/wide_tree.h"

// The entries under a node of the binary tree.
static uint32_t entries_under(const tree_node *nodes, uint32_t node, uint32_t *first) {
    uint32_t left = node, right = node;
    while (!nodes[left].count) {
        left++;
    }
    while (!nodes[right].count) {
        right = nodes[right].first;
    }
    *first = nodes[left].first;
    return nodes[right].first + nodes[right].count - *first;
}

static void set_box(wide_node *node, int lane, const float min[3], const float max[3]) {
    for (int axis = 0; axis < 3; axis++) {
        node->center[axis][lane] = min[axis] / 2 + max[axis] / 2;
        node->half_size[axis][lane] = max[axis] / 2 - min[axis] / 2;
    }
}

static void set_triangle(wide_node *node, int lane, const glaise_mesh *mesh, uint32_t triangle) {
    float min[3] = {INFINITY, INFINITY, INFINITY}, max[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < 9; i++) {
        float value =
            mesh->positions[3 * (size_t)mesh->indices[3 * (size_t)triangle + i / 3] + i % 3];
        min[i % 3] = value < min[i % 3] ? value : min[i % 3];
        max[i % 3] = value > max[i % 3] ? value : max[i % 3];
    }
    set_box(node, lane, min, max);
    node->child[lane] = WIDE_TRIANGLE | triangle;
}

static bool push_empty(wide_tree *wide) {
    wide_node node = {0};
    for (int i = 0; i < 3 * WIDE_CHILDREN; i++) {
        node.half_size[i % 3][i / 3] = -1e30F;
    }
    return ARRAY_PUSH(wide, node);
}

// Splits the most crowded child until there are eight, or each fits in one node.
static int choose_children(const tree_node *nodes, uint32_t top, uint32_t children[WIDE_CHILDREN]) {
    children[0] = top;
    for (int count = 1;; count++) {
        int crowded = -1;
        uint32_t most = WIDE_CHILDREN, first;
        for (int i = 0; i < count; i++) {
            uint32_t entries = entries_under(nodes, children[i], &first);
            crowded = entries > most ? i : crowded;
            most = entries > most ? entries : most;
        }
        if (crowded < 0 || count == WIDE_CHILDREN) {
            return count;
        }
        children[count] = nodes[children[crowded]].first;
        children[crowded]++;
    }
}

static bool add_child(wide_tree *wide, size_t parent, int lane, const triangle_tree *tree,
                      uint32_t top) {
    const tree_node *nodes = tree->nodes.items;
    size_t own = wide->count;
    if (!push_empty(wide)) {
        return false;
    }
    set_box(&wide->items[parent], lane, nodes[top].min, nodes[top].max);
    wide->items[parent].child[lane] = (uint32_t)own;
    uint32_t first, entries = entries_under(nodes, top, &first);
    if (entries <= WIDE_CHILDREN) {
        for (uint32_t i = 0; i < entries; i++) {
            set_triangle(&wide->items[own], (int)i, tree->mesh, (uint32_t)tree->entries[first + i]);
        }
        return true;
    }
    uint32_t children[WIDE_CHILDREN];
    int count = choose_children(nodes, top, children);
    bool added = true;
    for (int i = 0; added && i < count; i++) {
        added = add_child(wide, own, i, tree, children[i]);
    }
    return added;
}

bool wide_tree_build(wide_tree *wide, const triangle_tree *tree) {
    return push_empty(wide) && add_child(wide, 0, 0, tree, 0);
}
