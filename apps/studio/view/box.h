// Boxes that may be empty.
#pragma once

#include <glaise/math.h>

static inline glaise_bounds box_none(void) {
    return (glaise_bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline bool box_is_empty(glaise_bounds box) {
    return !(box.min.x <= box.max.x);
}

static inline glaise_bounds box_join(glaise_bounds a, glaise_bounds b) {
    return (glaise_bounds){glaise_vec3_min(a.min, b.min), glaise_vec3_max(a.max, b.max)};
}

static inline glaise_bounds box_around(glaise_vec3 center, double reach) {
    glaise_vec3 half = {reach, reach, reach};
    return (glaise_bounds){glaise_vec3_sub(center, half), glaise_vec3_add(center, half)};
}

static inline glaise_vec3 box_center(glaise_bounds box) {
    return glaise_vec3_lerp(box.min, box.max, 0.5);
}

static inline double box_radius(glaise_bounds box) {
    return glaise_vec3_distance(box.min, box.max) / 2;
}

/// `index` runs from 0 to 7.
static inline glaise_vec3 box_corner(glaise_bounds box, int index) {
    return (glaise_vec3){index & 1 ? box.max.x : box.min.x, index & 2 ? box.max.y : box.min.y,
                         index & 4 ? box.max.z : box.min.z};
}

/// Around a box in a pose.
static inline glaise_bounds box_posed(glaise_bounds box, glaise_pose pose) {
    glaise_bounds around = box_none();
    for (int i = 0; i < 8 && !box_is_empty(box); i++) {
        around = box_join(around, box_around(glaise_pose_apply(pose, box_corner(box, i)), 0));
    }
    return around;
}
