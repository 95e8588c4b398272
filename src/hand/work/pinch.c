#include "hand/work/pinch.h"

#include "clay/drag/grips.h"
#include "math/mat3.h"

static const double OPPOSED = -0.5, OPPOSED_BY_PALM = -0.7; // cosines between two pushes
static const double APART = 0.15;     // and between a push and the line between two fingertips
static const double FELT_LOAD = 0.03; // newtons

// A pinch ends below this share of the pressure that began it. A tracked hand's pressure falls far
// as the clay gives way, though it has not opened.
static const double SENSOR_RELEASE = 0.7, TRACKED_RELEASE = 0.05;

static const double SQUEEZE = 0.12; // radians of further curl

static const double STEADY = 0.1; // seconds without that much

// In millimetres for the usual size, and in radians.
static const double START_SHIFT = 3, START_TURN = 0.08;
static const double SLACK_SHIFT = 0.5, SLACK_TURN = 0.01;
static const double MOST_SHIFT = 4, MOST_TURN = 0.1; // in one step
static const double FULL_SQUEEZE = 8;
static const double LEAST_GRIP = 13, GRIP_MARGIN = 5;

// In seconds: how long held clay takes to follow, when it is fluid and when it is firm.
static const double FLUID_LAG = 0.04, FIRM_LAG = 0.1;

static glaise_vec3 push_on(const hand_report *hand, int part) {
    glaise_vec3 sum = {0, 0, 0};
    for (int i = 0; i < BONES; i++) {
        sum = vec3_add_scaled(sum, hand->contacts[i], part_of_bone(i) == part);
    }
    return glaise_vec3_norm(sum) > FELT_LOAD ? glaise_vec3_normalize(sum) : (glaise_vec3){0, 0, 0};
}

// How hard a finger presses against the thumb, from 0 to 1. A tracked hand's pressures would not
// tell a pinch from a hand that is wedged, so it goes by how far the real gap is inside the
// virtual.
static double squeeze_of(const hand_report *hand, const proxy *touch, int finger) {
    if (!hand->reference.from_landmarks) {
        return fmin(hand->drive.pressures[finger], hand->drive.pressures[GLAISE_THUMB]);
    }
    double gap = glaise_vec3_distance(fingertip_of(&touch->placed, finger),
                                      fingertip_of(&touch->placed, GLAISE_THUMB));
    double real = glaise_vec3_distance(hand->real_tips[finger], hand->real_tips[GLAISE_THUMB]);
    return (gap - real) / (FULL_SQUEEZE * touch->skeleton->scale);
}

// Fingers that dig into a broad surface are pushed out of it more than apart, and still pinch it.
// A tracked hand touches much by chance, so more is asked of it.
static bool opposes_thumb(const hand_report *hand, const proxy *touch, int finger) {
    glaise_vec3 own = push_on(hand, finger);
    glaise_vec3 thumb = push_on(hand, GLAISE_THUMB);
    glaise_vec3 apart = glaise_vec3_normalize(glaise_vec3_sub(
        fingertip_of(&touch->placed, finger), fingertip_of(&touch->placed, GLAISE_THUMB)));
    return glaise_vec3_dot(own, thumb) < OPPOSED ||
           (!hand->reference.from_landmarks && glaise_vec3_dot(own, apart) > APART &&
            glaise_vec3_dot(thumb, apart) < -APART);
}

// The fingers that press against the thumb, or against the palm.
static unsigned opposed_parts(const hand_report *hand, const proxy *touch, double threshold) {
    unsigned parts = 0;
    for (int i = GLAISE_INDEX; i < FINGERS; i++) {
        glaise_vec3 own = push_on(hand, i);
        if (squeeze_of(hand, touch, i) >= threshold && opposes_thumb(hand, touch, i)) {
            parts |= 1U << i | 1U << GLAISE_THUMB;
        }
        if (hand->drive.pressures[i] >= threshold &&
            glaise_vec3_dot(own, push_on(hand, PALM)) < OPPOSED_BY_PALM) {
            parts |= 1U << i | 1U << PALM;
        }
    }
    return parts;
}

static bool still_presses(const pinch *p, const hand_report *hand, const proxy *touch,
                          double threshold) {
    double least = threshold * (hand->reference.from_landmarks ? TRACKED_RELEASE : SENSOR_RELEASE);
    bool presses = false;
    for (int i = GLAISE_INDEX; i < FINGERS; i++) {
        double pressure =
            p->parts >> PALM & 1 ? hand->drive.pressures[i] : squeeze_of(hand, touch, i);
        presses |= p->parts >> i & 1 && pressure >= least;
    }
    return presses;
}

static double mean_curl(const pinch *p, const hand_report *hand) {
    double sum = 0;
    int count = 0;
    for (glaise_finger i = GLAISE_INDEX; i < GLAISE_FINGERS; i++) {
        const double *bends = hand->reference.angles + glaise_finger_joint(i) + 1;
        sum += p->parts >> i & 1 ? bends[0] + bends[1] : 0;
        count += (int)(p->parts >> i & 1);
    }
    return sum / count;
}

