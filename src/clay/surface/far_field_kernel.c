// A brick's distances are interpolated from 3 x 3 x 3 nodes: its corners, and the points between.
// Where the field has a crease, each cell that matters is measured on its own.
#include "base/wide.h"
#include "clay/surface/far_field.h"

enum { NODES = 27, MIDDLE_NODE = 13, NODE_SPACING = BRICK_SIDE / 2 };

// From the middle node to a corner.
static const float NODE_REACH = 7;

static int3 node_offset(int node) {
    return int3_scale((int3){node % 3, node / 3 % 3, node / 9}, NODE_SPACING);
}

static far_sample measure(const far_field *field, int3 cell, bool inside, float limit,
                          uint32_t *leaf) {
    return KERNEL(far_field_search)(field, int3_to_vec3(cell), inside ? -limit : limit, leaf);
}

// A memo that another thread holds is passed over: the search gives the same result.
static far_sample measure_node(const far_field *field, int3 cell, float limit) {
    uint64_t key =
        brick_key((int3){cell.x / NODE_SPACING, cell.y / NODE_SPACING, cell.z / NODE_SPACING});
    far_memo *memo =
        &field->memos[(key * UINT64_C(0x9E3779B97F4A7C15)) >> 40 & (field->memo_count - 1)];
    bool held = !atomic_exchange_explicit(&memo->busy, true, memory_order_acquire);
    uint32_t leaf = 0;
    far_sample sample = held && memo->key == key
                            ? memo->sample
                            : measure(field, cell, grid_cell(field->grid, cell) < 0, limit, &leaf);
    if (held) {
        memo->key = key;
        memo->sample = sample;
        atomic_store_explicit(&memo->busy, false, memory_order_release);
    }
    return sample;
}

static bool has_crease(const far_sample nodes[NODES], float kink) {
    for (int stride = 1; stride < NODES; stride *= 3) {
        for (const far_sample *n = nodes; n < nodes + NODES; n++) {
            if ((n - nodes) / stride % 3 == 1 &&
                glaise_vec3_distance(glaise_vec3_add(n[-stride].gradient, n[stride].gradient),
                                     glaise_vec3_scale(n->gradient, 2)) > kink) {
                return true;
            }
        }
    }
    return false;
}

// The parabola through three nodes, at a cell's coordinate.
WIDE_INLINE wide through(const wide *nodes, int stride, wide cell) {
    wide t = cell * (1.0F / NODE_SPACING) - 1.0F;
    wide first = nodes[0];
    wide middle = nodes[stride];
    wide last = nodes[2 * stride];
    return middle + 0.5F * t * (last - first + t * (last + first - 2.0F * middle));
}

// Hermite's cubic, between the two of three nodes that lie around a cell.
WIDE_INLINE wide along(const wide *values, const wide *slopes, int stride, wide cell) {
    wide_int later = cell >= (float)NODE_SPACING;
    wide t = cell * (1.0F / NODE_SPACING) - wide_keep(later, wide_splat(1));
    wide from = wide_select(later, values[stride], values[0]);
    wide rise = wide_select(later, values[2 * stride], values[stride]) - from;
    wide start = wide_select(later, slopes[stride], slopes[0]) * (float)NODE_SPACING - rise;
    wide end = wide_select(later, slopes[2 * stride], slopes[stride]) * (float)NODE_SPACING - rise;
    return from + t * (rise + (1.0F - t) * (start - t * (start + end)));
}

static void interpolate(const far_sample nodes[NODES], float distances[BRICK_CELLS]) {
    wide values[9];
    wide slopes_y[9];
    wide slopes_z[9];
    for (int row = 0; row < 9; row++) {
        wide three[4][3];
        for (int i = 0; i < 3; i++) {
            const far_sample *n = &nodes[3 * row + i];
            three[0][i] = wide_splat(n->distance);
            three[1][i] = wide_splat((float)n->gradient.x);
            three[2][i] = wide_splat((float)n->gradient.y);
            three[3][i] = wide_splat((float)n->gradient.z);
        }
        values[row] = along(three[0], three[1], 1, wide_lane_numbers());
        slopes_y[row] = through(three[2], 1, wide_lane_numbers());
        slopes_z[row] = through(three[3], 1, wide_lane_numbers());
    }
    for (int z = 0; z < BRICK_SIDE; z++) {
        wide slice[3];
        wide slopes[3];
        for (int i = 0; i < 3; i++) {
            slice[i] = along(values + i, slopes_z + i, 3, wide_splat((float)z));
            slopes[i] = through(slopes_y + i, 3, wide_splat((float)z));
        }
        for (int y = 0; y < BRICK_SIDE; y++) {
            wide_store(distances + brick_index(0, y, z),
                       along(slice, slopes, 1, wide_splat((float)y)));
        }
    }
}

static bool is_unwanted(const far_field *field, float distance, float within) {
    return distance - within >= field->high || distance + within <= field->low;
}

static void measure_cells(const far_field *field, int3 at, const far_sample nodes[NODES],
                          float limit, float distances[BRICK_CELLS]) {
    const brick *stored = grid_brick(field->grid, at);
    uint32_t leaf = 0;
    for (int i = 0; i < BRICK_CELLS; i++) {
        int3 cell = brick_offset(i);
        int node = (cell.x + 2) / 4 + (cell.y + 2) / 4 * 3 + (cell.z + 2) / 4 * 9;
        float gap = (float)glaise_vec3_norm(int3_to_vec3(int3_sub(cell, node_offset(node))));
        distances[i] = nodes[node].distance;
        if (!is_unwanted(field, distances[i], gap)) {
            cell = int3_add(cell, brick_first_cell(at));
            distances[i] = measure(field, cell, stored->cells[i] < 0, limit, &leaf).distance;
        }
    }
}

void KERNEL(far_field_distances)(const far_field *field, int3 at, float distances[BRICK_CELLS]) {
    float limit = fmaxf(field->high, -field->low) + 2 * NODE_REACH;
    far_sample nodes[NODES];
    for (int i = 0; i < NODES; i++) {
        int node = (i + MIDDLE_NODE) % NODES;
        int3 cell = int3_add(brick_first_cell(at), node_offset(node));
        nodes[node] = measure_node(field, cell, limit);
        if (i == 0 && is_unwanted(field, nodes[node].distance, NODE_REACH)) {
            for (int row = 0; row < BRICK_ROWS; row++) {
                wide_store(distances + row * BRICK_SIDE, wide_splat(nodes[node].distance));
            }
            return;
        }
    }
    if (has_crease(nodes, field->kink)) {
        measure_cells(field, at, nodes, limit, distances);
    } else {
        interpolate(nodes, distances);
    }
}
