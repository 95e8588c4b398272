// A timing is followed in short steps of constant speed. A step keeps every corner that it passes,
// forwards or backwards, so that no timing cuts across the path.
#include "base/error.h"
#include "clay/stroke/course.h"

enum { MOST_STEPS = 4096 }; // between two keys

typedef struct retiming {
    const course *plain; // its times are the shares of the way
    course timed;
    glaise_timing timing;
    double tolerance;
    double time, share; // reached so far
    size_t leg;         // that holds the share
    glaise_error *error;
} retiming;

static glaise_status append(retiming *r, waypoint corner, double time) {
    TRY(course_check_size(r->timed.corners.count, r->error));
    corner.time = time;
    return ARRAY_PUSH(&r->timed.corners, corner) ? GLAISE_OK : fail_memory(r->error);
}

static glaise_status step_to(retiming *r, double time) {
    const waypoint *corners = r->plain->corners.items;
    double share = glaise_timing_share(r->timing, time), span = time - r->time;
    double gone = share - r->share;
    for (;;) {
        bool onward = r->leg + 2 < r->plain->corners.count && corners[r->leg + 1].time < share;
        if (!onward && corners[r->leg].time <= share) {
            break;
        }
        const waypoint *passed = &corners[onward ? ++r->leg : r->leg--];
        if (span > 0) {
            TRY(append(r, *passed, r->time + span * (passed->time - r->share) / gone));
        }
    }
    if (span > 0) {
        r->timed.pace = fmax(r->timed.pace, r->plain->pace * fabs(gone) / span);
    }
    r->time = time;
    r->share = share;
    bool ends_leg = share == corners[r->leg + 1].time;
    return append(r, ends_leg ? corners[r->leg + 1] : waypoint_between(&corners[r->leg], share),
                  time);
}

// The timing does not turn back before `end`. Its acceleration is at most six times the mean
// speed over the span, so n steps stray by less than the distance over n * n.
static glaise_status follow_until(retiming *r, double end, bool steady) {
    double start = r->time;
    double distance = r->plain->pace * fabs(glaise_timing_share(r->timing, end) - r->share);
    int steps = steady ? 1 : (int)fmin(ceil(sqrt(distance / r->tolerance)), MOST_STEPS);
    for (int i = 1; i < steps; i++) {
        TRY(step_to(r, start + (end - start) * i / steps));
    }
    return end > start ? step_to(r, end) : GLAISE_OK;
}

static glaise_status follow_timing(retiming *r) {
    glaise_timing timing = r->timing;
    TRY(step_to(r, 0));
    if (timing.ease == GLAISE_EASE_KEYS || timing.ease == GLAISE_EASE_STRAIGHT_KEYS) {
        for (size_t i = 0; i < timing.key_count; i++) {
            TRY(follow_until(r, timing.keys[i].time, timing.ease == GLAISE_EASE_STRAIGHT_KEYS));
        }
    } else {
        TRY(follow_until(r, timing.t1, false));
        TRY(follow_until(r, timing.t2, true));
    }
    return follow_until(r, 1, false);
}

glaise_status course_retime(course *c, glaise_timing timing, double tolerance,
                            glaise_error *error) {
    TRY(glaise_timing_check(timing, error));
    bool is_ramp = timing.ease == GLAISE_EASE_SINE || timing.ease == GLAISE_EASE_PARABOLIC;
    if (timing.ease == GLAISE_EASE_LINEAR || c->corners.count == 1 ||
        (is_ramp && tolerance == INFINITY)) {
        return GLAISE_OK;
    }
    retiming r = {.plain = c, .timing = timing, .tolerance = tolerance, .error = error};
    glaise_status status = follow_timing(&r);
    free(c->corners.items);
    *c = r.timed;
    return status;
}
