// The distance to a triangle, from seven linear functions of the point: its height above the
// plane and, for each edge, how far it lies outside and along. They are set up in double precision
// for each brick, so that floats are enough however large the triangle is.
#include "clay/cells_wide.h"
#include "clay/voxelise/distance.h"

enum { HEIGHT, OUTSIDE, ALONG = OUTSIDE + 3, MEASURES = ALONG + 3 };

typedef struct ruler {
    glaise_vec3 slopes[MEASURES];
    double at_origin[MEASURES];
    double slack[ALONG];   ///< how far past the band a brick's centre may be
    float half_lengths[3]; ///< the longest edge is first
} ruler;

static int longest_edge(const double lengths[3]) {
    int longer = lengths[1] > lengths[0];
    return lengths[2] > lengths[longer] ? 2 : longer;
}

static void set_measure(ruler *r, int measure, glaise_vec3 slope, glaise_vec3 zero_at) {
    r->slopes[measure] = slope;
    r->at_origin[measure] = -glaise_vec3_dot(slope, zero_at);
    if (measure < ALONG) {
        r->slack[measure] =
            (BRICK_SIDE - 1) * 0.5 * (fabs(slope.x) + fabs(slope.y) + fabs(slope.z));
    }
}

// False for a triangle with no area. Its neighbours cover its edges.
static bool ruler_start(ruler *r, const triangle *t) {
    const double least_area = 1e-12;
    glaise_vec3 normal = triangle_area_vector(t);
    double twice_area = glaise_vec3_norm(normal);
    if (twice_area < least_area) {
        return false;
    }
    normal = glaise_vec3_scale(normal, 1 / twice_area);
    set_measure(r, HEIGHT, normal, t->corners[0]);
    double lengths[3];
    for (int i = 0; i < 3; i++) {
        lengths[i] = glaise_vec3_norm(triangle_edge(t, i));
    }
    for (int i = 0, edge = longest_edge(lengths); i < 3; i++, edge = (edge + 1) % 3) {
        glaise_vec3 along = glaise_vec3_scale(triangle_edge(t, edge), 1 / lengths[edge]);
        glaise_vec3 middle = glaise_vec3_lerp(t->corners[edge], t->corners[(edge + 1) % 3], 0.5);
        set_measure(r, OUTSIDE + i, glaise_vec3_cross(along, normal), middle);
        set_measure(r, ALONG + i, along, middle);
        r->half_lengths[i] = (float)(lengths[edge] / 2);
    }
    return true;
}

static double measure_at(const ruler *r, int measure, glaise_vec3 point) {
    return r->at_origin[measure] + glaise_vec3_dot(r->slopes[measure], point);
}

static bool may_reach(const ruler *r, int3 first_cell) {
    const double half = (BRICK_SIDE - 1) * 0.5;
    glaise_vec3 centre = glaise_vec3_add(int3_to_vec3(first_cell), (glaise_vec3){half, half, half});
    double height = fabs(measure_at(r, HEIGHT, centre)) - r->slack[HEIGHT];
    double outside = 0;
    for (int i = OUTSIDE; i < ALONG; i++) {
        double beyond = measure_at(r, i, centre) - r->slack[i];
        outside = beyond > outside ? beyond : outside;
    }
    return (height > 0 ? height * height : 0) + outside * outside < BAND * BAND;
}

WIDE_INLINE wide squared_distance(const wide m[MEASURES], const wide half_lengths[3]) {
    wide past_end[3];
    wide to_edge[3];
    for (int i = 0; i < 3; i++) {
        wide past = wide_at_least(wide_abs(m[ALONG + i]) - half_lengths[i], 0);
        past_end[i] = past * past;
        to_edge[i] = past_end[i] + m[OUTSIDE + i] * m[OUTSIDE + i];
    }
    wide outside = wide_max(m[OUTSIDE], wide_max(m[OUTSIDE + 1], m[OUTSIDE + 2]));
    wide to_rim = wide_min(to_edge[0], wide_min(to_edge[1], to_edge[2]));
    // Rounding can put a point that is in line with a needle inside all three edges.
    return wide_max(wide_keep(outside > 0, to_rim), past_end[0]) + m[HEIGHT] * m[HEIGHT];
}

