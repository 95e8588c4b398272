// Sharing and changing a grid.
#include "base/memory.h"
#include "clay/grid_node.h"

static grid_link link_share(grid_link link, int level) {
    if (!link_is_node(link, level)) {
        return brick_share(link);
    }
    atomic_fetch_add_explicit(&((grid_node *)link)->references, 1, memory_order_relaxed);
    return link;
}

static void link_release(glaise_context *context, grid_link link, int level) {
    if (!link_is_node(link, level)) {
        brick_release(context, link);
        return;
    }
    grid_node *node = (grid_node *)link;
    if (atomic_fetch_sub(&node->references, 1) == 1) {
        for (int child = 0; child < NODE_CHILDREN; child++) {
            if (!brick_is_uniform(node->children[child])) {
                link_release(context, node->children[child], level - 1);
            }
        }
        memory_return(context, node, sizeof *node);
    }
}

// Unsigned, so that an absurdly large solid wraps around instead of overflowing.
static uint64_t link_mass(grid_link link, int level) {
    if (!link_is_node(link, level)) {
        return (uint64_t)((const brick *)link)->mass << (6 * level);
    }
    uint64_t mass = 0;
    for (int child = 0; child < NODE_CHILDREN; child++) {
        mass += link_mass(link_child(link, child), level - 1);
    }
    return mass;
}

// Makes *link a node that no other grid can see.
static grid_node *link_open(glaise_context *context, grid_link *link, int level) {
    if (link_is_node(*link, level) && atomic_load(&((grid_node *)*link)->references) == 1) {
        return (grid_node *)*link;
    }
    grid_node *node = memory_take(context, sizeof *node);
    if (!node) {
        return NULL;
    }
    atomic_init(&node->references, 1);
    for (int child = 0; child < NODE_CHILDREN; child++) {
        node->children[child] = link_share(link_child(*link, child), level - 1);
    }
    link_release(context, *link, level);
    *link = node;
    return node;
}

// Collapsing keeps one tree for one content, which hashes and saved files rely on.
static void link_collapse(glaise_context *context, grid_link *link) {
    grid_node *node = (grid_node *)*link;
    grid_link first = node->children[0];
    if (!brick_is_uniform(first)) {
        return;
    }
    for (int child = NODE_CHILDREN - 1; child > 0; child--) {
        if (node->children[child] != first) {
            return;
        }
    }
    memory_return(context, node, sizeof *node);
    *link = first;
}

static void link_replace(grid *g, grid_link *link, int level, const brick *content) {
    g->mass = (int64_t)((uint64_t)g->mass + link_mass(content, level) - link_mass(*link, level));
    link_release(g->context, *link, level);
    *link = content;
}

grid grid_empty(glaise_context *context) {
    return (grid){context, &brick_empty, 0};
}

grid grid_share(const grid *g) {
    return (grid){g->context, link_share(g->root, ROOT_LEVEL), g->mass};
}

void grid_release(grid *g) {
    link_release(g->context, g->root, ROOT_LEVEL);
    *g = grid_empty(g->context);
}

void grid_assign(grid *to, const grid *from) {
    grid shared = grid_share(from);
    grid_release(to);
    *to = shared;
}

bool grid_put(grid *g, int3 at, const brick *b) {
    grid_link *path[ROOT_LEVEL + 1] = {[ROOT_LEVEL] = &g->root};
    int level = ROOT_LEVEL;
    for (; level > 0; level--) {
        grid_node *node = link_open(g->context, path[level], level);
        if (!node) {
            break;
        }
        path[level - 1] = &node->children[child_index(child_position(at, level))];
    }
    bool reached = level == 0;
    if (reached) {
        link_replace(g, path[0], 0, b);
    } else {
        brick_release(g->context, b);
    }
    for (; level < ROOT_LEVEL && brick_is_uniform(*path[level]); level++) {
        link_collapse(g->context, path[level + 1]);
    }
    return reached;
}

static bool link_fill(grid *g, grid_link *link, int level, int3 origin, int_box box,
                      const brick *uniform) {
    if (*link == uniform) {
        return true;
    }
    if (level == 0 || int_box_contains(box, level_box(origin, level))) {
        link_replace(g, link, level, uniform);
        return true;
    }
    grid_node *node = link_open(g->context, link, level);
    if (!node) {
        return false;
    }
    int_box children = children_within(origin, level, box);
    int3 position = children.min;
    bool filled;
    do {
        int child = child_index(position);
        filled = link_fill(g, &node->children[child], level - 1, child_origin(origin, level, child),
                           box, uniform);
    } while (filled && int_box_next(children, &position));
    link_collapse(g->context, link);
    return filled;
}

_Static_assert((int)GRID_TILE_SIDE == (int)NODE_SIDE, "a tile is a node of bricks");

int3 grid_tile_start(int3 at) {
    return int3_sub(at, child_position(at, 1));
}

bool grid_fill(grid *g, int_box box, const brick *uniform) {
    return int_box_is_empty(box) || link_fill(g, &g->root, ROOT_LEVEL, root_origin(), box, uniform);
}
