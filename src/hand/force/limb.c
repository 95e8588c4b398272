#include "hand/force/limb.h"

#include "hand/force/cushions.h"
#include "hand/force/entrance.h"
#include "math/mat3.h"

// The wrist's springs pull no harder than at these distances, in millimetres and radians.
static const double MOST_SHIFT = 45, MOST_TURN = 0.2;

// A joint that opens aims only this many radians ahead of itself, in contact and in the air. So a
// finger that lets go slips out of its hole, and is not thrown against the wall.
static const double OPENING_IN_CONTACT = 0.002, OPENING_IN_AIR = 0.02;

// It is still on its way while a joint has this many radians to go. Until then, so many newtons of
// its load are its cushions' and its own, and not the user's.
static const double STILL_OPENING = 0.1, OPENING_LOAD = 1.5;

// A real finger that is this many millimetres past the virtual one presses fully.
static const double FULL_PRESS = 4;

// Nothing stops a tracked hand, so it may sweep right through the clay. It has overrun the virtual
// one if it is this many millimetres ahead and as fast as this, or the second distance ahead.
static const double OVERRUN = 7, OVERRUN_SPEED = 110, FAR_OVERRUN = 30;

// Below this speed it has stopped in the clay, so it meant to press.
static const double STOPPED_SPEED = 10;

// In ticks.
enum { PRESSURE_SMOOTHING = 30, LOAD_SMOOTHING = 30, SPEED_SMOOTHING = 40, WARY_TICKS = 1000 };

void limb_start(limb *l, glaise_context *context, glaise_side side, double size) {
    skeleton_make(&l->skeleton, side, size);
    proxy_start(&l->proxy, context, &l->skeleton);
    l->now.pose = l->now.drive.goal = l->proxy.pose;
}

void limb_meet(limb *l, const snapshot *clay) {
    proxy_set_relief(&l->proxy, clay->relief);
    const hand_hold *hold = &clay->holds[l->skeleton.side];
    if (l->now.present && hold->serial && hold->serial == l->hold.serial) {
        glaise_hand_pose carried = l->proxy.pose;
        glaise_pose motion =
            glaise_pose_multiply(hold->pose.wrist, glaise_pose_inverse(l->hold.pose.wrist));
        carried.wrist = glaise_pose_multiply(motion, carried.wrist);
        proxy_set_pose(&l->proxy, &carried);
    }
    if (l->hold.serial && !hold->serial) {
        memcpy(l->curled, l->proxy.pose.angles, sizeof l->curled);
    }
    l->hold = *hold;
    if (l->now.present && clay->edition != l->edition && entrance_is_buried(&l->proxy, clay)) {
        limb_leave(l);
    }
    l->edition = clay->edition;
}

void limb_leave(limb *l) {
    l->now.present = l->now.touching = false;
    l->now.reference.buttons = 0;
    memset(l->now.drive.pressures, 0, sizeof l->now.drive.pressures);
    memset(l->now.steady_loads, 0, sizeof l->now.steady_loads);
    memset(l->lasting, 0, sizeof l->lasting);
}

static glaise_hand_pose pose_of(const limb *l, const hand_reference *reference) {
    glaise_hand_pose pose = {l->skeleton.side, l->skeleton.size, reference->wrist, {0}};
    memcpy(pose.angles, reference->angles, sizeof pose.angles);
    return pose;
}

static void appear(limb *l, const hand_reference *reference, const snapshot *clay) {
    glaise_hand_pose pose = pose_of(l, reference);
    entrance_place(&l->proxy, &pose, clay);
    memcpy(l->curled, reference->angles, sizeof l->curled);
    memset(l->densities, 0, sizeof l->densities);
    memset(l->pushed, 0, sizeof l->pushed);
    l->wary_ticks = l->has_been_present ? WARY_TICKS : 0;
    l->has_real_palm = false;
    l->now.present = l->has_been_present = true;
}

