// The forces that the widened density puts on fingertips and middle joints: a repulsion, which
// opens the fingers before they touch, and a friction that only damps.
#pragma once

#include "hand/force/limb.h"

/// Sets the repulsions in the limb's drive. `firmness` is 1 less the fluidity.
void cushions_sample(limb *l, double firmness, uint64_t tick);

/// For a motion that takes one tick. Divide `firmness` by the ticks for a longer one.
void cushions_add_friction(const limb *l, drive *d, double firmness);
