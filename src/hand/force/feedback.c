#include "hand/force/feedback.h"

#include "hand/force/probe.h"
#include "math/mat3.h"

#include <glaise/rotation.h>

static const double TORQUE_ARM = 100; // millimetres

// The proxy needs a few ticks to settle on a new snapshot. What that changes is then spread over
// the time between snapshots, within these bounds, so the clay's steps are neither seen nor felt.
static const double SETTLED = 0.05; // millimetres
enum { SETTLING_TICKS = 10, LEAST_SPREAD = 16, MOST_SPREAD = 60 };

static const double LEAST_TRUST = 0.15;

enum { FADE_TICKS = 50 };

void feedback_meet(feedback *f) {
    // A loop that met a snapshot every tick would otherwise never move.
    if (f->was_engaged && f->since_snapshot > SETTLING_TICKS) {
        f->absorbing = SETTLING_TICKS;
        f->lag_ticks = int_min(int_max(f->since_snapshot, LEAST_SPREAD), MOST_SPREAD);
        f->since_snapshot = 0;
    }
}

// A hand that holds the clay feels its pull through the wrist's coupling.
static void add_hold(const limb *l, glaise_vec3 felt[FELT_COUNT], glaise_vec3 *resultant) {
    glaise_pose held = l->hold.pose.wrist;
    glaise_pose real = l->now.reference.wrist;
    double coupling = l->now.drive.coupling;
    *resultant = glaise_vec3_scale(glaise_vec3_sub(held.position, real.position), coupling);
    glaise_vec3 turn = glaise_quat_angular_velocity(real.rotation, held.rotation, 1);
    felt[FELT_TORQUE] = glaise_vec3_scale(turn, coupling * TORQUE_ARM);
    // The fingers are at rest on what they hold, so a glove gets their squeeze from the pressures.
    for (int i = 0; i < FINGERS; i++) {
        glaise_vec3 out = glaise_quat_rotate(l->proxy.pose.wrist.rotation, l->pushed[i]);
        felt[i] = vec3_add_scaled(felt[i], out, l->now.drive.pressures[i]);
    }
}

static void find_raw(feedback *f, limb *l, const snapshot *clay, glaise_force_mode mode,
                     glaise_vec3 felt[FELT_COUNT]) {
    glaise_vec3 resultant = l->proxy.parts[PALM];
    for (int i = 0; i < FINGERS; i++) {
        felt[i] = l->proxy.parts[i];
        resultant = glaise_vec3_add(resultant, felt[i]);
    }
    felt[FELT_TORQUE] = glaise_vec3_scale(l->proxy.torque, 1 / TORQUE_ARM);
    if (l->hold.serial) {
        add_hold(l, felt, &resultant);
    }
    glaise_vec3 probe =
        mode == GLAISE_FORCE_PROBE ? probe_force(f, l, clay->fluidity) : (glaise_vec3){0, 0, 0};
    felt[FELT_FORCE] = l->hold.serial               ? resultant
                       : mode == GLAISE_FORCE_INDEX ? felt[GLAISE_INDEX]
                       : mode == GLAISE_FORCE_PROBE ? probe
                                                    : resultant;
}

static void absorb(feedback *f, const glaise_hand_pose *pose, const glaise_vec3 raw[FELT_COUNT]) {
    for (int i = 0; i < FELT_COUNT; i++) {
        f->lags[i] = glaise_vec3_sub(f->smooth[i], raw[i]);
    }
    for (int i = 0; i < JOINTS; i++) {
        f->angle_lags[i] = f->shown.angles[i] - pose->angles[i];
    }
    f->wrist_lag = glaise_pose_multiply(glaise_pose_inverse(pose->wrist), f->shown.wrist);
}

static void smooth(feedback *f, const limb *l, const glaise_vec3 raw[FELT_COUNT]) {
    const glaise_hand_pose *pose = &l->proxy.pose;
    if (f->absorbing > 0) {
        absorb(f, pose, raw);
        bool settled = l->proxy.unsettled < SETTLED * l->skeleton.scale && f->since_snapshot >= 4;
        f->absorbing = settled ? 0 : f->absorbing - 1;
    }
    double kept = f->lag_ticks > 1 ? 1 - 1.0 / f->lag_ticks : 0;
    f->lag_ticks -= f->lag_ticks > 0;
    f->shown = *pose;
    // The forces of a proxy that is still on its way are only a guess.
    f->since_touch = l->proxy.touching ? 0 : int_min(f->since_touch + 1, SETTLING_TICKS);
    double trust =
        f->since_touch < SETTLING_TICKS
            ? fmin(fmax(SETTLED * l->skeleton.scale / (l->proxy.unsettled + 1e-9), LEAST_TRUST), 1)
            : 1;
    for (int i = 0; i < FELT_COUNT; i++) {
        f->lags[i] = glaise_vec3_scale(f->lags[i], kept);
        f->smooth[i] = glaise_vec3_lerp(f->smooth[i], glaise_vec3_add(raw[i], f->lags[i]), trust);
    }
    if (kept > 0) {
        f->wrist_lag = glaise_pose_lerp(glaise_pose_identity(), f->wrist_lag, kept);
        f->shown.wrist = glaise_pose_multiply(pose->wrist, f->wrist_lag);
        for (int i = 0; i < JOINTS; i++) {
            f->angle_lags[i] *= kept;
            f->shown.angles[i] += f->angle_lags[i];
        }
        glaise_joints_limit(skeleton_tree(&l->skeleton), f->shown.angles);
    }
    f->was_engaged = l->proxy.touching || l->hold.serial || glaise_vec3_norm(raw[FELT_FORCE]) > 0;
    f->since_snapshot += f->since_snapshot < MOST_SPREAD;
}

