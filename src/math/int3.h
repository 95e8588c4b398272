// Whole-number coordinates, and boxes of them.
#pragma once

#include <glaise/math.h>

typedef struct int3 {
    int32_t x, y, z;
} int3;

/// Includes both ends. Empty if `min` exceeds `max` on any axis.
typedef struct int_box {
    int3 min, max;
} int_box;

static inline int32_t int_min(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t int_max(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline int3 int3_add(int3 a, int3 b) {
    return (int3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline int3 int3_sub(int3 a, int3 b) {
    return (int3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline int3 int3_scale(int3 v, int32_t factor) {
    return (int3){v.x * factor, v.y * factor, v.z * factor};
}

static inline int3 int3_offset(int3 v, int32_t amount) {
    return int3_add(v, (int3){amount, amount, amount});
}

static inline int3 int3_min(int3 a, int3 b) {
    return (int3){int_min(a.x, b.x), int_min(a.y, b.y), int_min(a.z, b.z)};
}

static inline int3 int3_max(int3 a, int3 b) {
    return (int3){int_max(a.x, b.x), int_max(a.y, b.y), int_max(a.z, b.z)};
}

static inline bool int3_equal(int3 a, int3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline glaise_vec3 int3_to_vec3(int3 v) {
    return (glaise_vec3){v.x, v.y, v.z};
}

/// The coordinates must fit.
static inline int3 int3_floor(glaise_vec3 v) {
    return (int3){(int32_t)floor(v.x), (int32_t)floor(v.y), (int32_t)floor(v.z)};
}

/// The box that int_box_join starts from.
static inline int_box int_box_none(void) {
    const int32_t far = INT32_MAX / 2;
    return (int_box){{far, far, far}, {-far, -far, -far}};
}

static inline bool int_box_is_empty(int_box box) {
    return box.min.x > box.max.x || box.min.y > box.max.y || box.min.z > box.max.z;
}

static inline int_box int_box_join(int_box a, int_box b) {
    return (int_box){int3_min(a.min, b.min), int3_max(a.max, b.max)};
}

static inline int_box int_box_intersect(int_box a, int_box b) {
    return (int_box){int3_max(a.min, b.min), int3_min(a.max, b.max)};
}

static inline int_box int_box_grow(int_box box, int32_t margin) {
    return (int_box){int3_offset(box.min, -margin), int3_offset(box.max, margin)};
}

static inline int3 int_box_size(int_box box) {
    return int3_offset(int3_sub(box.max, box.min), 1);
}

static inline bool int_box_overlaps(int_box a, int_box b) {
    return !int_box_is_empty(int_box_intersect(a, b));
}

static inline bool int_box_contains(int_box outer, int_box inner) {
    int_box both = int_box_join(outer, inner);
    return int3_equal(both.min, outer.min) && int3_equal(both.max, outer.max);
}

/// Steps `*at` through a box that is not empty, x fastest, from `box.min`. False after the last.
static inline bool int_box_next(int_box box, int3 *at) {
    if (++at->x <= box.max.x) {
        return true;
    }
    at->x = box.min.x;
    if (++at->y <= box.max.y) {
        return true;
    }
    at->y = box.min.y;
    return ++at->z <= box.max.z;
}
