#include "clay/surface/field.h"

void field_corners(const grid *g, int3 low, double corners[8]) {
    const brick *holder = NULL;
    int3 held = {0, 0, 0};
    for (int i = 0; i < 8; i++) {
        int3 cell = int3_add(low, (int3){i & 1, i >> 1 & 1, i >> 2});
        if (!holder || !int3_equal(brick_of_cell(cell), held)) {
            held = brick_of_cell(cell);
            holder = grid_brick(g, held);
        }
        corners[i] =
            (double)holder->cells[brick_index(cell.x & 7, cell.y & 7, cell.z & 7)] / CELL_UNIT;
    }
}

static double mix(double a, double b, double t) {
    return a + t * (b - a);
}

double field_interpolate(const double corners[8], glaise_vec3 offset) {
    const double *c = corners;
    return mix(mix(mix(c[0], c[1], offset.x), mix(c[2], c[3], offset.x), offset.y),
               mix(mix(c[4], c[5], offset.x), mix(c[6], c[7], offset.x), offset.y), offset.z);
}

double field_distance(const grid *g, glaise_vec3 point) {
    int3 low = int3_floor(point);
    double corners[8];
    field_corners(g, low, corners);
    return field_interpolate(corners, glaise_vec3_sub(point, int3_to_vec3(low)));
}

static double difference(const grid *g, glaise_vec3 point, glaise_vec3 axis) {
    return field_distance(g, glaise_vec3_add(point, axis)) -
           field_distance(g, glaise_vec3_sub(point, axis));
}

glaise_vec3 field_normal(const grid *g, glaise_vec3 point) {
    return glaise_vec3_normalize((glaise_vec3){difference(g, point, (glaise_vec3){1, 0, 0}),
                                               difference(g, point, (glaise_vec3){0, 1, 0}),
                                               difference(g, point, (glaise_vec3){0, 0, 1})});
}
