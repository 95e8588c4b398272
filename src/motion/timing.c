#include <glaise/math.h>
#include <glaise/timing.h>

#include "base/error.h"

// Keys any closer would have no finite speed between them.
static const double LEAST_KEY_GAP = 1e-100;

typedef struct progress {
    double share, speed;
} progress;

static glaise_status check_keys(glaise_timing timing, glaise_error *error) {
    if (!timing.keys || timing.key_count == 0) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "a keyed timing needs at least one key");
    }
    for (size_t i = 0; i < timing.key_count; i++) {
        glaise_timing_key key = timing.keys[i];
        if (!(key.time >= 0 && key.time <= 1 && key.share >= 0 && key.share <= 1)) {
            return FAIL(error, GLAISE_ERROR_ARGUMENT,
                        "key %zu of the timing needs a time and a share from 0 to 1, not %g and %g",
                        i + 1, key.time, key.share);
        }
        if (i > 0 && key.time - timing.keys[i - 1].time < LEAST_KEY_GAP) {
            return FAIL(error, GLAISE_ERROR_ARGUMENT,
                        "key %zu of the timing must come later than the one before it", i + 1);
        }
    }
    return GLAISE_OK;
}

glaise_status glaise_timing_check(glaise_timing timing, glaise_error *error) {
    switch (timing.ease) {
    case GLAISE_EASE_LINEAR:
        return GLAISE_OK;
    case GLAISE_EASE_SINE:
    case GLAISE_EASE_PARABOLIC:
        return timing.t1 >= 0 && timing.t1 <= timing.t2 && timing.t2 <= 1
                   ? GLAISE_OK
                   : FAIL(error, GLAISE_ERROR_ARGUMENT,
                          "a timing needs 0 <= t1 <= t2 <= 1, and this has t1 = %g and t2 = %g",
                          timing.t1, timing.t2);
    case GLAISE_EASE_KEYS:
    case GLAISE_EASE_STRAIGHT_KEYS:
        return check_keys(timing, error);
    default:
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "%d is not an ease", (int)timing.ease);
    }
}

// From rest to a speed of 1, as x goes from 0 to 1.
static progress ramp(glaise_ease ease, double x) {
    const double quarter = GLAISE_PI / 2;
    return ease == GLAISE_EASE_SINE ? (progress){(1 - cos(quarter * x)) / quarter, sin(quarter * x)}
                                    : (progress){x * x / 2, x};
}

static progress between_ramps(glaise_timing timing, double time) {
    double rise = timing.t1, fall = 1 - timing.t2, whole = ramp(timing.ease, 1).share;
    double top = 1 / (whole * (rise + fall) + timing.t2 - timing.t1);
    if (time < timing.t1) {
        progress p = ramp(timing.ease, time / rise);
        return (progress){top * rise * p.share, top * p.speed};
    }
    if (time > timing.t2) {
        progress p = ramp(timing.ease, (1 - time) / fall);
        return (progress){1 - top * fall * p.share, top * p.speed};
    }
    return (progress){time < 1 ? top * (whole * rise + time - timing.t1) : 1, top};
}

static double slope_after(const glaise_timing_key *key) {
    return (key[1].share - key[0].share) / (key[1].time - key[0].time);
}

// A weighted harmonic mean of the slopes on each side is at most three times either, so the cubic
// between two keys never turns back (Fritsch and Butland).
static double speed_at_key(glaise_timing timing, size_t index) {
    if (index == 0 || index + 1 == timing.key_count) {
        return 0;
    }
    const glaise_timing_key *key = timing.keys + index;
    double before = slope_after(key - 1), after = slope_after(key);
    if (before * after <= 0) {
        return 0;
    }
    double weight = (1 + (key[1].time - key->time) / (key[1].time - key[-1].time)) / 3;
    return 1 / (weight / before + (1 - weight) / after);
}

static progress between_keys(glaise_timing timing, double time) {
    size_t low = 0, high = timing.key_count - 1;
    const glaise_timing_key *keys = timing.keys;
    if (high == 0 || time < keys[0].time || time > keys[high].time) {
        return (progress){keys[time < keys[0].time ? 0 : high].share, 0};
    }
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(keys[middle].time <= time ? &low : &high) = middle;
    }
    double span = keys[high].time - keys[low].time, x = (time - keys[low].time) / span;
    double slope = slope_after(keys + low);
    bool smooth = timing.ease == GLAISE_EASE_KEYS;
    double leaving = smooth ? speed_at_key(timing, low) - slope : 0;
    double arriving = smooth ? speed_at_key(timing, high) - slope : 0;
    double gone = span * x * (slope + (1 - x) * ((1 - x) * leaving - x * arriving));
    return (progress){x < 1 ? keys[low].share + gone : keys[high].share,
                      slope + (1 - x) * (1 - 3 * x) * leaving + x * (3 * x - 2) * arriving};
}

static progress progress_at(glaise_timing timing, double time) {
    switch (timing.ease) {
    case GLAISE_EASE_SINE:
    case GLAISE_EASE_PARABOLIC:
        return between_ramps(timing, time);
    case GLAISE_EASE_KEYS:
    case GLAISE_EASE_STRAIGHT_KEYS:
        return between_keys(timing, time);
    default:
        return (progress){time, 1};
    }
}

double glaise_timing_share(glaise_timing timing, double time) {
    return fmin(fmax(progress_at(timing, fmin(fmax(time, 0), 1)).share, 0), 1);
}

double glaise_timing_speed(glaise_timing timing, double time) {
    return time >= 0 && time <= 1 ? progress_at(timing, time).speed : 0;
}