static glaise_vec3 finger_contact(const limb *l, int finger) {
    const glaise_vec3 *own = l->proxy.contacts + PHALANGES * finger;
    return glaise_vec3_add(own[0], glaise_vec3_add(own[1], own[2]));
}

// How far each real fingertip is past the virtual one, against the clay's push.
static void infer_pressures(limb *l) {
    glaise_pose wrist = l->proxy.pose.wrist;
    glaise_pose from_real =
        l->hold.serial ? glaise_pose_multiply(wrist, glaise_pose_inverse(l->now.reference.wrist))
                       : glaise_pose_identity();
    for (int i = 0; i < FINGERS; i++) {
        if (!l->hold.serial) {
            l->pushed[i] = glaise_quat_rotate(glaise_quat_inverse(wrist.rotation),
                                              glaise_vec3_normalize(finger_contact(l, i)));
        }
        glaise_vec3 behind =
            glaise_vec3_sub(fingertip_of(&l->proxy.placed, i),
                            glaise_pose_apply(from_real, fingertip_of(&l->real, i)));
        double past = glaise_vec3_dot(behind, glaise_quat_rotate(wrist.rotation, l->pushed[i]));
        double *pressure = &l->now.drive.pressures[i];
        *pressure += (fmin(fmax(past / (FULL_PRESS * l->skeleton.scale), 0), 1) - *pressure) /
                     PRESSURE_SMOOTHING;
    }
}

static void aim_fingers(limb *l, const double wanted[JOINTS]) {
    for (int i = 0; i < JOINTS; i++) {
        glaise_vec3 contact = finger_contact(l, finger_of_joint(i));
        double ahead = glaise_vec3_dot(contact, contact) > 0 ? OPENING_IN_CONTACT : OPENING_IN_AIR;
        double closing = l->skeleton.curl[i] < 0 ? -1 : 1;
        double curled = fmin(closing * l->curled[i], closing * l->proxy.pose.angles[i]);
        l->curled[i] = closing * fmax(closing * wanted[i], curled);
        l->now.drive.goal.angles[i] = closing * fmax(closing * wanted[i], curled - ahead);
    }
}

static glaise_pose within_pull(glaise_pose from, glaise_pose to, double scale) {
    double distance = glaise_vec3_distance(from.position, to.position);
    double angle = glaise_quat_angle(from.rotation, to.rotation);
    if (distance > MOST_SHIFT * scale) {
        to.position = glaise_vec3_lerp(from.position, to.position, MOST_SHIFT * scale / distance);
    }
    if (angle > MOST_TURN) {
        to.rotation = glaise_quat_slerp(from.rotation, to.rotation, MOST_TURN / angle);
    }
    return to;
}

static void aim(limb *l, const hand_reference *reference, const glaise_hands_def *def) {
    drive *d = &l->now.drive;
    if (reference->from_landmarks || def->force_mode == GLAISE_FORCE_PROBE) {
        glaise_hand_pose real = pose_of(l, reference);
        skeleton_place(&l->skeleton, &real, &l->real);
    }
    if (reference->from_landmarks) {
        infer_pressures(l);
    } else {
        memcpy(d->pressures, reference->pressures, sizeof d->pressures);
    }
    d->coupling = def->stiffness_limit / 1000;
    if (l->hold.serial) {
        d->goal = l->hold.pose;
    } else {
        d->goal.wrist = reference->wrist;
        aim_fingers(l, reference->angles);
    }
    d->goal.wrist = within_pull(l->proxy.pose.wrist, d->goal.wrist, l->skeleton.scale);
}

static bool is_opening(const limb *l, int part) {
    bool opening = false;
    for (int i = 0; i < JOINTS; i++) {
        opening |= finger_of_joint(i) == part &&
                   fabs(l->curled[i] - l->now.reference.angles[i]) > STILL_OPENING;
    }
    return opening;
}

