#include "clay/surface/far_field.h"

static grid_step list_stored(void *user, grid_region region) {
    patch_set *set = user;
    if (!region.content) {
        return GRID_ENTER;
    }
    bool listed = brick_is_uniform(region.content) || ARRAY_PUSH(&set->places, region.box.min);
    return listed ? GRID_SKIP : GRID_STOP;
}

bool far_field_create(far_field *field, const grid *g, int_box box, double reach) {
    *field = (far_field){.grid = g, .reach = (float)reach};
    patch_set *set = &field->surface;
    int_box around = int_box_grow(box, (int32_t)(reach / BRICK_SIDE) + 2);
    if (!grid_walk(g, around, list_stored, set) || !patch_set_build(set, g, 1)) {
        return false;
    }
    size_t kept = 0;
    for (size_t i = 0; i < set->places.count; i++) {
        if (set->patches.items[i].triangle_count) {
            set->places.items[kept] = set->places.items[i];
            set->patches.items[kept++] = set->patches.items[i];
        }
    }
    set->places.count = set->patches.count = kept;
    return true;
}

void far_field_release(far_field *field) {
    patch_set_release(&field->surface);
}
