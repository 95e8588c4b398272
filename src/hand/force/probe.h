// The two-force probe of Blanch, Ferley, Cani and Gascuel, at the index's tip.
#pragma once

#include "hand/force/feedback.h"

/// In the clay's frame. Call it every tick.
glaise_vec3 probe_force(feedback *f, limb *l, double fluidity);