// A knock, or a push that has just changed its direction, has not lasted.
static void weigh_loads(limb *l) {
    for (int i = 0; i < BONES; i++) {
        glaise_vec3 force = l->now.contacts[i] = l->proxy.contacts[i];
        l->lasting[i] = glaise_vec3_lerp(l->lasting[i], force, 1.0 / LOAD_SMOOTHING);
        double size = glaise_vec3_norm(force);
        double along = size > 0 ? glaise_vec3_dot(l->lasting[i], force) / size : 0;
        bool steady = along > 0.5 * glaise_vec3_norm(l->lasting[i]);
        l->now.steady_loads[i] = !steady ? 0 : along < size ? along : size;
        if (steady && is_opening(l, part_of_bone(i))) {
            l->now.steady_loads[i] = fmax(l->now.steady_loads[i] - OPENING_LOAD, 0);
        }
    }
}

static bool has_arrived(const limb *l) {
    glaise_pose wrist = l->proxy.pose.wrist;
    return !l->proxy.touching &&
           glaise_vec3_distance(wrist.position, l->now.reference.wrist.position) <
               3 * l->skeleton.scale &&
           l->wary_ticks < WARY_TICKS - LOAD_SMOOTHING;
}

// It then only glides over the clay, until the two hands meet again or the real one stops.
static void watch_overrun(limb *l, const hand_reference *reference) {
    glaise_vec3 palm = l->real.bones[FINGER_BONES + PALM_BONES / 2].ends[1];
    glaise_vec3 moved = glaise_vec3_scale(glaise_vec3_sub(palm, l->real_palm), l->has_real_palm);
    l->velocity = glaise_vec3_lerp(l->velocity, glaise_vec3_scale(moved, 1 / GLAISE_TICK),
                                   1.0 / SPEED_SMOOTHING);
    l->real_palm = palm;
    l->has_real_palm = reference->from_landmarks;
    // Held clay lags behind in any case.
    double unit = l->skeleton.scale * (l->hold.serial ? 1.5 : 1);
    double ahead =
        glaise_vec3_distance(palm, l->proxy.placed.bones[FINGER_BONES + PALM_BONES / 2].ends[1]) /
        unit;
    double speed = glaise_vec3_norm(l->velocity) / unit;
    double allowed = speed > OVERRUN_SPEED ? OVERRUN : FAR_OVERRUN;
    l->overrun = reference->from_landmarks &&
                 ahead > (l->overrun && speed > STOPPED_SPEED ? OVERRUN / 2 : allowed);
}

void limb_follow(limb *l, const hand_reference *reference, const snapshot *clay,
                 const glaise_hands_def *def, uint64_t tick, bool moves) {
    if (!l->now.present) {
        appear(l, reference, clay);
    }
    if (reference->buttons & ~l->now.reference.buttons & GLAISE_HAND_PIN) {
        l->now.pins++;
        l->now.pin_at = fingertip_of(&l->proxy.placed, GLAISE_INDEX);
    }
    l->now.reference = *reference;
    aim(l, reference, def);
    bool cushioned = def->force_mode != GLAISE_FORCE_PROBE && !l->hold.serial;
    cushions_sample(l, cushioned ? 1 - clay->fluidity : 0, tick);
    drive with_friction = l->now.drive;
    cushions_add_friction(l, &with_friction, (1 - clay->fluidity) / ++l->ticks_in_place);
    // One step a tick in contact, which bounds a tick's time. In the air it takes two, or 4 m/s.
    proxy_settle(&l->proxy, &with_friction, (settling){.searches = moves, .most_travel = INFINITY});
    l->ticks_in_place *= !moves;
    weigh_loads(l);
    l->wary_ticks = l->wary_ticks > 0 && !has_arrived(l) ? l->wary_ticks - 1 : 0;
    watch_overrun(l, reference);
    l->now.wary = l->wary_ticks > 0 || l->overrun || reference->buttons & GLAISE_HAND_GENTLE;
    for (int i = 0; i < FINGERS; i++) {
        l->now.real_tips[i] = fingertip_of(&l->real, i);
    }
    l->now.touching = l->proxy.touching;
    l->now.pose = l->proxy.pose;
}
