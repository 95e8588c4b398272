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

// The square of the gap between two bricks, in bricks.
static int64_t squared_gap(int3 a, int3 b) {
    int3 apart = int3_offset(int3_max(int3_sub(a, b), int3_sub(b, a)), -1);
    apart = int3_max(apart, (int3){0, 0, 0});
    return (int64_t)apart.x * apart.x + (int64_t)apart.y * apart.y + (int64_t)apart.z * apart.z;
}

size_t far_field_nearest_patch(const far_field *field, int3 at) {
    size_t nearest = 0;
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < field->surface.places.count; i++) {
        int64_t gap = squared_gap(field->surface.places.items[i], at);
        nearest = gap < least ? i : nearest;
        least = gap < least ? gap : least;
    }
    return nearest;
}

double far_field_gap(const far_field *field, int3 at) {
    if (field->surface.places.count == 0) {
        return field->reach;
    }
    int3 nearest = field->surface.places.items[far_field_nearest_patch(field, at)];
    return fmin(BRICK_SIDE * sqrt((double)squared_gap(nearest, at)), field->reach);
}

void far_field_release(far_field *field) {
    patch_set_release(&field->surface);
}
