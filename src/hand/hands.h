// Each role has its own part of a glaise_hands, and the parts meet only in the handoffs.
#pragma once

#include "base/handoff.h"
#include "hand/force/feedback.h"
#include "hand/force/steering.h"
#include "hand/tracker.h"
#include "hand/work/worker.h"

#include <pthread.h>

typedef struct force_role {
    steering steerings[2];
    limb limbs[2];
    feedback feedbacks[2];
    glaise_hands_state state;
} force_role;

typedef struct loop_thread {
    bool running;
    pthread_t thread;
    glaise_tick_callback *callback;
    void *user;
    atomic_bool stopping;
    uint64_t late_ticks;
} loop_thread;

struct glaise_hands {
    glaise_hands_def def;
    tracker trackers[2];
    force_role force;
    worker worker;
    loop_thread loop;

    handoff input_handoffs[2], snapshot_handoff, report_handoff, display_handoff;
    sent_reference inputs[2][HANDOFF_SLOTS];
    snapshot snapshots[HANDOFF_SLOTS];
    report reports[HANDOFF_SLOTS];
    glaise_hands_state displays[HANDOFF_SLOTS];
};
