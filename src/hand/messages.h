// What the force role and the clay role tell each other. All of it is in the clay's own frame.
#pragma once

#include "clay/grid.h"
#include "hand/reference.h"
#include "hand/touch/proxy.h"

/// A hand that holds the clay goes where the clay that it holds has got to.
typedef struct hand_hold {
    unsigned serial; ///< 0 if it holds nothing; otherwise it differs from the last hold's
    glaise_hand_pose pose;
} hand_hold;

/// From the clay to the force loop.
typedef struct snapshot {
    relief_node *relief;
    grid grid; ///< only to tell inside from outside
    double cell, fluidity;
    unsigned edition; ///< counts the changes that may have buried a hand
    hand_hold holds[2];
} snapshot;

/// From the force loop to the clay, for one hand.
typedef struct hand_report {
    bool present, touching;
    bool wary; ///< it is gentle, has just come back or is overrun: it must leave no mark
    hand_reference reference; ///< after the wrist's mode
    glaise_hand_pose pose;
    drive drive;                    ///< without friction
    glaise_vec3 contacts[BONES];    ///< the force on each bone
    double steady_loads[BONES];     ///< as much of it as has lasted
    glaise_vec3 real_tips[FINGERS]; ///< of a tracked hand
    unsigned pins;                  ///< counts the presses of the button
    glaise_vec3 pin_at;
} hand_report;

typedef struct report {
    uint64_t ticks;
    hand_report hands[2];
} report;

/// In newtons: a bone that presses less than this leaves no mark.
static inline double marking_load(double fluidity) {
    return 0.12 + 0.8 * (1 - fluidity) * (1 - fluidity);
}
