#include "clay/site/stored.h"

static double within(double value, int32_t bricks) {
    double last = bricks * BRICK_SIDE - 1.001;
    return value > 0 ? (value < last ? value : last) : 0;
}

static void read_corners(const site *s, int3 low, double corners[8]) {
    const brick *const *own =
        s->stored + (low.x >> 3) + (low.y >> 3) * s->strides[1] + (low.z >> 3) * s->strides[2];
    int3 in = {low.x & 7, low.y & 7, low.z & 7};
    if (in.x < 7 && in.y < 7 && in.z < 7) {
        const int16_t *first = (*own)->cells + brick_index(in.x, in.y, in.z);
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++) {
            corners[i] = first[brick_index(i & 1, i >> 1 & 1, i >> 2)] * (1.0 / CELL_UNIT);
        }
        return;
    }
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
        int3 c = int3_add(in, (int3){i & 1, i >> 1 & 1, i >> 2});
        const brick *b = own[(c.x >> 3) + (c.y >> 3) * s->strides[1] + (c.z >> 3) * s->strides[2]];
        corners[i] = b->cells[brick_index(c.x & 7, c.y & 7, c.z & 7)] * (1.0 / CELL_UNIT);
    }
}

double site_stored_distance(const site *s, glaise_vec3 point, glaise_vec3 *gradient) {
    int3 size = int_box_size(s->box);
    point =
        (glaise_vec3){within(point.x, size.x), within(point.y, size.y), within(point.z, size.z)};
    int3 low = {(int32_t)point.x, (int32_t)point.y, (int32_t)point.z};
    glaise_vec3 t = glaise_vec3_sub(point, int3_to_vec3(low));
    double c[8];
    read_corners(s, low, c);
    // Each vector holds the value, and its slopes along x and y.
    glaise_vec3 slices[2];
    for (int z = 0; z < 2; z++) {
        const double *q = c + 4 * z;
        double near = q[0] + t.x * (q[1] - q[0]);
        double far = q[2] + t.x * (q[3] - q[2]);
        slices[z] =
            (glaise_vec3){near + t.y * (far - near),
                          (q[1] - q[0]) + t.y * ((q[3] - q[2]) - (q[1] - q[0])), far - near};
    }
    glaise_vec3 mixed = glaise_vec3_lerp(slices[0], slices[1], t.z);
    if (gradient) {
        *gradient = (glaise_vec3){mixed.y, mixed.z, slices[1].x - slices[0].x};
    }
    return mixed.x;
}
