// Noticing that a hand has taken hold of the clay, and where it then takes it.
//
// A pinch that stays in place only squeezes. It becomes a hold when the wrist moves off with the
// fingers steady, and a squeeze again if they close further.
#pragma once

#include "clay/clay.h"
#include "hand/messages.h"

/// Zero-initialise one.
typedef struct pinch {
    unsigned parts; ///< a bit for each finger, or the palm, that takes part; 0 if there is no pinch
    glaise_pose from; ///< the real wrist when the fingers last came to rest
    double curl;      ///< theirs, then
    double steady;    ///< seconds since then
    unsigned jumps;
    bool refused;         ///< the clay could not be held
    glaise_shape between; ///< the clay in it, when both sides last touched
    hand_hold hold;
    unsigned holds_made;
    glaise_shape grip; ///< what it holds, in the wrist's frame
} pinch;

typedef struct pinch_setting {
    double threshold;      ///< the pressure that makes a pinch
    double seconds;        ///< since the last call
    bool other_hand_works; ///< then a pinch that stays in place holds the clay against it
} pinch_setting;

/// Follows the hand, whose proxy stands in its reported pose. Returns whether a hold began or
/// ended.
bool pinch_follow(pinch *p, const hand_report *hand, proxy *touch, const glaise_clay *clay,
                  pinch_setting setting);

/// Lets the hold creep after the real hand. Returns whether it moved.
bool pinch_pull(pinch *p, const hand_report *hand, double fluidity, double seconds);

/// What it holds, in the clay's frame.
glaise_shape pinch_grip(const pinch *p);
