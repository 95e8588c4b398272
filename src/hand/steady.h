// Steadying a fitted hand, with the 1 euro filter of Casiez, Roussel and Vogel (CHI 2012): a low
// pass whose cutoff rises with speed, so that a still hand is calm and a moving one does not lag.
#pragma once

#include "hand/skeleton.h"

typedef struct steady {
    glaise_pose wrist; ///< filtered
    double angles[JOINTS];
    glaise_pose raw_wrist;
    double raw_angles[JOINTS];
    glaise_vec3 velocity, spin;
    double rates[JOINTS];
} steady;

void steady_start(steady *s, glaise_pose wrist, const double angles[JOINTS]);

/// `seconds` is above 0.
void steady_follow(steady *s, glaise_pose wrist, const double angles[JOINTS], double seconds);
