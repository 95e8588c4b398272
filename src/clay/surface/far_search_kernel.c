// The distance from one point: the nearest vertex is found, and then the surface is taken to curve
// there as the cells say. Vertices alone would leave ripples that show in highlights.
#include "base/wide.h"
#include "clay/surface/far_field.h"

// The square of the farthest that the surface lies from a vertex, along it.
static const double VERTEX_REACH = 0.5;

// A greater correction means a sharp edge, where the cells' curvature says nothing.
static const double LARGEST_CORRECTION = 0.08;

// Nearer than this share of the way to a centre of curvature, the correction is unstable.
static const double LEAST_SPREAD = 0.05;

typedef struct search {
    wide3 point;
    const far_tree *tree;
    float squared;
    uint32_t leaf;
    int lane; // negative until a vertex is found
} search;

WIDE_INLINE wide3 load_vectors(const float rows[3][FAR_CHILDREN]) {
    return (wide3){wide_load(rows[0]), wide_load(rows[1]), wide_load(rows[2])};
}

WIDE_INLINE int least_lane(wide v) {
    wide least = wide_min(v, __builtin_shufflevector(v, v, 4, 5, 6, 7, 0, 1, 2, 3));
    least = wide_min(least, __builtin_shufflevector(least, least, 2, 3, 0, 1, 6, 7, 4, 5));
    least = wide_min(least, __builtin_shufflevector(least, least, 1, 0, 3, 2, 5, 4, 7, 6));
    return __builtin_ctz(wide_bits(v == least) | 1U << (WIDE_LANES - 1));
}

static void visit(search *s, uint32_t index) {
    const far_node *node = &s->tree->nodes.items[index];
    wide3 offset = wide3_sub(s->point, load_vectors(node->center));
    wide3 axis = load_vectors(node->axis);
    wide height = wide3_dot(offset, axis);
    wide aside = wide3_norm(wide3_sub(offset, wide3_scale(axis, height)));
    wide past_rim = wide_at_least(aside - wide_load(node->radius), 0);
    wide above = wide_at_least(wide_abs(height) - wide_load(node->half_height), 0);
    wide squared = above * above + past_rim * past_rim;
    while (wide_bits(squared < s->squared)) {
        int lane = least_lane(squared);
        if (index < s->tree->leaf_count) {
            s->squared = squared[lane];
            s->leaf = index;
            s->lane = lane;
            return;
        }
        squared = wide_select(wide_lane_numbers() == (float)lane, wide_splat(INFINITY), squared);
        visit(s, node->child[lane]);
    }
}

// The field to second order around a cell.
typedef struct quadric {
    double value;
    glaise_vec3 slope, bend[3];
} quadric;

static quadric quadric_at(const grid *g, int3 cell) {
    int_box box = {brick_of_cell(int3_offset(cell, -1)), brick_of_cell(int3_offset(cell, 1))};
    int3 size = int_box_size(box);
    const brick *bricks[8];
    grid_bricks(g, box, bricks);
    int3 first = int3_sub(int3_offset(cell, -1), brick_first_cell(box.min));
    int values[27];
    for (int row = 0; row < 9; row++) {
        int y = first.y + row % 3;
        int z = first.z + row / 3;
        const brick **across = bricks + size.x * ((y >> 3) + size.y * (z >> 3));
        for (int i = 0, x = first.x; i < 3; i++, x++) {
            values[3 * row + i] = across[x >> 3]->cells[brick_index(x & 7, y & 7, z & 7)];
        }
    }
    const int *v = values + 13;
    const double unit = 1.0 / CELL_UNIT;
    double xy = (v[4] + v[-4] - v[2] - v[-2]) * unit / 4;
    double xz = (v[10] + v[-10] - v[8] - v[-8]) * unit / 4;
    double yz = (v[12] + v[-12] - v[6] - v[-6]) * unit / 4;
    return (quadric){
        *v * unit,
        glaise_vec3_scale((glaise_vec3){v[1] - v[-1], v[3] - v[-3], v[9] - v[-9]}, unit / 2),
        {{(v[1] + v[-1] - 2 * *v) * unit, xy, xz},
         {xy, (v[3] + v[-3] - 2 * *v) * unit, yz},
         {xz, yz, (v[9] + v[-9] - 2 * *v) * unit}}};
}

static glaise_vec3 bent(const quadric *q, glaise_vec3 v) {
    return (glaise_vec3){glaise_vec3_dot(q->bend[0], v), glaise_vec3_dot(q->bend[1], v),
                         glaise_vec3_dot(q->bend[2], v)};
}

