// Telling the clay that a tool touches from other clay nearby.
#pragma once

#include "clay/site/site.h"

/// Where a caller marks some cells of the bodies that it works on.
static inline cell_mask *site_seeds(const site *s) {
    return s->masks[1];
}

/// Leaves in the site's first mask the cells of the bodies that hold no seed, with their band.
/// Bodies that join only outside the site count as separate. Returns whether there are any.
/// Cells below the stored value `touching` join bodies.
bool site_mark_other_bodies(site *s, int32_t touching);
