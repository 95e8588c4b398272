/// Timing apart from the path: the share S of the way that is covered at a time t from 0 to 1.
#ifndef GLAISE_TIMING_H
#define GLAISE_TIMING_H

#include <glaise/base.h>

typedef enum glaise_ease {
    GLAISE_EASE_LINEAR,
    /// The speed rises along a quarter of a sine until `t1`, is constant, and falls from `t2`.
    GLAISE_EASE_SINE,
    /// Constant acceleration until `t1` and braking from `t2`; top speed 2 / (1 + t2 - t1).
    GLAISE_EASE_PARABOLIC,
    /// Through the keys with continuous speed, never overshooting one. It rests at the first and
    /// the last, and wherever it turns back.
    GLAISE_EASE_KEYS,
    GLAISE_EASE_STRAIGHT_KEYS, ///< at a constant speed from each key to the next
    GLAISE_EASE_COUNT,
} glaise_ease;

/// Both are from 0 to 1. Times rise from key to key; shares may also stall and fall.
typedef struct glaise_timing_key {
    double time, share;
} glaise_timing_key;

/// All zero is linear.
typedef struct glaise_timing {
    glaise_ease ease;
    double t1, t2;                 ///< 0 <= t1 <= t2 <= 1
    const glaise_timing_key *keys; ///< the caller's. It waits before the first and after the last
    size_t key_count;
} glaise_timing;

static inline glaise_timing glaise_timing_linear(void) {
    glaise_timing timing = {GLAISE_EASE_LINEAR, 0, 1, NULL, 0};
    return timing;
}

/// With both at 0.5, this is the plain sine ease, (1 - cos(pi t)) / 2.
static inline glaise_timing glaise_timing_sine(double t1, double t2) {
    glaise_timing timing = {GLAISE_EASE_SINE, t1, t2, NULL, 0};
    return timing;
}

static inline glaise_timing glaise_timing_parabolic(double t1, double t2) {
    glaise_timing timing = {GLAISE_EASE_PARABOLIC, t1, t2, NULL, 0};
    return timing;
}

static inline glaise_timing glaise_timing_keyed(const glaise_timing_key *keys, size_t count) {
    glaise_timing timing = {GLAISE_EASE_KEYS, 0, 1, keys, count};
    return timing;
}

/// Says what is wrong with a timing. The calls below need one that passes.
GLAISE_API glaise_status glaise_timing_check(glaise_timing timing, glaise_error *error);

/// S(t). A time outside 0 to 1 is held at the end, and NaN counts as 0.
GLAISE_API double glaise_timing_share(glaise_timing timing, double time);

/// dS/dt, which is 0 outside 0 to 1, and for NaN.
GLAISE_API double glaise_timing_speed(glaise_timing timing, double time);

#endif
