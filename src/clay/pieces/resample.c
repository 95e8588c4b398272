#include "clay/pieces/resample.h"

// In old cells. A cubic sample deeper than this feels the band's clamp.
static const float TRUSTED_DEPTH = 2.25F;

// Enlarged less than this, rounding would leave the old clamp a little short of the band's edge.
static const double LEAST_ENLARGEMENT = 1.001;

// Below this scale the old cells hold patterns too fine for the new, which must be averaged out.
static const double ALIASING_SCALE = 0.4;

// In new cells. Only cells this near the surface are blurred. The change that a gentle curve would
// get is left out, so that most cells need only a few probes.
static const double BLUR_DEPTH = 1.5;
static const double GENTLE_CHANGE = 0.01;
enum { BLUR_PAIRS = 6, PROBING_PAIRS = 2 };

// In new cells: an icosahedron's corners, turned so that no two line up along an axis. With their
// opposites they blur alike in all directions.
static const glaise_vec3 BLUR_POINTS[BLUR_PAIRS] = {
    {-0.2566, -0.0577, 0.6487}, {0.4530, -0.1851, 0.5005}, {-0.4975, 0.4576, 0.1817},
    {-0.6506, -0.2516, 0.0580}, {0.1846, 0.4987, 0.4552},  {0.0632, 0.6488, -0.2551}};

glaise_bounds resampling_sources(const resampling *job, int_box bricks) {
    glaise_bounds cells = {int3_to_vec3(brick_first_cell(bricks.min)),
                           int3_to_vec3(int3_offset(brick_first_cell(bricks.max), BRICK_SIDE - 1))};
    return placement_bounds(&job->back, cells);
}

static bool lies_in_grid(glaise_bounds box) {
    return bricks_distance(int_box_grow(grid_extent(), -1), box.min) == 0 &&
           bricks_distance(int_box_grow(grid_extent(), -1), box.max) == 0;
}

static int_box cells_around(glaise_bounds box) {
    return (int_box){int3_floor(box.min), int3_offset(int3_floor(box.max), 1)};
}

static float cubic_at(const cell_tile *tile, glaise_vec3 point) {
    point = glaise_vec3_sub(point, int3_to_vec3(tile->first));
    float unused[3];
    return cell_tile_cubic(tile, (const float[3]){(float)point.x, (float)point.y, (float)point.z},
                           unused) /
           CELL_UNIT;
}

// A bound on the field's slope among some cells of a tile, and the ring that a cubic also reads.
static double steepest(const cell_tile *tile) {
    int x_step = 0;
    int y_step = 0;
    int z_step = 0;
    for (int z = 0; z <= (int)tile->high[2] + 1; z++) {
        for (int y = 0; y <= (int)tile->high[1] + 1; y++) {
            const int16_t *row = tile->cells + y * CELL_TILE_ROW + z * CELL_TILE_SLICE;
            for (int x = (int)tile->low[0] - 1; x <= (int)tile->high[0] + 1; x++) {
                x_step = int_max(x_step, abs(row[x + 1] - row[x]));
                y_step = int_max(y_step, abs(row[x + CELL_TILE_ROW] - row[x]));
                z_step = int_max(z_step, abs(row[x + CELL_TILE_SLICE] - row[x]));
            }
        }
    }
    const double overshoot = 1.5;
    return overshoot * glaise_vec3_norm((glaise_vec3){x_step, y_step, z_step}) / CELL_UNIT;
}

static coverage covers(const void *user, int_box cube, double blend) {
    const resampling *job = user;
    glaise_bounds sources = resampling_sources(job, cube);
    double margin = resampling_shrinks(job) ? (BAND + 1) / job->scale : 2;
    coverage coarse = grid_coverage(job->from, bricks_near(sources, margin));
    if (coarse != COVERS_PART) {
        return coarse;
    }
    double radius = bricks_radius(cube);
    if (resampling_shrinks(job)) {
        glaise_vec3 middle = placement_apply(&job->back, bricks_center(cube));
        double limit = (radius + BAND + 2) / job->scale;
        return coverage_from_distance(far_field_at(&job->far, middle, limit) * job->scale,
                                      radius + 1, blend);
    }
    // One old brick can be many new ones wide: look at its cells, unless that costs as much as
    // computing the new ones.
    if (radius > BAND * job->scale || int3_equal(cube.min, cube.max) || !lies_in_grid(sources)) {
        return COVERS_PART;
    }
    cell_tile tile;
    cell_tile_read(&tile, job->from, cells_around(sources));
    double slope = steepest(&tile);
    double middle = cubic_at(&tile, placement_apply(&job->back, bricks_center(cube)));
    double blur = slope * job->scale / 8; // the filters differ by this much at a crease
    return coverage_from_distance(middle * job->scale - job->lift, slope * radius + blur, blend);
}

static void fill(float distances[BRICK_CELLS], float value) {
    for (int i = 0; i < BRICK_CELLS; i++) {
        distances[i] = value;
    }
}

