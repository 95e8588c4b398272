// Skinning weights that travel through the clay only. Lengths are in cells.
#pragma once

#include "clay/drag/lattice.h"

#include <glaise/posing.h>

enum { MOST_INFLUENCES = 4 };

/// The strongest first. The weights add up to 1, and a spare place has a weight of 0.
typedef struct influences {
    int joints[MOST_INFLUENCES + 1];
    float weights[MOST_INFLUENCES + 1];
} influences;

typedef ARRAY(glaise_rig_bone) bone_list;

/// Fills in a zeroed item for each node. Uses the cells' remoteness as scratch. Every bone must
/// meet the clay, and there must be one.
glaise_status weights_find(lattice *l, const bone_list *bones, double softness, influences *nodes,
                           const glaise_monitor *monitor, glaise_error *error);

/// Lowers the remoteness of the chunks along a bone to their distance from it. False if there are
/// none.
bool weights_seed(lattice *l, const glaise_rig_bone *bone);
