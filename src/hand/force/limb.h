// One virtual hand as the force loop moves it, in the clay's frame.
#pragma once

#include "hand/messages.h"

/// The widened density where it was last sampled.
typedef struct density_sample {
    glaise_vec3 at;
    widened value;
} density_sample;

typedef struct limb {
    skeleton skeleton;
    hand_report now;
    placed_hand real;            ///< the user's hand
    double curled[JOINTS];       ///< as far as each joint was asked to bend, and has not yet opened
    glaise_vec3 pushed[FINGERS]; ///< the way that the clay last pushed each, in the wrist's frame
    glaise_vec3 lasting[BONES];  ///< the contact forces, smoothed
    density_sample densities[FINGER_BONES];
    hand_hold hold;
    unsigned edition;
    bool has_been_present;
    int wary_ticks, ticks_in_place;
    bool overrun, has_real_palm;
    glaise_vec3 real_palm, velocity;
    proxy proxy;
} limb;

void limb_start(limb *l, glaise_context *context, glaise_side side, double size);

/// Goes on against a new snapshot, which must last until the next.
void limb_meet(limb *l, const snapshot *clay);

void limb_leave(limb *l);

/// One tick. A hand that is not present first appears, outside the clay. Unless it `moves`, only
/// its forces follow the user.
void limb_follow(limb *l, const hand_reference *reference, const snapshot *clay,
                 const glaise_hands_def *def, uint64_t tick, bool moves);
