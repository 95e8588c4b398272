// From a device's motion to the hand's: gliding between samples, the clutch and the wrist's modes.
#pragma once

#include "hand/reference.h"

typedef struct sent_reference {
    hand_reference reference;
    double seconds;
} sent_reference;

/// Zero-initialise one.
typedef struct steering {
    hand_reference device; ///< on its way to `target`
    hand_reference target;
    double ticks_left; ///< of the glide; negative since it ended
    bool started;
    glaise_pose last_device;
    glaise_pose wrist; ///< the hand's, in the room
} steering;

/// Returns whether the device jumped.
bool steering_receive(steering *s, const sent_reference *sent);

/// Advances by a tick. In carry mode it moves `clay`, turning it about `pivot`, a point of it.
/// False if the input is lost or stale.
bool steering_advance(steering *s, const glaise_hands_def *def, glaise_pose *clay,
                      glaise_vec3 pivot);
