#pragma once

#include "support/check.h"

/// At the origin, with every joint somewhere within its limits.
glaise_hand_pose random_hand_pose(uint64_t *seed, glaise_side side, double size);
