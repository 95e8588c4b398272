// A dense copy of part of a grid, to be sampled between its cells.
#pragma once

#include "clay/grid.h"

/// The widest box of points that a tile can serve, in cells. Samples outside it are clamped to it.
enum { TILE_SPAN = 28 };

enum {
    CELL_TILE_ROW = TILE_SPAN + 4 + 2 * BRICK_SIDE,
    CELL_TILE_SLICE = CELL_TILE_ROW * (TILE_SPAN + 4)
};

typedef struct cell_tile {
    int3 first;            ///< the grid's cell at cells[0]. Points are given relative to it
    float low[3], high[3]; ///< the points that can be sampled
    int16_t cells[CELL_TILE_SLICE * (TILE_SPAN + 4)];
} cell_tile;

/// Reads what is needed to sample between the cells of `box`.
void cell_tile_read(cell_tile *tile, const grid *g, int_box box);

/// The bricks that cell_tile_read would read, if they are all the same one; otherwise NULL.
const brick *cell_tile_only_brick(const grid *g, int_box box);

typedef float quad __attribute__((vector_size(16)));

static inline const int16_t *cell_tile_locate(const cell_tile *tile, const float point[3],
                                              float fraction[3]) {
    int whole[3];
    for (int axis = 0; axis < 3; axis++) {
        float p = point[axis] > tile->low[axis] ? point[axis] : tile->low[axis];
        p = p < tile->high[axis] ? p : tile->high[axis];
        whole[axis] = (int)p;
        fraction[axis] = p - (float)whole[axis];
    }
    return tile->cells + whole[0] + whole[1] * CELL_TILE_ROW + whole[2] * CELL_TILE_SLICE;
}

/// Trilinear, in stored units.
static inline float cell_tile_linear(const cell_tile *tile, const float point[3]) {
    float t[3];
    const int16_t *c = cell_tile_locate(tile, point, t);
    const int y = CELL_TILE_ROW;
    const int z = CELL_TILE_SLICE;
    quad near = {c[0], c[y], c[z], c[y + z]};
    quad far = {c[1], c[y + 1], c[z + 1], c[y + z + 1]};
    quad v = near + (far - near) * t[0];
    float low = v[0] + (v[1] - v[0]) * t[1];
    float high = v[2] + (v[3] - v[2]) * t[1];
    return low + (high - low) * t[2];
}

static inline quad cell_tile_row(const int16_t *from) {
    typedef int32_t ints __attribute__((vector_size(16)));
    typedef int16_t shorts __attribute__((vector_size(16)));
    shorts v;
    __builtin_memcpy(&v, from, sizeof v);
    // Each value lands in the high half of a lane, and the shift extends its sign.
    return __builtin_convertvector(
        (ints)__builtin_shufflevector(v, v, 0, 0, 1, 1, 2, 2, 3, 3) >> 16, quad);
}

static inline float quad_dot(quad a, quad b) {
    quad p = a * b;
    return (p[0] + p[2]) + (p[1] + p[3]);
}

/// Catmull-Rom, which keeps small features that trilinear sampling would blur. Gives the value and
/// its gradient, in stored units.
static inline float cell_tile_cubic(const cell_tile *tile, const float point[3],
                                    float gradient[3]) {
    float t[3];
    const int16_t *corner = cell_tile_locate(tile, point, t) - 1 - CELL_TILE_ROW - CELL_TILE_SLICE;
    const quad cubic = {-0.5F, 1.5F, -1.5F, 0.5F};
    const quad square = {1, -2.5F, 2, -0.5F};
    const quad linear = {-0.5F, 0, 0.5F, 0};
    quad weights[3];
    quad slopes[3];
    for (int axis = 0; axis < 3; axis++) {
        weights[axis] =
            ((cubic * t[axis] + square) * t[axis] + linear) * t[axis] + (quad){0, 1, 0, 0};
        slopes[axis] = (3 * cubic * t[axis] + 2 * square) * t[axis] + linear;
    }
    quad value = {0};
    quad along_y = {0};
    quad along_z = {0};
#pragma GCC unroll 4
    for (int z = 0; z < 4; z++) {
        quad slice = {0};
        quad slice_y = {0};
#pragma GCC unroll 4
        for (int y = 0; y < 4; y++) {
            quad row = cell_tile_row(corner + y * CELL_TILE_ROW + z * CELL_TILE_SLICE);
            slice += row * weights[1][y];
            slice_y += row * slopes[1][y];
        }
        value += slice * weights[2][z];
        along_y += slice_y * weights[2][z];
        along_z += slice * slopes[2][z];
    }
    gradient[0] = quad_dot(value, slopes[0]);
    gradient[1] = quad_dot(along_y, weights[0]);
    gradient[2] = quad_dot(along_z, weights[0]);
    return quad_dot(value, weights[0]);
}