static glaise_vec3 mixed(glaise_vec3 a, double of_a, glaise_vec3 b, double of_b) {
    return glaise_vec3_add(glaise_vec3_scale(a, of_a), glaise_vec3_scale(b, of_b));
}

// From a height h and an offset t along the surface, whose shape operator is S, the distance is
// h + t . S (1 + h S)^-1 t / 2.
static void follow_curve(const grid *g, glaise_vec3 point, glaise_vec3 vertex, far_sample *sample) {
    int3 cell = int3_floor(glaise_vec3_add(vertex, (glaise_vec3){0.5, 0.5, 0.5}));
    quadric q = quadric_at(g, cell);
    glaise_vec3 step = glaise_vec3_sub(vertex, int3_to_vec3(cell));
    glaise_vec3 slope = glaise_vec3_add(q.slope, bent(&q, step));
    double steepness = glaise_vec3_norm(slope);
    if (steepness < 0.5) {
        return;
    }
    double flatness = 1 / steepness;
    double off =
        (q.value + glaise_vec3_dot(glaise_vec3_lerp(q.slope, slope, 0.5), step)) * flatness;
    glaise_vec3 normal = glaise_vec3_scale(slope, flatness);
    glaise_vec3 offset = glaise_vec3_sub(point, vertex);
    glaise_vec3 u =
        glaise_vec3_normalize(fabs(normal.x) < 0.7 ? (glaise_vec3){0, normal.z, -normal.y}
                                                   : (glaise_vec3){normal.z, 0, -normal.x});
    glaise_vec3 v = glaise_vec3_cross(normal, u);
    double h = glaise_vec3_dot(offset, normal) + off;
    double along_u = glaise_vec3_dot(offset, u);
    double along_v = glaise_vec3_dot(offset, v);
    double uu = glaise_vec3_dot(bent(&q, u), u) * flatness;
    double uv = glaise_vec3_dot(bent(&q, u), v) * flatness;
    double vv = glaise_vec3_dot(bent(&q, v), v) * flatness;
    double spread = (1 + h * uu) * (1 + h * vv) - h * h * uv * uv;
    if (spread < LEAST_SPREAD || 1 + h * uu < 0) {
        return;
    }
    double foot_u = ((1 + h * vv) * along_u - h * uv * along_v) / spread;
    double foot_v = ((1 + h * uu) * along_v - h * uv * along_u) / spread;
    glaise_vec3 turn = mixed(u, uu * foot_u + uv * foot_v, v, uv * foot_u + vv * foot_v);
    double distance = h + glaise_vec3_dot(offset, turn) / 2;
    if (fabs(distance - sample->distance) < LARGEST_CORRECTION) {
        *sample =
            (far_sample){(float)distance, glaise_vec3_normalize(glaise_vec3_add(normal, turn))};
    }
}

far_sample KERNEL(far_field_search)(const far_field *field, glaise_vec3 point, float limit,
                                    uint32_t *leaf) {
    const float from[3] = {(float)point.x, (float)point.y, (float)point.z};
    search s = {wide3_splat(from), &field->surface, limit * limit, *leaf, -1};
    if (s.tree->leaf_count) {
        visit(&s, *leaf);
        visit(&s, (uint32_t)s.tree->nodes.count - 1);
    }
    if (s.lane < 0) {
        return (far_sample){.distance = limit};
    }
    *leaf = s.leaf;
    const far_node *node = &s.tree->nodes.items[s.leaf];
    glaise_vec3 vertex = {node->center[0][s.lane], node->center[1][s.lane],
                          node->center[2][s.lane]};
    glaise_vec3 normal = {node->axis[0][s.lane], node->axis[1][s.lane], node->axis[2][s.lane]};
    glaise_vec3 away = glaise_vec3_scale(glaise_vec3_sub(point, vertex), limit < 0 ? -1 : 1);
    // The tangent plane, as far as it reaches. Over a sharp edge it is the vertex that counts.
    double flat = fabs(glaise_vec3_dot(away, normal));
    double least = sqrt(s.squared > VERTEX_REACH ? s.squared - VERTEX_REACH : 0);
    far_sample sample = {copysignf((float)(flat > least ? flat : least), limit),
                         flat >= least ? normal : glaise_vec3_normalize(away)};
    follow_curve(field->grid, point, vertex, &sample);
    return sample;
}
