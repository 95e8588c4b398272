// A triple buffer: one thread writes values and another reads the latest, and neither ever waits.
// The caller keeps an array of three values; these are the indices into it.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

enum { HANDOFF_SLOTS = 3, HANDOFF_FRESH = 4 };

typedef struct handoff {
    unsigned writing, reading;
    atomic_uint between; ///< with HANDOFF_FRESH until the reader takes it
} handoff;

static inline void handoff_start(handoff *h) {
    h->writing = 0;
    h->reading = 1;
    atomic_init(&h->between, 2);
}

/// Hands over the slot at `writing`, and gets another, with an old value in it.
static inline void handoff_publish(handoff *h) {
    h->writing = atomic_exchange(&h->between, h->writing | HANDOFF_FRESH) % HANDOFF_FRESH;
}

/// Moves `reading` to the latest value. False if it is there already.
static inline bool handoff_take(handoff *h) {
    if (atomic_load(&h->between) < HANDOFF_FRESH) {
        return false;
    }
    h->reading = atomic_exchange(&h->between, h->reading) % HANDOFF_FRESH;
    return true;
}
