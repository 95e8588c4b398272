// Undo and redo, as snapshots of the clay.
#pragma once

#include "base/array.h"
#include "clay/state.h"

typedef struct history_step {
    clay_state other; ///< the clay on the far side of this step from the present
    size_t bytes;     ///< what keeping it costs
} history_step;

typedef struct history {
    ARRAY(history_step) steps; ///< oldest first
    size_t done;               ///< steps from this index on have been undone
    size_t bytes, limit;
} history;

/// Makes sure that the next history_record has room. False if memory ran out.
bool history_reserve(history *h);

/// Records a step, taking over `before`, and forgets the steps that were undone.
void history_record(history *h, clay_state before, const clay_state *after);

bool history_undo(history *h, clay_state *present);
bool history_redo(history *h, clay_state *present);

void history_set_limit(history *h, size_t limit);

/// Forgets the oldest steps that hold about `bytes`, but never the latest.
void history_make_room(history *h, size_t bytes);

void history_release(history *h);
