#include "base/wide.h"
#include "clay/surface/far_field.h"

// Exact distances are found at 3 x 3 x 3 nodes: a brick's corners, and the points between them.
enum {
    NODES = 27,
    NODE_SPACING = BRICK_SIDE / 2,
    NODE_GROUPS = (NODES + WIDE_LANES - 1) / WIDE_LANES
};

// Each vertex stands for a disc of surface. At this radius, in cells, the discs leave no gaps.
static const float DISC_RADIUS = 0.6F;

typedef struct nodes {
    wide3 points[NODE_GROUPS];
    wide squared[NODE_GROUPS]; // the least squared distances so far
} nodes;

static int3 node_cell(int3 at, int node) {
    int3 offset = {node % 3, node / 3 % 3, node / 9};
    return int3_add(brick_first_cell(at), int3_scale(offset, NODE_SPACING));
}

static void measure_patch(const glaise_patch *patch, wide3 points, wide *squared) {
    wide least = *squared;
    for (size_t v = 0; v < patch->vertex_count; v++) {
        wide3 offset = wide3_sub(points, wide3_splat(patch->positions + 3 * v));
        wide height = wide3_dot(offset, wide3_splat(patch->normals + 3 * v));
        wide aside = wide_sqrt(wide_at_least(wide3_dot(offset, offset) - height * height, 0));
        wide past_rim = wide_at_least(aside - DISC_RADIUS, 0);
        least = wide_min(least, height * height + past_rim * past_rim);
    }
    *squared = least;
}

static void measure_if_near(const far_field *field, size_t patch, nodes *n) {
    int3 middle = int3_offset(brick_first_cell(field->surface.places.items[patch]), NODE_SPACING);
    const float center[3] = {(float)middle.x, (float)middle.y, (float)middle.z};
    const float half = (float)NODE_SPACING + DISC_RADIUS;
    for (int group = 0; group < NODE_GROUPS; group++) {
        wide3 offset = wide3_sub(n->points[group], wide3_splat(center));
        wide3 gap = {wide_at_least(wide_abs(offset.x) - half, 0),
                     wide_at_least(wide_abs(offset.y) - half, 0),
                     wide_at_least(wide_abs(offset.z) - half, 0)};
        if (wide_bits(wide3_dot(gap, gap) < n->squared[group])) {
            measure_patch(&field->surface.patches.items[patch], n->points[group],
                          &n->squared[group]);
        }
    }
}

static void measure_nodes(const far_field *field, int3 at, float distances[NODES]) {
    nodes n;
    for (int lane = 0; lane < NODE_GROUPS * WIDE_LANES; lane++) {
        int3 cell = node_cell(at, int_min(lane, NODES - 1));
        n.points[lane / WIDE_LANES].x[lane % WIDE_LANES] = (float)cell.x;
        n.points[lane / WIDE_LANES].y[lane % WIDE_LANES] = (float)cell.y;
        n.points[lane / WIDE_LANES].z[lane % WIDE_LANES] = (float)cell.z;
        n.squared[lane / WIDE_LANES][lane % WIDE_LANES] = field->reach * field->reach;
    }
    // The nearest patch goes first, so that most of the others are ruled out by their boxes.
    size_t count = field->surface.places.count;
    size_t nearest = far_field_nearest_patch(field, at);
    for (size_t i = 0; i < count; i++) {
        measure_if_near(field, i == 0 ? nearest : i == nearest ? 0 : i, &n);
    }
    for (int node = 0; node < NODES; node++) {
        float distance = __builtin_sqrtf(n.squared[node / WIDE_LANES][node % WIDE_LANES]);
        distances[node] = grid_cell(field->grid, node_cell(at, node)) < 0 ? -distance : distance;
    }
}

// The parabola through three nodes, at a cell's coordinate.
WIDE_INLINE wide through(wide first, wide middle, wide last, wide cell) {
    wide t = cell * (1.0F / NODE_SPACING) - 1.0F;
    return middle + 0.5F * t * (last - first + t * (last + first - 2.0F * middle));
}

void KERNEL(far_field_distances)(const far_field *field, int3 at, float distances[BRICK_CELLS]) {
    float exact[NODES];
    measure_nodes(field, at, exact);
    wide rows[9];
    for (int i = 0; i < 9; i++) {
        wide3 three = wide3_splat(exact + 3 * i);
        rows[i] = through(three.x, three.y, three.z, wide_lane_numbers());
    }
    for (int z = 0; z < BRICK_SIDE; z++) {
        wide slice[3];
        for (int i = 0; i < 3; i++) {
            slice[i] = through(rows[i], rows[i + 3], rows[i + 6], wide_splat((float)z));
        }
        for (int y = 0; y < BRICK_SIDE; y++) {
            wide_store(distances + brick_index(0, y, z),
                       through(slice[0], slice[1], slice[2], wide_splat((float)y)));
        }
    }
}
