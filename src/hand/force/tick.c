// One tick of the force loop.
#include "hand/hands.h"

static void follow(glaise_hands *hands, int side, const snapshot *clay) {
    force_role *force = &hands->force;
    steering *steer = &force->steerings[side];
    limb *l = &force->limbs[side];
    handoff *input = &hands->input_handoffs[side];
    if (handoff_take(input) && steering_receive(steer, &hands->inputs[side][input->reading]) &&
        l->now.present) {
        limb_leave(l);
        return; // for a tick, so that the hand is seen to let go
    }

    if (!steering_advance(steer, &hands->def, &force->state.clay, relief_center(clay->relief))) {
        limb_leave(l);
        return;
    }
    hand_reference reference = steer->device;
    reference.wrist = glaise_pose_multiply(glaise_pose_inverse(force->state.clay), steer->wrist);
    // Between two far samples, gliding angles would cut the corner of the thumb's swing.
    if (!reference.from_landmarks) {
        reference_press(&reference, &l->skeleton, reference.wrist, steer->device.pressures);
    }
    // Searching for contacts is most of the work, so two hands that both touch take turns at it.
    bool waits = l->now.touching && force->limbs[!side].now.touching &&
                 force->state.ticks % 2 != (uint64_t)side;
    limb_follow(l, &reference, clay, &hands->def, force->state.ticks, !waits);
}

const glaise_hands_state *glaise_hands_tick(glaise_hands *hands) {
    force_role *force = &hands->force;
    bool fresh = handoff_take(&hands->snapshot_handoff);
    const snapshot *clay = &hands->snapshots[hands->snapshot_handoff.reading];
    report *told = &hands->reports[hands->report_handoff.writing];
    for (int side = 0; side < 2; side++) {
        if (fresh) {
            limb_meet(&force->limbs[side], clay);
            feedback_meet(&force->feedbacks[side]);
        }
        follow(hands, side, clay);
        feedback_give(&force->feedbacks[side], &force->limbs[side], clay, &hands->def,
                      force->state.clay, atomic_load(&hands->loop.stopping),
                      &force->state.hands[side]);
        told->hands[side] = force->limbs[side].now;
    }
    told->ticks = ++force->state.ticks;
    handoff_publish(&hands->report_handoff);
    hands->displays[hands->display_handoff.writing] = force->state;
    handoff_publish(&hands->display_handoff);
    return &force->state;
}

const glaise_hands_state *glaise_hands_show(glaise_hands *hands) {
    handoff_take(&hands->display_handoff);
    return &hands->displays[hands->display_handoff.reading];
}
