// Stands in for a device: moves a hand at a human pace after what the mouse asks for. It runs in
// the force loop, so it neither allocates nor waits.
#pragma once

#include "hand/postures.h"

/// Places are in the room.
typedef struct hand_intent {
    bool present;
    glaise_side side;
    hand_action action;
    glaise_vec3 point; ///< of the hand, in the wrist's frame
    glaise_quat rotation;
    glaise_vec3 hover, work; ///< where that point goes, with the button up and down
    glaise_vec3 pull;        ///< added to `work` once the fingers have closed
    bool pressed;
    unsigned presses; ///< counts them, so that the shortest click is not missed
    bool clutch;
    glaise_quat carried; ///< how far the mouse has turned the clay
} hand_intent;

/// Zero-initialise one.
typedef struct driver {
    bool started;
    glaise_vec3 at, point;
    glaise_quat rotation, carried;
    glaise_pose wrist;
    unsigned presses;
    bool is_down, has_arrived;
    double seconds_down, seconds_closed, seconds_up, seconds_late;
    glaise_hand_input input;
} driver;

/// Advances by a tick.
const glaise_hand_input *driver_advance(driver *d, const hand_intent *intent, double size);
