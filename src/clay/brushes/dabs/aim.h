// Bringing a dab from the tool down to the surface.
#pragma once

#include "clay/brushes/dabs/spots.h"

/// Where a tool meets the clay.
typedef struct aim {
    glaise_vec3 tool_center, heading;
    glaise_vec3 anchor; ///< a point of the surface. The dab settles near it
    int3 seed;          ///< a cell of the body to work on
    int_box box;        ///< the bricks that the dab may need
} aim;

/// Sets the dab on the surface, and lowers its dose if the tool is well off it. False if the tool
/// is out of touch. `d->tool` and `a->heading` are filled in.
bool aim_touch(const dab_rule *rule, const glaise_clay *clay, dab *d, aim *a);

typedef struct survey {
    ARRAY(foot) feet;
    spot_list spots;
} survey;

/// Settles the dab on the mean plane of the surface under it, and lets the rule study that. The
/// site's first mask holds the other bodies. False if memory ran out.
bool aim_settle(const dab_rule *rule, dab *d, const aim *a, survey *scratch);
