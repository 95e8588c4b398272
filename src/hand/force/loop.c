// A thread that ticks at 1,000 Hz.
#include "base/error.h"
#include "hand/hands.h"

#include <errno.h>
#include <sched.h>
#include <time.h>

enum { TICK_NANOSECONDS = 1000000 };

// After a longer stall the loop starts afresh, and does not race to catch up.
enum { MOST_TICKS_BEHIND = 20 };

static int64_t nanoseconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

static void sleep_until(int64_t due) {
    struct timespec time = {due / 1000000000, due % 1000000000};
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &time, NULL) == EINTR) {
    }
}

static void *run(void *user) {
    glaise_hands *hands = user;
    loop_thread *loop = &hands->loop;
    // Where the system does not allow real-time priority, the loop runs as any other thread.
    pthread_setschedparam(pthread_self(), SCHED_FIFO, &(struct sched_param){.sched_priority = 1});
    int64_t due = nanoseconds();
    for (bool done = false; !done;) {
        bool stopping = atomic_load(&loop->stopping);
        const glaise_hands_state *state = glaise_hands_tick(hands);
        if (loop->callback) {
            loop->callback(loop->user, state);
        }
        done = stopping && feedback_is_silent(&hands->force.feedbacks[GLAISE_RIGHT]) &&
               feedback_is_silent(&hands->force.feedbacks[GLAISE_LEFT]);
        due += TICK_NANOSECONDS;
        sleep_until(due);
        int64_t behind = (nanoseconds() - due) / TICK_NANOSECONDS;
        loop->late_ticks += behind > 0;
        due += behind > MOST_TICKS_BEHIND ? behind * TICK_NANOSECONDS : 0;
    }
    return NULL;
}

glaise_status glaise_hands_start(glaise_hands *hands, glaise_tick_callback *callback, void *user,
                                 glaise_error *error) {
    loop_thread *loop = &hands->loop;
    if (loop->running) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "the force loop is already running");
    }
    loop->callback = callback;
    loop->user = user;
    loop->late_ticks = 0;
    loop->running = pthread_create(&loop->thread, NULL, run, hands) == 0;
    return loop->running
               ? GLAISE_OK
               : FAIL(error, GLAISE_ERROR_MEMORY, "the system gave no thread for the force loop");
}

uint64_t glaise_hands_stop(glaise_hands *hands) {
    loop_thread *loop = &hands->loop;
    if (loop->running) {
        atomic_store(&loop->stopping, true);
        pthread_join(loop->thread, NULL);
        atomic_store(&loop->stopping, false);
        loop->running = false;
    }
    return loop->late_ticks;
}
