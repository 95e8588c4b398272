// An upright enlargement is filtered one axis at a time, at a tenth of the cost of sampling cells.
#include "base/wide.h"
#include "clay/pieces/resample.h"

// The B of Mitchell and Netravali's cubics, reached at an enlargement of 2. At 0, which is
// Catmull-Rom, the old cells show along sharp edges; at 1 fine marks fade.
static const double SMOOTHING = 0.6;

// The old cells that a brick can draw on, along one axis.
enum { MOST_TAPS = BRICK_SIDE + 4 };

typedef struct taps {
    int first, count; // in the tile
    int start[BRICK_SIDE];
    float weights[BRICK_SIDE][4];
} taps;

static float cubic(double x, double b) {
    double c = (1 - b) / 2;
    return (float)(x < 1 ? ((12 - 9 * b - 6 * c) * x + 12 * b + 6 * c - 18) * x * x + 6 - 2 * b
                         : (((-b - 6 * c) * x + 6 * b + 30 * c) * x - 12 * b - 48 * c) * x + 8 * b +
                               24 * c) /
           6;
}

static taps find_taps(const resampling *job, const cell_tile *tile, int axis, double origin) {
    double smoothing = SMOOTHING * fmin(job->scale - 1, 1);
    taps t = {0};
    for (int i = 0; i < BRICK_SIDE; i++) {
        double point = fmin(fmax(origin + i * job->back.scale, tile->low[axis]), tile->high[axis]);
        int whole = (int)point;
        t.first = i == 0 ? whole - 1 : t.first;
        t.start[i] = whole - 1 - t.first;
        t.count = t.start[i] + 4;
        for (int k = 0; k < 4; k++) {
            t.weights[i][k] = cubic(fabs(point - (whole - 1 + k)), smoothing);
        }
    }
    return t;
}

WIDE_INLINE wide filter(const taps *t, int i, const wide *values) {
    const wide *v = values + t->start[i];
    const float *w = t->weights[i];
    return (v[0] * w[0] + v[1] * w[1]) + (v[2] * w[2] + v[3] * w[3]);
}

void KERNEL(enlarge_brick)(const resampling *job, const cell_tile *tile, int3 at,
                           float distances[BRICK_CELLS]) {
    glaise_vec3 origin = glaise_vec3_sub(
        placement_apply(&job->back, int3_to_vec3(brick_first_cell(at))), int3_to_vec3(tile->first));
    taps x = find_taps(job, tile, 0, origin.x);
    taps y = find_taps(job, tile, 1, origin.y);
    taps z = find_taps(job, tile, 2, origin.z);
    wide columns[MOST_TAPS] = {{0}};
    for (int i = 0; i < BRICK_SIDE * 4; i++) {
        columns[x.start[i / 4] + i % 4][i / 4] = x.weights[i / 4][i % 4];
    }
    wide stacks[BRICK_SIDE][MOST_TAPS] = {{{0}}};
    for (int k = 0; k < z.count; k++) {
        wide rows[MOST_TAPS] = {{0}};
        for (int j = 0; j < y.count; j++) {
            const int16_t *row = tile->cells + x.first + (y.first + j) * CELL_TILE_ROW +
                                 (z.first + k) * CELL_TILE_SLICE;
            for (int i = 0; i < x.count; i++) {
                rows[j] += columns[i] * (float)row[i];
            }
        }
        for (int j = 0; j < BRICK_SIDE; j++) {
            stacks[j][k] = filter(&y, j, rows);
        }
    }
    for (int row = 0; row < BRICK_ROWS; row++) {
        wide value = filter(&z, row / BRICK_SIDE, stacks[row % BRICK_SIDE]);
        wide_store(distances + row * BRICK_SIDE,
                   value * (float)(job->scale / CELL_UNIT) - job->lift);
    }
}
