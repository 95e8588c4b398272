// Sampling the shape as it was when a site was opened. Points are in cells from the site's corner.
#pragma once

#include "clay/site/site.h"

static inline glaise_vec3 site_point(const site *s, int3 at, int cell) {
    return int3_to_vec3(int3_add(brick_first_cell(int3_sub(at, s->box.min)), brick_offset(cell)));
}

/// Trilinear, in cells. A point outside the site is brought to its edge. `gradient` may be NULL.
double site_stored_distance(const site *s, glaise_vec3 point, glaise_vec3 *gradient);
