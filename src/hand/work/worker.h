// The clay role: turns what the hands do into a stroke, and the clay into snapshots.
#pragma once

#include "clay/knead/knead.h"
#include "hand/work/pinch.h"

typedef struct worker_hand {
    skeleton skeleton;
    proxy proxy;
    pinch pinch;
    unsigned pins; ///< placed so far
    bool laying;
    glaise_vec3 laid_at;
} worker_hand;

typedef struct worker {
    glaise_clay *clay;
    const glaise_hands_def *def;
    glaise_mesher *mesher;
    const glaise_patch *patches;
    size_t patch_count;
    relief relief;
    bool relief_is_stale;
    double fluidity; ///< as last published
    unsigned edition;
    bool has_news; ///< for a snapshot
    bool stroking;
    kneader kneader;
    uint64_t ticks, sunk_ticks, touched_ticks; ///< at the last step, press and contact
    worker_hand hands[2];
} worker;

/// `w` starts zeroed. Release it even on failure.
glaise_status worker_create(worker *w, glaise_clay *clay, const glaise_hands_def *def,
                            glaise_error *error);

/// Cancels a stroke that is under way.
void worker_release(worker *w);

glaise_status worker_step(worker *w, const report *told, const glaise_monitor *monitor,
                          glaise_error *error);

glaise_status worker_let_go(worker *w, const glaise_monitor *monitor, glaise_error *error);

/// The caller releases its relief and its grid.
snapshot worker_snapshot(worker *w);
