// Bringing a hand in without passing it through the clay.
#pragma once

#include "hand/messages.h"

/// Whether a bone lies well within the clay.
bool entrance_is_buried(proxy *p, const snapshot *clay);

/// Puts the proxy in this pose, or as far back from it as it takes to be outside the clay.
void entrance_place(proxy *p, const glaise_hand_pose *wanted, const snapshot *clay);
