#include "clay/layers/cover.h"
#include "clay/shapes/sweep_wide.h"
#include "clay/site/stencil_wide.h"

static wide3 splat_vector(glaise_vec3 v) {
    return wide3_splat((const float[3]){(float)v.x, (float)v.y, (float)v.z});
}

void KERNEL(cover_add)(const cover *tool, int3 at, float shares[BRICK_CELLS]) {
    const float first_cell[3] = {0, 0, 0};
    glaise_vec3 origin = int3_to_vec3(brick_first_cell(at));
    wide3 points[BRICK_ROWS];
    wide distances[BRICK_ROWS];
    for (int row = 0; row < BRICK_ROWS; row++) {
        points[row] = row_points(first_cell, row);
    }
    KERNEL(sweep_distances)(&tool->sweep, origin, points, BRICK_ROWS, distances);
    glaise_vec3 moved = glaise_vec3_sub(tool->sweep.to.center, tool->sweep.from.center);
    double squared = glaise_vec3_dot(moved, moved);
    // A cell takes the strength that the tool had as it came nearest.
    wide3 end = splat_vector(glaise_vec3_sub(tool->sweep.to.center, origin));
    wide3 back = splat_vector(glaise_vec3_scale(moved, squared > 1e-12 ? -1 / squared : 0));
    float per_edge = 1 / tool->edge;
    for (int row = 0; row < BRICK_ROWS; row++) {
        wide earlier = wide_clamp(wide3_dot(wide3_sub(points[row], end), back), 0, 1);
        wide strength = tool->to_strength + earlier * (tool->from_strength - tool->to_strength);
        float *own = shares + row * BRICK_SIDE;
        wide_store(
            own, wide_max(wide_load(own), strength * wide_smoothstep(-distances[row] * per_edge)));
    }
}

void KERNEL(cover_apply)(const float shares[BRICK_CELLS], const brick *mask, const brick *first,
                         int16_t target, int16_t cells[BRICK_CELLS]) {
    for (int row = 0; row < BRICK_ROWS; row++) {
        wide share = wide_load(shares + row * BRICK_SIDE) * row_freedom(mask->cells, row);
        wide start = row_values(first->cells, row);
        wide now = row_values(cells, row);
        wide next = wide_round(start + share * ((float)target - start));
        wide_int nearer = wide_abs(next - (float)target) < wide_abs(now - (float)target);
        wide_store_shorts(cells + row * BRICK_SIDE, wide_to_int(wide_select(nearer, next, now)));
    }
}
