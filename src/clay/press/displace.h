// The heart of a press: carving the tools out of one body of clay, and putting that clay back
// around them.
#pragma once

#include "clay/press/contact.h"

typedef struct displacement {
    site *site;
    clay_state *state;
    const clay_state *first; ///< as the stroke found it
    contacts tools;          ///< those with a share lead
    int3 seed_at;            ///< a brick of the body to work on
    cell_mask seed;          ///< a cell of that brick, which a tool cuts
    bool any_body;           ///< lets the clay go to other bodies too
    double most_lift; ///< gives up, changing nothing, if the surface would rise by more cells
    const glaise_monitor *monitor;
} displacement;

typedef struct displaced {
    bool done;
    bool has_other_bodies;
    double area; ///< that took the clay, in square cells
} displaced;

glaise_status displace(const displacement *job, displaced *result, glaise_error *error);

/// The bricks that a tool's displaced clay may touch.
int_box contact_reach_box(const contact *c);
