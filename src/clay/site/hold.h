// The freeze mask within a site. The site applies it by itself, in its passes, ledger and commit.
#pragma once

#include "clay/site/site.h"

static inline bool site_is_masked(const site *s) {
    return s->state && !grid_is_empty(&s->state->layers[LAYER_FROZEN]);
}

/// Fills in a new work brick's `held` and `freedom`.
void hold_start(const site *s, work_brick *b);

/// Puts the fully frozen cells back as the grid has them.
void hold_restore(const site *s, const work_brick *b, int16_t cells[BRICK_CELLS]);

/// A site task that makes the work obey the mask. It scales the change down only once.
void hold_settle(void *unused, const site *s, work_brick *b);

/// The same, and it also scales the weights, so that a deposit spares what is frozen.
void hold_settle_weights(void *unused, const site *s, work_brick *b);
