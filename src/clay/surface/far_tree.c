#include "clay/surface/far_tree.h"

#include "base/pool.h"
#include "clay/surface/patches.h"

// Patches are meshed in batches, so that the whole mesh is never held.
enum { BATCH = 2048, PATCHES_PER_TASK = 16, NODES_PER_TASK = 256, MOST_POINTS = 3 * BRICK_CELLS };

typedef struct cylinder {
    float center[3], axis[3], radius, half_height;
    uint32_t child;
} cylinder;

typedef struct building {
    far_tree *tree;
    const grid *grid;
    patch_set batch;
    size_t first_leaf[BATCH];
    cylinder *bounds; // of the nodes of one level
    size_t level_start;
} building;

static float dot(const float a[3], const float b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

// Gives the longest axis of the box around the centres, and its middle.
static int measure_box(const cylinder *items, size_t count, float middle[3]) {
    float sizes[3];
    for (int axis = 0; axis < 3; axis++) {
        float low = INFINITY;
        float high = -INFINITY;
        for (size_t i = 0; i < count; i++) {
            low = items[i].center[axis] < low ? items[i].center[axis] : low;
            high = items[i].center[axis] > high ? items[i].center[axis] : high;
        }
        sizes[axis] = high - low;
        middle[axis] = (high + low) / 2;
    }
    int longest = sizes[1] > sizes[0];
    return sizes[2] > sizes[longest] ? 2 : longest;
}

// Hoare's selection: the `wanted` lowest along an axis come first.
static void select_lowest(cylinder *items, size_t count, size_t wanted, int axis) {
    for (ptrdiff_t low = 0, high = (ptrdiff_t)count - 1; low < high;) {
        float pivot = items[(low + high) / 2].center[axis];
        ptrdiff_t i = low;
        ptrdiff_t j = high;
        while (i <= j) {
            while (items[i].center[axis] < pivot) {
                i++;
            }
            while (items[j].center[axis] > pivot) {
                j--;
            }
            if (i <= j) {
                cylinder held = items[i];
                items[i++] = items[j];
                items[j--] = held;
            }
        }
        low = j < (ptrdiff_t)wanted ? i : low;
        high = i > (ptrdiff_t)wanted ? j : high;
    }
}

// Afterwards every aligned run of 8, 64, 512 ... items lies close together.
static void arrange(cylinder *items, size_t count) {
    if (count <= FAR_CHILDREN) {
        return;
    }
    size_t half = FAR_CHILDREN;
    while (2 * half < count) {
        half *= 2;
    }
    float middle[3];
    select_lowest(items, count, half, measure_box(items, count, middle));
    arrange(items, half);
    arrange(items + half, count - half);
}

static size_t nodes_for(size_t count) {
    return (count + FAR_CHILDREN - 1) / FAR_CHILDREN;
}

// The last node's spare lanes repeat its last item, with a radius that no search can reach.
static void pack(const cylinder *items, size_t count, far_node *nodes) {
    for (size_t i = 0; i < nodes_for(count) * FAR_CHILDREN; i++) {
        const cylinder *item = &items[i < count ? i : count - 1];
        far_node *node = &nodes[i / FAR_CHILDREN];
        size_t lane = i % FAR_CHILDREN;
        for (int axis = 0; axis < 3; axis++) {
            node->center[axis][lane] = item->center[axis];
            node->axis[axis][lane] = item->axis[axis];
        }
        node->radius[lane] = i < count ? item->radius : -INFINITY;
        node->half_height[lane] = item->half_height;
        node->child[lane] = item->child;
    }
}

static cylinder unpack(const far_node *node, int lane) {
    return (cylinder){{node->center[0][lane], node->center[1][lane], node->center[2][lane]},
                      {node->axis[0][lane], node->axis[1][lane], node->axis[2][lane]},
                      node->radius[lane],
                      node->half_height[lane],
                      node->child[lane]};
}

static cylinder enclose(const far_node *node) {
    cylinder items[FAR_CHILDREN];
    cylinder whole = {0};
    for (int i = 0; i < FAR_CHILDREN; i++) {
        items[i] = unpack(node, node->radius[i] < 0 ? 0 : i);
        float way = dot(items[i].axis, whole.axis) < 0 ? -1.0F : 1.0F;
        for (int axis = 0; axis < 3; axis++) {
            whole.axis[axis] += way * items[i].axis[axis];
        }
    }
    float length = sqrtf(dot(whole.axis, whole.axis));
    for (int axis = 0; axis < 3; axis++) {
        whole.axis[axis] = length > 0 ? whole.axis[axis] / length : (float)(axis == 0);
    }
    measure_box(items, FAR_CHILDREN, whole.center);
    float low = INFINITY;
    float high = -INFINITY;
    for (const cylinder *c = items; c < items + FAR_CHILDREN; c++) {
        const float offset[3] = {c->center[0] - whole.center[0], c->center[1] - whole.center[1],
                                 c->center[2] - whole.center[2]};
        float height = dot(offset, whole.axis);
        float cosine = fabsf(dot(c->axis, whole.axis));
        float sine = sqrtf(fabsf(1 - cosine * cosine));
        float tall = c->half_height * cosine + c->radius * sine;
        float aside =
            sqrtf(fabsf(dot(offset, offset) - height * height)) + c->radius + c->half_height * sine;
        low = height - tall < low ? height - tall : low;
        high = height + tall > high ? height + tall : high;
        whole.radius = aside > whole.radius ? aside : whole.radius;
    }
    whole.half_height = (high - low) / 2;
    for (int axis = 0; axis < 3; axis++) {
        whole.center[axis] += whole.axis[axis] * (high + low) / 2;
    }
    return whole;
}

// Vertices on a brick's far faces belong to its neighbours. `points` may be NULL, only to count.
static size_t list_points(const patch_set *batch, size_t index, cylinder *points) {
    const glaise_patch *patch = &batch->patches.items[index];
    int3 end = brick_first_cell(int3_offset(batch->places.items[index], 1));
    size_t count = 0;
    for (size_t v = 0; v < patch->vertex_count && count < MOST_POINTS; v++) {
        const float *p = patch->positions + 3 * v;
        const float *n = patch->normals + 3 * v;
        if (points) {
            points[count] = (cylinder){{p[0], p[1], p[2]}, {n[0], n[1], n[2]}, 0, 0, 0};
        }
        count += p[0] < (float)end.x && p[1] < (float)end.y && p[2] < (float)end.z;
    }
    return count;
}

static void make_leaves(void *user, size_t begin, size_t end, int worker) {
    (void)worker;
    const building *job = user;
    cylinder points[MOST_POINTS];
    for (size_t i = begin; i < end; i++) {
        size_t count = list_points(&job->batch, i, points);
        arrange(points, count);
        pack(points, count, job->tree->nodes.items + job->first_leaf[i]);
    }
}

static bool take_batch(building *job) {
    far_tree *tree = job->tree;
    size_t count = job->batch.places.count;
    if (!patch_set_build(&job->batch, job->grid, 1)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        job->first_leaf[i] = tree->leaf_count;
        tree->leaf_count += nodes_for(list_points(&job->batch, i, NULL));
    }
    if (!ARRAY_RESERVE(&tree->nodes, tree->leaf_count + 1)) {
        return false;
    }
    tree->nodes.count = tree->leaf_count;
    parallel_for(job->grid->context, count, PATCHES_PER_TASK, make_leaves, job);
    job->batch.places.count = 0;
    return true;
}

static grid_step take_stored(void *user, grid_region region) {
    building *job = user;
    if (!region.content) {
        return GRID_ENTER;
    }
    bool taken =
        brick_is_uniform(region.content) || (ARRAY_PUSH(&job->batch.places, region.box.min) &&
                                             (job->batch.places.count < BATCH || take_batch(job)));
    return taken ? GRID_SKIP : GRID_STOP;
}

static void enclose_nodes(void *user, size_t begin, size_t end, int worker) {
    (void)worker;
    const building *job = user;
    for (size_t i = begin; i < end; i++) {
        job->bounds[i] = enclose(&job->tree->nodes.items[job->level_start + i]);
        job->bounds[i].child = (uint32_t)(job->level_start + i);
    }
}

static bool build_levels(building *job) {
    far_tree *tree = job->tree;
    job->bounds = array_allocate(tree->leaf_count, sizeof *job->bounds);
    for (size_t count = tree->leaf_count; count > 1; count = nodes_for(count)) {
        if (!job->bounds || !ARRAY_RESERVE(&tree->nodes, tree->nodes.count + nodes_for(count))) {
            return false;
        }
        parallel_for(job->grid->context, count, NODES_PER_TASK, enclose_nodes, job);
        if (job->level_start == 0) {
            arrange(job->bounds, count);
        }
        job->level_start = tree->nodes.count;
        pack(job->bounds, count, tree->nodes.items + job->level_start);
        tree->nodes.count += nodes_for(count);
    }
    return true;
}

bool far_tree_build(far_tree *tree, const grid *g, int_box box) {
    building job = {.tree = tree, .grid = g};
    bool built = grid_walk(g, box, take_stored, &job) && take_batch(&job) && build_levels(&job);
    patch_set_release(&job.batch);
    free(job.bounds);
    return built;
}
