#include "clay/drag/preview.h"
#include "clay/drag/warp_wide.h"

_Static_assert((int)GROUP_VERTICES == (int)WIDE_LANES, "a group is one wide value");

WIDE_INLINE wide3 load_three(const float from[3][GROUP_VERTICES]) {
    return (wide3){wide_load(from[0]), wide_load(from[1]), wide_load(from[2])};
}

void KERNEL(preview_move)(const warp *w, float cell, bound_patch *bound) {
    float *positions = (float *)bound->patch.positions;
    float *normals = (float *)bound->patch.normals;
    for (const vertex_group *group = bound->groups; group < bound->groups + bound->group_count;
         group++) {
        const warp_piece *piece = &w->pieces.items[group->piece];
        warped moved = warp_evaluate(piece, load_three(group->within));
        const float origin[3] = {(float)piece->origin.x, (float)piece->origin.y,
                                 (float)piece->origin.z};
        wide3 position =
            wide3_scale(wide3_add(moved.position, wide3_splat(origin)), wide_splat(cell));
        wide3 cofactors[3];
        warp_cofactors(&moved, cofactors);
        wide3 normal = wide3_mix(cofactors, load_three(group->normals));
        normal = wide3_scale(normal, 1.0F / wide_at_least(wide3_norm(normal), 1e-12F));
        float lanes[6][WIDE_LANES];
        memcpy(lanes, &position, sizeof position);
        memcpy(lanes[3], &normal, sizeof normal);
        for (int lane = 0; lane < group->count; lane++) {
            for (int axis = 0; axis < 3; axis++) {
                positions[3 * group->vertices[lane] + axis] = lanes[axis][lane];
                normals[3 * group->vertices[lane] + axis] = lanes[3 + axis][lane];
            }
        }
    }
}
