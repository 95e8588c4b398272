#include "hand/driver.h"

// In seconds.
static const double FOLLOW_LAG = 0.03, TURN_LAG = 0.09;
static const double SHORTEST_PRESS = 0.3;
static const double LONGEST_CATCH_UP = 1.5;
static const double LONGEST_DESCENT = 0.35;
static const double CLOSING_TIME = 0.25; // after the pressures are up, for the clay to give way
static const double RISING_TIME = 0.12;  // before it leaves sideways

// In a second. At work it goes no faster than the clay gives way.
static const double HOVER_SPEED = 900, WORK_SPEED = 100; // millimetres, for the usual size
static const double TURN_SPEED = 4;                      // radians
static const double PRESSURE_SPEED = 3;

static glaise_vec3 approach(glaise_vec3 from, glaise_vec3 to, double speed) {
    double distance = glaise_vec3_distance(from, to);
    return glaise_vec3_lerp(from, to,
                            GLAISE_TICK * fmin(1 / FOLLOW_LAG, speed / (distance + 1e-9)));
}

static glaise_quat turn_towards(glaise_quat from, glaise_quat to) {
    double angle = glaise_quat_angle(from, to);
    return glaise_quat_slerp(from, to,
                             GLAISE_TICK * fmin(1 / TURN_LAG, TURN_SPEED / (angle + 1e-9)));
}

static void follow_button(driver *d, const hand_intent *intent, double scale) {
    if (intent->presses != d->presses) {
        d->presses = intent->presses;
        d->is_down = true;
        d->has_arrived = false;
        d->seconds_down = d->seconds_closed = 0;
    }
    // A press starts from above its place: on the way there the hand only hovers.
    d->has_arrived |=
        d->is_down && (intent->clutch || glaise_vec3_distance(d->at, intent->hover) < 3 * scale ||
                       d->seconds_up > 1);
    d->seconds_down += d->has_arrived ? GLAISE_TICK : 0;
    double shortest = SHORTEST_PRESS + (POSTURES[intent->action].takes_hold ? LONGEST_DESCENT : 0);
    // It finishes the drag that it was given, even if the mouse was done sooner.
    bool behind = !intent->clutch &&
                  glaise_vec3_distance(d->at, glaise_vec3_add(intent->work, intent->pull)) > scale;
    d->seconds_late = intent->pressed ? 0 : d->seconds_late + GLAISE_TICK;
    d->is_down &= intent->pressed || d->seconds_down < shortest ||
                  (behind && d->seconds_late < LONGEST_CATCH_UP);
    d->seconds_up = !d->is_down && d->has_arrived ? 0 : d->seconds_up + GLAISE_TICK;
    d->has_arrived &= d->is_down;
}

// Returns whether they are all there.
static bool move_fingers(driver *d, const double wanted[GLAISE_FINGERS]) {
    bool there = true;
    for (int i = 0; i < GLAISE_FINGERS; i++) {
        double left = wanted[i] - d->input.pressures[i];
        double step = PRESSURE_SPEED * GLAISE_TICK;
        d->input.pressures[i] += fmin(fmax(left, -step), step);
        there &= fabs(left) <= step;
    }
    return there;
}

static void start(driver *d, const hand_intent *intent) {
    *d = (driver){.started = true,
                  .at = intent->hover,
                  .point = intent->point,
                  .rotation = intent->rotation,
                  .carried = intent->carried,
                  .wrist = glaise_pose_identity(),
                  .presses = intent->presses - intent->pressed,
                  .seconds_up = RISING_TIME,
                  .input = glaise_hand_input_defaults()};
    memcpy(d->input.pressures, POSTURES[intent->action].open, sizeof d->input.pressures);
}

// The library takes a device's motion as increments, and in carry mode gives them to the clay.
static void move_device(driver *d, const hand_intent *intent, bool carrying) {
    glaise_pose *device = &d->input.wrist;
    d->input.mode = carrying ? GLAISE_WRIST_CARRY : GLAISE_WRIST_FREE;
    glaise_quat turn;
    if (carrying) {
        glaise_quat before = d->carried;
        d->carried = turn_towards(before, intent->carried);
        turn = glaise_quat_multiply(d->carried, glaise_quat_inverse(before));
    } else {
        glaise_pose wrist = {glaise_vec3_sub(d->at, glaise_quat_rotate(d->rotation, d->point)),
                             d->rotation};
        device->position =
            glaise_vec3_add(device->position, glaise_vec3_sub(wrist.position, d->wrist.position));
        turn = glaise_quat_multiply(wrist.rotation, glaise_quat_inverse(d->wrist.rotation));
        d->wrist = wrist;
    }
    device->rotation = glaise_quat_normalize(glaise_quat_multiply(turn, device->rotation));
}

const glaise_hand_input *driver_advance(driver *d, const hand_intent *intent, double size) {
    double scale = size / GLAISE_USUAL_HAND_SIZE;
    bool is_first = !d->started;
    if (is_first) {
        start(d, intent);
    }
    follow_button(d, intent, scale);
    const posture *how = &POSTURES[intent->action];
    bool works = d->has_arrived;
    bool is_low =
        glaise_vec3_distance(d->at, intent->work) < 2 * scale || d->seconds_down > LONGEST_DESCENT;
    bool closes = works && (is_low || d->seconds_closed > 0 || !how->takes_hold);
    bool closed = move_fingers(d, closes ? how->closed : how->open) && closes;
    d->seconds_closed += closed ? GLAISE_TICK : 0;

    bool carrying = glaise_quat_angle(d->carried, intent->carried) > 1e-4;
    bool rising = !works && d->seconds_up < RISING_TIME;
    if (!intent->clutch && !carrying && !(rising && how->takes_hold)) {
        glaise_vec3 goal = works ? intent->work : intent->hover;
        goal =
            works && d->seconds_closed > CLOSING_TIME ? glaise_vec3_add(goal, intent->pull) : goal;
        d->at = approach(d->at, goal, scale * (works ? WORK_SPEED : HOVER_SPEED));
        d->point = approach(d->point, intent->point, scale * HOVER_SPEED / 2);
        d->rotation = turn_towards(d->rotation, intent->rotation);
    }
    move_device(d, intent, carrying);
    d->input.time += GLAISE_TICK;
    d->input.side = intent->side;
    d->input.form = intent->present ? GLAISE_FORM_PRESSURES : GLAISE_FORM_LOST;
    bool uses_button = works && (how->buttons & GLAISE_HAND_REMOVE || is_low);
    d->input.buttons = (works ? (uses_button ? how->buttons : how->buttons & GLAISE_HAND_GENTLE)
                              : GLAISE_HAND_GENTLE) |
                       (intent->clutch && !is_first ? GLAISE_HAND_CLUTCH : 0);
    return &d->input;
}
