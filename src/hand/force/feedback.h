// What the user is shown and sent of one hand: smooth across snapshots, and within the limits.
#pragma once

#include "hand/force/limb.h"

/// The forces come first. The torque is kept as a force at TORQUE_ARM, so one rule limits them all.
enum { FELT_FORCE = FINGERS, FELT_TORQUE, FELT_COUNT };

/// Zero-initialise one.
typedef struct feedback {
    glaise_vec3 smooth[FELT_COUNT]; ///< in the clay's frame
    glaise_vec3 lags[FELT_COUNT];   ///< what a new snapshot changed, and is still to be felt
    glaise_hand_pose shown;
    glaise_pose wrist_lag;
    double angle_lags[JOINTS];
    int lag_ticks, absorbing, since_snapshot, since_touch;
    bool was_engaged;
    double gain;
    glaise_vec3 sent[FELT_COUNT];
    glaise_vec3 probe_at, probe_velocity;
    double sculpting; ///< from 0 to 1
} feedback;

/// Call it before the tick in which a new snapshot is first felt.
void feedback_meet(feedback *f);

/// `muted` fades the force to zero.
void feedback_give(feedback *f, limb *l, const snapshot *clay, const glaise_hands_def *def,
                   glaise_pose clay_pose, bool muted, glaise_hand_state *state);

bool feedback_is_silent(const feedback *f);
