#include "clay/surface/far_field.h"

#include "clay/surface/field.h"

// Curves down to a radius of 14 cells pass, and are interpolated to within 0.003 cell.
static const float FINE_KINK = 0.08F;

enum { MOST_MEMOS = 1 << 16 };

bool far_field_create(far_field *field, const grid *g, int_box box, double reach) {
    *field = (far_field){.grid = g, .low = (float)-reach, .high = (float)reach, .kink = FINE_KINK};
    if (!far_tree_build(&field->surface, g, int_box_grow(box, (int32_t)(reach / BRICK_SIDE) + 3))) {
        return false;
    }
    field->memo_count = 1;
    while (field->memo_count < MOST_MEMOS && field->memo_count < 4 * field->surface.leaf_count) {
        field->memo_count *= 2;
    }
    field->memos = calloc(field->memo_count, sizeof *field->memos);
    return field->memos != NULL;
}

void far_field_release(far_field *field) {
    free(field->surface.nodes.items);
    free(field->memos);
    *field = (far_field){0};
}

far_sample far_field_sample(const far_field *field, glaise_vec3 point, double limit,
                            uint32_t *leaf) {
    bool inside =
        bricks_distance(grid_extent(), point) == 0 && field_distance(field->grid, point) < 0;
    return KERNEL_FOR(field->grid->context,
                      far_field_search)(field, point, (float)(inside ? -limit : limit), leaf);
}

double far_field_at(const far_field *field, glaise_vec3 point, double limit) {
    uint32_t leaf = 0;
    return far_field_sample(field, point, limit, &leaf).distance;
}

double far_field_gap(const far_field *field, int3 at) {
    double reach = fmaxf(field->high, -field->low) + BRICK_RADIUS;
    return fabs(far_field_at(field, bricks_center((int_box){at, at}), reach)) - BRICK_RADIUS;
}

double far_field_foot(const far_field *field, int3 *cell) {
    uint32_t leaf = 0;
    glaise_vec3 point = int3_to_vec3(*cell);
    far_sample near = far_field_sample(field, point, GLAISE_MAX_CELLS, &leaf);
    point = glaise_vec3_sub(point, glaise_vec3_scale(near.gradient, near.distance));
    *cell = int3_floor(glaise_vec3_add(point, (glaise_vec3){0.5, 0.5, 0.5}));
    return near.distance;
}
