// Turning one hand's samples into references: fitting, filtering, and noticing jumps.
#pragma once

#include "hand/landmarks.h"
#include "hand/reference.h"
#include "hand/steady.h"

/// Millimetres from the origin. A hand past this counts as lost.
#define HAND_FARTHEST 1e6

typedef struct tracker {
    skeleton skeleton;
    hand_reference last;
    double time;          ///< of the last sample
    glaise_pose seen;     ///< the wrist, as that sample had it
    glaise_vec3 velocity; ///< from the sample before
    size_t run;           ///< samples since the last jump or loss
    double real_size;     ///< of the hand that the landmarks show
    landmark_fit fit;
    steady filter;
} tracker;

void tracker_start(tracker *t, glaise_side side, double size);

/// Updates `last`. The input has a known form and mode, but may hold any numbers. While the hand is
/// lost, `last` keeps its pose.
glaise_status tracker_follow(tracker *t, const glaise_hand_input *input, glaise_error *error);

/// Whether the sample shows a hand, and does not count as lost.
bool tracker_can_use(const skeleton *s, const glaise_hand_input *input);

/// Sets the reference's pose from a wrist and pressures that are finite.
void reference_press(hand_reference *r, const skeleton *s, glaise_pose wrist,
                     const double pressures[FINGERS]);