static void copy_cells(const void *user, int3 at, float distances[BRICK_CELLS]) {
    const resampling *job = user;
    glaise_bounds sources = resampling_sources(job, (int_box){at, at});
    if (!lies_in_grid(sources)) {
        fill(distances, BAND);
        return;
    }
    cell_tile tile;
    cell_tile_read(&tile, job->from, (int_box){int3_floor(sources.min), int3_floor(sources.max)});
    const glaise_vec3 strides = {1, CELL_TILE_ROW, CELL_TILE_SLICE};
    glaise_vec3 first = placement_apply(&job->back, int3_to_vec3(brick_first_cell(at)));
    const int16_t *corner =
        tile.cells +
        (int)glaise_vec3_dot(glaise_vec3_sub(first, int3_to_vec3(tile.first)), strides);
    int steps[3];
    for (int axis = 0; axis < 3; axis++) {
        steps[axis] = (int)glaise_vec3_dot(
            glaise_mat3_apply(job->back.turn, glaise_axis_direction((glaise_axis)axis)), strides);
    }
    for (int i = 0; i < BRICK_CELLS; i++) {
        int offset = (i & 7) * steps[0] + (i >> 3 & 7) * steps[1] + (i >> 6) * steps[2];
        distances[i] = (float)corner[offset] / CELL_UNIT;
    }
}

// The cubic, unless the cells around the point are all at the clamp, where it would ring.
static float sample_tile(const cell_tile *tile, const float point[3]) {
    float rough = cell_tile_linear(tile, point);
    float unused[3];
    return (fabsf(rough) >= CELL_EMPTY ? rough : cell_tile_cubic(tile, point, unused)) / CELL_UNIT;
}

static void sample_cells(const resampling *job, const cell_tile *tile, int3 at,
                         float distances[BRICK_CELLS]) {
    placement local = job->back;
    local.shift = glaise_vec3_sub(placement_apply(&job->back, int3_to_vec3(brick_first_cell(at))),
                                  int3_to_vec3(tile->first));
    glaise_vec3 step = glaise_vec3_scale(local.turn.x, local.scale);
    for (int row = 0; row < BRICK_ROWS; row++) {
        glaise_vec3 p = placement_apply(&local, int3_to_vec3((int3){0, row & 7, row >> 3}));
        for (int x = 0; x < BRICK_SIDE; x++, p = glaise_vec3_add(p, step)) {
            distances[BRICK_SIDE * row + x] =
                sample_tile(tile, (const float[3]){(float)p.x, (float)p.y, (float)p.z});
        }
    }
}

static void sample_brick(const void *user, int3 at, float distances[BRICK_CELLS]) {
    const resampling *job = user;
    glaise_bounds sources = resampling_sources(job, (int_box){at, at});
    if (!lies_in_grid(sources)) {
        fill(distances, BAND);
        return;
    }
    cell_tile tile;
    cell_tile_read(&tile, job->from, cells_around(sources));
    if (job->scale > LEAST_ENLARGEMENT && placement_is_upright(&job->back)) {
        KERNEL_FOR(job->from->context, enlarge_brick)(job, &tile, at, distances);
        return;
    }
    sample_cells(job, &tile, at, distances);
    for (int i = 0; i < BRICK_CELLS; i++) {
        distances[i] = distances[i] * (float)job->scale - job->lift;
    }
}

static double far_distance(const resampling *job, glaise_vec3 cell, double limit, uint32_t *leaf) {
    glaise_vec3 point = placement_apply(&job->back, cell);
    return far_field_sample(&job->far, point, limit / job->scale, leaf).distance * job->scale;
}

static double blur(const resampling *job, glaise_vec3 cell, double sharp, uint32_t *leaf) {
    double share = fmin(2 * (BLUR_DEPTH - fabs(sharp)), 1);
    double sum = 0;
    bool rough = false;
    for (int pair = 0; share > 0 && pair < BLUR_PAIRS && (rough || pair < PROBING_PAIRS); pair++) {
        double change = (far_distance(job, glaise_vec3_add(cell, BLUR_POINTS[pair]), BAND, leaf) +
                         far_distance(job, glaise_vec3_sub(cell, BLUR_POINTS[pair]), BAND, leaf)) /
                            2 -
                        sharp;
        rough |= fabs(change) > GENTLE_CHANGE;
        sum += change;
    }
    double mean = sum / BLUR_PAIRS;
    return rough ? sharp + share * copysign(fmax(fabs(mean) - GENTLE_CHANGE, 0), mean) : sharp;
}

static void shrink_brick(const void *user, int3 at, float distances[BRICK_CELLS]) {
    const resampling *job = user;
    glaise_bounds sources = resampling_sources(job, (int_box){at, at});
    glaise_vec3 size = glaise_vec3_sub(sources.max, sources.min);
    fill(distances, BAND);
    if (lies_in_grid(sources) && fmax(size.x, fmax(size.y, size.z)) < TILE_SPAN - 2) {
        cell_tile tile;
        cell_tile_read(&tile, job->from, cells_around(sources));
        sample_cells(job, &tile, at, distances);
    }
    uint32_t leaf = 0;
    double known = 0; // a bound on the distance, towards zero, from the cell before
    for (int i = 0; i < BRICK_CELLS; i++) {
        glaise_vec3 cell = int3_to_vec3(cell_in_brick(at, i));
        known = i % BRICK_SIDE && fabs(known) >= BAND + 1 ? known - copysign(1, known) : 0;
        if (known == 0) {
            known = fabsf(distances[i]) < TRUSTED_DEPTH
                        ? distances[i] * job->scale
                        : far_distance(job, cell, BAND + BRICK_SIDE, &leaf);
        }
        distances[i] = (float)(job->scale < ALIASING_SCALE ? blur(job, cell, known, &leaf) : known);
    }
}

operand operand_from_resampling(const resampling *job, int_box box) {
    return (operand){job, box, covers,
                     placement_is_exact(&job->back) ? copy_cells
                     : resampling_shrinks(job)      ? shrink_brick
                                                    : sample_brick};
}
