#include "clay/shapes/solid.h"

#include "clay/grid.h"

static int3 brick_near(glaise_vec3 point, double offset) {
    const glaise_vec3 far = {2.0 * GLAISE_MAX_CELLS, 2.0 * GLAISE_MAX_CELLS,
                             2.0 * GLAISE_MAX_CELLS};
    point = glaise_vec3_add(point, (glaise_vec3){offset, offset, offset});
    point = glaise_vec3_max(glaise_vec3_min(point, far), glaise_vec3_scale(far, -1));
    return brick_of_cell(int3_floor(point));
}

int_box bricks_near(glaise_bounds bounds, double margin) {
    int_box box = {brick_near(bounds.min, 1 - margin), brick_near(bounds.max, margin)};
    return int_box_intersect(box, grid_extent());
}
