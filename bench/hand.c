// A whole hand squeezes a pinned ball twice, as a tracker would report it; and the force loop's
// ticks, with two hands in contact.
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { TRACKER_RATE = 115, TICKS = 3300, TICKS_PER_WORK = 16 };

static const double SECONDS = TICKS * GLAISE_TICK;

static glaise_clay *pinned_ball(double cell, double radius) {
    glaise_clay_def def = glaise_clay_defaults();
    def.cell = cell;
    glaise_clay *clay;
    must(glaise_clay_create(bench_context, &def, &clay, &bench_error));
    glaise_shape ball = glaise_sphere((glaise_vec3){0, 0, 0}, radius);
    must(glaise_clay_add(clay, &ball, 0, NULL, &bench_error));
    must(glaise_clay_pin(clay, (glaise_pin){ball.center, radius / 3}, &bench_error));
    return clay;
}

// From 0 to 1 and back, twice, closed for about half of the time.
static double closure_at(double time) {
    return fmin(fmax(0.55 - 1.2 * cos(4 * GLAISE_PI * time / SECONDS), 0), 1);
}

// The second squeeze comes from another side, so it finds fresh clay.
static glaise_hand_input fist_at(double time) {
    glaise_hand_input input = glaise_hand_input_defaults();
    input.time = time;
    double closure = closure_at(time);
    double turn = 1.2 * fmin(fmax((time / SECONDS - 0.4) / 0.2, 0), 1);
    glaise_hand_pose pose = glaise_hand_rest(GLAISE_RIGHT, GLAISE_USUAL_HAND_SIZE);
    pose.wrist.rotation = glaise_quat_from_axis_angle((glaise_vec3){0, 1, 0}, turn);
    pose.wrist.position =
        glaise_quat_rotate(pose.wrist.rotation, (glaise_vec3){0, 58 - 22 * closure, 68});
    for (int i = 0; i < GLAISE_FINGERS; i++) {
        input.pressures[i] = i == GLAISE_THUMB ? closure : 0;
    }
    glaise_hand_curl(&pose, input.pressures);
    for (glaise_finger i = GLAISE_INDEX; i < GLAISE_FINGERS; i++) {
        double *bends = pose.angles + glaise_finger_joint(i) + 1;
        bends[0] += 0.85 * closure;
        bends[1] += 1.05 * closure;
        bends[2] += 0.7 * closure;
    }
    input.form = GLAISE_FORM_LANDMARKS;
    glaise_hand_landmarks(&pose, input.landmarks);
    return input;
}

static void bench_squeeze(double cell, double target) {
    glaise_take *take;
    must(glaise_take_create(&take, &bench_error));
    for (int i = 0; i <= SECONDS * TRACKER_RATE; i++) {
        glaise_hand_input input = fist_at((double)i / TRACKER_RATE);
        must(glaise_take_append(take, &input, &bench_error));
    }
    double times[RUNS];
    for (int run = 0; run < RUNS; run++) {
        glaise_clay *clay = pinned_ball(cell, 30);
        double start = now();
        must(glaise_take_replay(take, clay, NULL, NULL, NULL, &bench_error));
        times[run] = now() - start;
        glaise_hit hit;
        if (!glaise_clay_nearest(clay, (glaise_vec3){0, 0, 0}, &hit) || hit.distance < -23) {
            bench_fail("the hand barely marked the ball");
        }
        glaise_clay_destroy(clay);
    }
    char name[64];
    snprintf(name, sizeof name, "Squeeze at %g mm: times real time", cell);
    report(name, 1000 * SECONDS / median(times), AT_LEAST, target, "%.0f ms for %.1f s",
           median(times), SECONDS);
    glaise_take_destroy(take);
}

// Two hands on opposite sides of the ball, which knead it with all their fingers.
static void feed_both(glaise_hands *hands, double radius, double time) {
    for (glaise_side side = GLAISE_RIGHT; side <= GLAISE_LEFT; side++) {
        glaise_hand_input input = glaise_hand_input_defaults();
        input.side = side;
        input.time = time;
        double roll = side == GLAISE_LEFT ? GLAISE_PI / 2 : -GLAISE_PI / 2;
        input.wrist.rotation = glaise_quat_from_axis_angle((glaise_vec3){0, 0, 1}, roll);
        input.wrist.position = glaise_quat_rotate(
            input.wrist.rotation, (glaise_vec3){0, radius + 22 - 22 * closure_at(time), 75});
        for (int i = 0; i < GLAISE_FINGERS; i++) {
            input.pressures[i] = 0.5 * closure_at(time);
        }
        must(glaise_hands_feed(hands, &input, &bench_error));
    }
}

static void bench_ticks(double cell, double radius) {
    static double times[TICKS];
    glaise_clay *clay = pinned_ball(cell, radius);
    glaise_hands *hands;
    must(glaise_hands_create(clay, NULL, &hands, &bench_error));
    size_t count = 0;
    for (int tick = 1; tick <= TICKS; tick++) {
        feed_both(hands, radius, tick * GLAISE_TICK);
        double start = now();
        const glaise_hands_state *state = glaise_hands_tick(hands);
        times[count] = 1000 * (now() - start);
        count += state->hands[GLAISE_RIGHT].touching && state->hands[GLAISE_LEFT].touching;
        if (tick % TICKS_PER_WORK == 0) {
            must(glaise_hands_work(hands, NULL, &bench_error));
        }
    }
    if (count < TICKS / 3) {
        bench_fail("the hands hardly touched the ball");
    }
    char name[64];
    snprintf(name, sizeof name, "Force tick, %g cells across: p99, us", 2 * radius / cell);
    report(name, quantile(times, count, 0.99), AT_MOST, 100, "median %.0f us, of %zu in contact",
           quantile(times, count, 0.5), count);
    glaise_hands_destroy(hands);
    glaise_clay_destroy(clay);
}

static void feed_from_loop(void *hands, const glaise_hands_state *state) {
    feed_both(hands, 50, (double)state->ticks * GLAISE_TICK);
}

// In real time, with the clay stepping on every core beside the loop.
static void bench_lateness(void) {
    glaise_clay *clay = pinned_ball(0.5, 50);
    glaise_hands *hands;
    must(glaise_hands_create(clay, NULL, &hands, &bench_error));
    must(glaise_hands_start(hands, feed_from_loop, hands, &bench_error));
    while (glaise_hands_show(hands)->ticks < TICKS) {
        double start = now();
        must(glaise_hands_work(hands, NULL, &bench_error));
        double rest = fmax(TICKS_PER_WORK - (now() - start), 0);
        nanosleep(&(struct timespec){0, (long)(rest * 1e6)}, NULL);
    }
    uint64_t late = glaise_hands_stop(hands);
    uint64_t ticks = glaise_hands_show(hands)->ticks;
    report("Late ticks while sculpting, %", 100.0 * (double)late / (double)ticks, AT_MOST, 1,
           "%d of %d", (int)late, (int)ticks);
    glaise_hands_destroy(hands);
    glaise_clay_destroy(clay);
}

void bench_hand(void) {
    bench_squeeze(1, 2);
    bench_squeeze(0.5, 1);
    bench_ticks(1, 50);
    bench_ticks(0.5, 200);
    bench_lateness();
}