// A ball between the contacts of the two sides. It has no radius if either side has slipped off.
static glaise_shape find_grip(const pinch *p, const hand_report *hand, proxy *touch) {
    double scale = touch->skeleton->scale;
    glaise_vec3 sums[2] = {{0, 0, 0}, {0, 0, 0}};
    double weights[2] = {0, 0};
    for (int i = 0; i < BONES; i++) {
        int part = part_of_bone(i);
        nearest_dot near =
            p->parts >> part & 1 ? proxy_nearest(touch, i, scale) : (nearest_dot){.gap = INFINITY};
        if (near.gap < INFINITY) {
            int side = part == GLAISE_THUMB || part == PALM;
            double weight = glaise_vec3_norm(hand->contacts[i]) + FELT_LOAD;
            sums[side] = vec3_add_scaled(sums[side], near.point, weight);
            weights[side] += weight;
        }
    }
    if (weights[0] == 0 || weights[1] == 0) {
        return glaise_sphere(sums[0], 0);
    }
    glaise_vec3 fingers = glaise_vec3_scale(sums[0], 1 / weights[0]);
    glaise_vec3 thumb = glaise_vec3_scale(sums[1], 1 / weights[1]);
    return glaise_sphere(
        glaise_vec3_lerp(fingers, thumb, 0.5),
        fmax(glaise_vec3_distance(fingers, thumb) / 2 + GRIP_MARGIN * scale, LEAST_GRIP * scale));
}

static bool has_moved_off(const pinch *p, const hand_report *hand, double scale) {
    glaise_pose wrist = hand->reference.wrist;
    return glaise_vec3_distance(wrist.position, p->from.position) > START_SHIFT * scale ||
           glaise_quat_angle(wrist.rotation, p->from.rotation) > START_TURN;
}

static bool take_hold(pinch *p, const hand_report *hand, const glaise_clay *clay) {
    glaise_shape held = p->between;
    double cell = clay->now.cell;
    // A fist around a pin cannot take that clay anywhere.
    if (held.radius == 0 ||
        pins_distance(&clay->now, glaise_vec3_scale(held.center, 1 / cell)) * cell <
            0.7 * held.radius) {
        p->parts = 0;
        return false;
    }
    p->hold = (hand_hold){++p->holds_made, hand->pose};
    p->grip = held;
    p->grip.center = glaise_pose_apply(glaise_pose_inverse(hand->pose.wrist), held.center);
    return true;
}

bool pinch_follow(pinch *p, const hand_report *hand, proxy *touch, const glaise_clay *clay,
                  pinch_setting setting) {
    double threshold = setting.threshold;
    bool held = p->hold.serial != 0;
    if (p->parts && (!hand->present || hand->wary || hand->reference.jumps != p->jumps ||
                     !still_presses(p, hand, touch, threshold))) {
        p->parts = p->hold.serial = 0;
        return held;
    }
    bool begins = !p->parts;
    if (begins) {
        p->parts = hand->present && !hand->wary ? opposed_parts(hand, touch, threshold) : 0;
        p->jumps = hand->reference.jumps;
        p->refused = false;
        p->between.radius = 0;
    }
    // As the wrist moves off, one side of the pinch may leave the clay before the hold begins.
    if (p->parts && !held) {
        glaise_shape between = find_grip(p, hand, touch);
        p->between = between.radius > 0 ? between : p->between;
    }
    if (p->parts && (begins || mean_curl(p, hand) > p->curl + SQUEEZE)) {
        p->from = hand->reference.wrist;
        p->curl = mean_curl(p, hand);
        p->steady = 0;
        p->hold.serial = 0;
        return held;
    }
    p->steady += setting.seconds;
    bool needed = (setting.other_hand_works && p->steady > STEADY) ||
                  has_moved_off(p, hand, touch->skeleton->scale);
    return p->parts && !held && !p->refused && needed && take_hold(p, hand, clay);
}

static double share_to_go(double distance, double slack, double most, double rate) {
    return distance > 2 * slack ? fmin(rate * (distance - slack), most) / distance : 0;
}

// The gripped point, not the wrist, goes straight: the hand turns about it.
bool pinch_pull(pinch *p, const hand_report *hand, double fluidity, double seconds) {
    double scale = p->hold.pose.size / GLAISE_USUAL_HAND_SIZE;
    double rate = 1 - exp(-seconds / (FIRM_LAG + fluidity * (FLUID_LAG - FIRM_LAG)));
    glaise_pose *wrist = &p->hold.pose.wrist;
    glaise_pose real = hand->reference.wrist;
    glaise_vec3 at = glaise_pose_apply(*wrist, p->grip.center);
    glaise_vec3 wanted = glaise_pose_apply(real, p->grip.center);
    double shift = share_to_go(glaise_vec3_distance(at, wanted), SLACK_SHIFT * scale,
                               MOST_SHIFT * scale, rate);
    double turn =
        share_to_go(glaise_quat_angle(wrist->rotation, real.rotation), SLACK_TURN, MOST_TURN, rate);
    if (shift == 0 && turn == 0) {
        return false;
    }
    wrist->rotation = glaise_quat_slerp(wrist->rotation, real.rotation, turn);
    wrist->position = glaise_vec3_sub(glaise_vec3_lerp(at, wanted, shift),
                                      glaise_quat_rotate(wrist->rotation, p->grip.center));
    return true;
}

glaise_shape pinch_grip(const pinch *p) {
    glaise_shape held = p->grip;
    held.center = glaise_pose_apply(p->hold.pose.wrist, held.center);
    held.rotation = p->hold.pose.wrist.rotation;
    return held;
}
