// What the rig's files share. Each field says which threads use it.
#pragma once

#include "base/array.h"
#include "base/handoff.h"
#include "hand/rig.h"

#include <glaise/take.h>

/// Two minutes, for a clay thread that is busy for that long.
enum { TICKS_PER_SAMPLE = 8, QUEUED_SAMPLES = 1 << 14 };

typedef struct sized_skin {
    glaise_side side;
    double size;
    glaise_skin *skin;
} sized_skin;

/// What the mouse's hand is sent, without the room for landmarks.
typedef struct queued_sample {
    double time;
    glaise_side side;
    glaise_hand_form form;
    glaise_pose wrist;
    double pressures[GLAISE_FINGERS];
    unsigned buttons;
    glaise_wrist_mode mode;
} queued_sample;

struct hand_rig {
    session *session;

    // The clay thread's. Those that the force loop reads change only while it is stopped.
    glaise_clay *clay;
    double size;
    glaise_hands *hands;
    glaise_player *player;
    glaise_take *played, *recorded;
    ARRAY(sized_skin) skins;
    const glaise_skin *shown_skins[2];

    // The force loop's.
    driver driver;

    // From the UI to the loop, from the loop or the player to the UI, and from the loop to the
    // clay.
    handoff intent_handoff, sight_handoff;
    hand_intent intents[HANDOFF_SLOTS];
    rig_sight sights[HANDOFF_SLOTS];
    queued_sample samples[QUEUED_SAMPLES];
    atomic_size_t samples_written, samples_read;
    atomic_int ticks_since_step; ///< the clay thread zeroes it
    atomic_bool recording, playing, has_take, cancelling;
};

// These are for the clay thread.

/// Keeps the hands' work, and takes them away.
void rig_halt(hand_rig *r);

/// Halts, and starts the mouse's hand.
glaise_status rig_start_live(hand_rig *r, glaise_error *error);

/// Halts, and starts playing. The take must outlast that.
glaise_status rig_start_player(hand_rig *r, const glaise_take *take, glaise_error *error);

/// Moves the queued samples into the recording.
glaise_status rig_drain_samples(hand_rig *r, glaise_error *error);
