// One thread playing the force role and the clay role, in a fixed order.
#pragma once

#include <glaise/hands.h>

enum { TICKS_PER_SECOND = 1000, WORKS_PER_SECOND = 60 };

/// Whether the clay works after this many ticks.
static inline bool pace_work_is_due(int64_t ticks) {
    return ticks * WORKS_PER_SECOND % TICKS_PER_SECOND < WORKS_PER_SECOND;
}
