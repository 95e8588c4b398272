// What the user's real hand is doing, as the force loop is told it.
#pragma once

#include "hand/skeleton.h"

#include <glaise/hands.h>

typedef struct hand_reference {
    bool tracked;
    unsigned jumps;      ///< counts up each time that the hand jumps, or comes back after a loss
    bool from_landmarks; ///< then the pressures come from the contact, and `pressures` is zero
    glaise_pose wrist;
    double angles[JOINTS]; ///< with the pressures' curl
    double pressures[FINGERS];
    unsigned buttons;
    glaise_wrist_mode mode;
} hand_reference;

/// The input role: the hand glides there in so many seconds, and only then starts to go stale. A
/// loss, a jump, the buttons and the mode take effect at once.
void hands_send(glaise_hands *hands, glaise_side side, const hand_reference *reference,
                double seconds);