// `rows` is relative to the brick's first cell.
static void measure_brick(const ruler *r, int3 first_cell, int_box rows, float *squared) {
    glaise_vec3 start = int3_to_vec3(int3_add(first_cell, (int3){0, rows.min.y, rows.min.z}));
    wide slice[MEASURES];
    wide step_y[MEASURES];
    wide step_z[MEASURES];
    for (int i = 0; i < MEASURES; i++) {
        slice[i] = wide_lane_numbers() * (float)r->slopes[i].x + (float)measure_at(r, i, start);
        step_y[i] = wide_splat((float)r->slopes[i].y);
        step_z[i] = wide_splat((float)r->slopes[i].z);
    }
    const wide half_lengths[3] = {wide_splat(r->half_lengths[0]), wide_splat(r->half_lengths[1]),
                                  wide_splat(r->half_lengths[2])};
    for (int z = rows.min.z; z <= rows.max.z; z++) {
        wide row[MEASURES];
        for (int i = 0; i < MEASURES; i++) {
            row[i] = slice[i];
            slice[i] += step_z[i];
        }
        for (int y = rows.min.y; y <= rows.max.y; y++) {
            float *at = squared + brick_index(0, y, z);
            wide_store(at, wide_min(wide_load(at), squared_distance(row, half_lengths)));
            for (int i = 0; i < MEASURES; i++) {
                row[i] += step_y[i];
            }
        }
    }
}

static float *open_brick(block_distances *distances, int3 place) {
    int index = place.x + BLOCK_BRICKS_ACROSS * (place.y + BLOCK_BRICKS_ACROSS * place.z);
    if (!(distances->reached >> index & 1)) {
        distances->reached |= UINT64_C(1) << index;
        for (int cell = 0; cell < BRICK_CELLS; cell += WIDE_LANES) {
            wide_store(distances->squared[index] + cell, wide_splat(BAND * BAND));
        }
    }
    return distances->squared[index];
}

static int_box cube_of_side(int side) {
    return (int_box){{0, 0, 0}, {side - 1, side - 1, side - 1}};
}

void KERNEL(distances_add)(block_distances *distances, const triangle *t) {
    glaise_bounds reach = bounds_grow(triangle_bounds(t), BAND);
    int_box cells = {int3_offset(int3_floor(reach.min), 1), int3_floor(reach.max)};
    cells = int_box_intersect(cells, cube_of_side(BLOCK_SIDE));
    ruler r;
    if (int_box_is_empty(cells) || !ruler_start(&r, t)) {
        return;
    }
    int_box bricks = {brick_of_cell(cells.min), brick_of_cell(cells.max)};
    int3 place = bricks.min;
    do {
        int3 first = brick_first_cell(place);
        if (may_reach(&r, first)) {
            int_box rows = {int3_sub(cells.min, first), int3_sub(cells.max, first)};
            measure_brick(&r, first, int_box_intersect(rows, cube_of_side(BRICK_SIDE)),
                          open_brick(distances, place));
        }
    } while (int_box_next(bricks, &place));
}

void KERNEL(distances_sign)(const float *squared, const cell_mask *own, const cell_mask *majority,
                            int16_t *cells) {
    for (int row = 0; row < BRICK_ROWS; row++) {
        wide distance = wide_sqrt(wide_load(squared + row * BRICK_SIDE));
        unsigned near = wide_bits(distance < VOTING_DISTANCE);
        unsigned inside = (row_bits(own, row) & near) | (row_bits(majority, row) & ~near);
        row_store(cells, row, wide_select(wide_mask_from_bits(inside), -distance, distance));
    }
}
