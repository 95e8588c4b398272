// One round of moulding: each cell of the band moves as the dabs move its spot.
#pragma once

#include "clay/brushes/dabs/spots.h"

typedef struct dab_group {
    const dab_rule *rule;
    site *site;
    dab *dabs;
    size_t count;
} dab_group;

/// Whether a dab of the group comes near a brick.
bool group_reaches(const void *group, const site *s, int3 at);

/// The cells of a brick that the dabs may change.
cell_mask group_cells(const dab_group *group, int3 at);

/// Does up to `portion` of each dab's dose, and returns the portion done. Leaves the spots' weights
/// in the work bricks, and only the cells that are to be redistanced active.
double group_move_surface(const dab_group *group, double portion);

/// How the layers move, for a rule that drags.
site_flow group_flow(const dab_group *group);
