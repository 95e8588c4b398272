// The relief's octree. A leaf's place is that of its bricks in the grid, wherever a drag shows
// them.
#include "hand/touch/relief.h"

enum { LEVELS = 18 };

// Alternating bits, so that a piece around the origin lies within one small branch.
enum { ORIGIN = 0x15555 };

void relief_node_release(relief_node *node) {
    if (node && --node->references == 0) {
        for (int i = 0; i < DOT_LANES; i++) {
            relief_node_release(node->children[i]);
        }
        free(node);
    }
}

static int count_children(const relief_node *node, int *last) {
    int count = 0;
    for (int i = 0; i < DOT_LANES; i++) {
        count += node->children[i] != NULL;
        *last = node->children[i] ? i : *last;
    }
    return count;
}

relief_node *relief_share(const relief *r) {
    relief_node *node = r->root;
    int only = 0;
    while (node && count_children(node, &only) == 1) {
        node = node->children[only];
    }
    if (node) {
        node->references++;
    }
    return node;
}

static void bound_children(relief_node *node) {
    float low[3] = {INFINITY, INFINITY, INFINITY};
    float high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (int i = 0; i < DOT_LANES; i++) {
        const relief_node *child = node->children[i];
        node->balls[3][i] = child ? child->ball[3] : -INFINITY;
        for (int axis = 0; child && axis < 3; axis++) {
            float middle = node->balls[axis][i] = child->ball[axis];
            low[axis] = middle - child->ball[3] < low[axis] ? middle - child->ball[3] : low[axis];
            high[axis] =
                middle + child->ball[3] > high[axis] ? middle + child->ball[3] : high[axis];
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        node->ball[axis] = (low[axis] + high[axis]) / 2;
    }
    node->ball[3] = 0;
    node->moment = (glaise_vec3){0, 0, 0};
    node->area = 0;
    for (int i = 0; i < DOT_LANES; i++) {
        if (node->children[i]) {
            node->moment = glaise_vec3_add(node->moment, node->children[i]->moment);
            node->area += node->children[i]->area;
            float x = node->balls[0][i] - node->ball[0];
            float y = node->balls[1][i] - node->ball[1];
            float z = node->balls[2][i] - node->ball[2];
            float far = sqrtf(x * x + y * y + z * z) + node->balls[3][i];
            node->ball[3] = far > node->ball[3] ? far : node->ball[3];
        }
    }
}

// Makes the branch one that nothing else shares.
static bool own(relief_node **link) {
    if (*link && (*link)->references == 1) {
        return true;
    }
    relief_node *copy = calloc(1, sizeof *copy);
    if (!copy) {
        return false;
    }
    if (*link) {
        *copy = **link;
        (*link)->references--;
    }
    for (int i = 0; i < DOT_LANES; i++) {
        if (copy->children[i]) {
            copy->children[i]->references++;
        }
    }
    copy->references = 1;
    *link = copy;
    return true;
}

static bool put(relief_node **link, int level, int3 at, relief_node *leaf) {
    if (level == 0) {
        relief_node_release(*link);
        *link = leaf;
        return true;
    }
    if (!own(link)) {
        relief_node_release(leaf);
        return false;
    }
    int shift = level - 1;
    int child = (at.x >> shift & 1) | (at.y >> shift & 1) << 1 | (at.z >> shift & 1) << 2;
    bool done = put(&(*link)->children[child], shift, at, leaf);
    if (count_children(*link, &child) == 0) {
        relief_node_release(*link);
        *link = NULL;
    } else {
        bound_children(*link);
    }
    return done;
}

bool relief_put(relief *r, int3 at, relief_node *leaf) {
    return put(&r->root, LEVELS, int3_offset(at, ORIGIN), leaf);
}