static glaise_vec3 at_most(glaise_vec3 v, double limit) {
    double size = glaise_vec3_norm(v);
    return !isfinite(size) ? (glaise_vec3){0, 0, 0}
           : size > limit  ? glaise_vec3_scale(v, limit / size)
                           : v;
}

static void send(feedback *f, const glaise_hands_def *def, glaise_quat to_room, double sign) {
    double slope = def->slope_limit * GLAISE_TICK;
    for (int i = 0; i < FELT_COUNT; i++) {
        glaise_vec3 wanted = at_most(glaise_quat_rotate(to_room, f->smooth[i]), def->force_limit);
        wanted = f->gain > 0 ? glaise_vec3_scale(wanted, sign * f->gain) : (glaise_vec3){0, 0, 0};
        glaise_vec3 change = glaise_vec3_sub(wanted, f->sent[i]);
        f->sent[i] = glaise_vec3_norm(change) <= slope
                         ? wanted
                         : glaise_vec3_add(f->sent[i], at_most(change, slope));
    }
}

static void show(const feedback *f, const limb *l, glaise_pose clay_pose, bool lagging,
                 glaise_hand_state *state) {
    placed_hand shown;
    if (lagging) {
        skeleton_place(&l->skeleton, &f->shown, &shown);
    }
    state->pose = f->shown;
    state->pose.wrist = glaise_pose_multiply(clay_pose, f->shown.wrist);
    for (int i = 0; i < FINGERS; i++) {
        state->fingertips[i] =
            glaise_pose_apply(clay_pose, fingertip_of(lagging ? &shown : &l->proxy.placed, i));
    }
}

void feedback_give(feedback *f, limb *l, const snapshot *clay, const glaise_hands_def *def,
                   glaise_pose clay_pose, bool muted, glaise_hand_state *state) {
    const hand_reference *input = &l->now.reference;
    if (l->now.present) {
        glaise_vec3 raw[FELT_COUNT];
        find_raw(f, l, clay, def->force_mode, raw);
        smooth(f, l, raw);
        show(f, l, clay_pose, f->lag_ticks > 0, state);
    } else {
        f->lag_ticks = f->absorbing = 0;
        f->was_engaged = false;
    }
    bool on = l->now.present && !muted && !(input->buttons & GLAISE_HAND_CLUTCH);
    f->gain = fmin(fmax(f->gain + (on ? 1.0 : -1.0) / FADE_TICKS, 0), 1);
    // A device that carries the clay feels what the clay feels.
    send(f, def, clay_pose.rotation, input->mode == GLAISE_WRIST_CARRY ? -1 : 1);

    const glaise_vec3 none = {0, 0, 0};
    bool glove = def->force_mode == GLAISE_FORCE_FINGERS;
    double strongest = glaise_vec3_norm(f->sent[FELT_FORCE]);
    for (int i = 0; i < FINGERS; i++) {
        state->fingers[i] = glove ? f->sent[i] : none;
        state->pressures[i] = l->now.drive.pressures[i];
        strongest = fmax(strongest, glaise_vec3_norm(f->sent[i]));
    }
    state->force = glove ? none : f->sent[FELT_FORCE];
    state->torque = def->force_mode == GLAISE_FORCE_RESULTANT
                        ? glaise_vec3_scale(f->sent[FELT_TORQUE], TORQUE_ARM)
                        : none;
    state->rumble = fmin(strongest / def->force_limit, 1);
    state->present = l->now.present;
    state->touching = l->now.touching;
    state->holding = l->now.present && l->hold.serial;
}

bool feedback_is_silent(const feedback *f) {
    bool silent = true;
    for (int i = 0; i < FELT_COUNT; i++) {
        silent = silent && glaise_vec3_norm(f->sent[i]) == 0;
    }
    return silent;
}
