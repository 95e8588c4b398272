// Turning one hand's samples into references: fitting, filtering, and noticing jumps.
#pragma once

#include "hand/reference.h"

typedef struct tracker {
    skeleton skeleton;
    hand_reference last;
    double time; ///< of the last sample
} tracker;

void tracker_start(tracker *t, glaise_side side, double size);

/// Updates `last`. The input has a known form and mode, but may hold any numbers.
glaise_status tracker_follow(tracker *t, const glaise_hand_input *input, glaise_error *error);
