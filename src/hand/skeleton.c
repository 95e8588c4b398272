// The measures are those of a right hand of the usual size, in millimetres and degrees.
#include "hand/skeleton.h"

#include "math/mat3.h"

#include <glaise/rotation.h>

static const double DEGREE = GLAISE_PI / 180;

typedef struct finger_plan {
    glaise_vec3 base;
    double lengths[PHALANGES]; // from landmark to landmark
    double radii[PHALANGES];
    double spread; // at rest
} finger_plan;

static const finger_plan PLANS[FINGERS] = {
    {{-20, -6, -18}, {43, 32, 24}, {13, 10.2, 9}, 0},
    {{-25, 0, -79}, {43, 25, 19}, {9.2, 8.4, 7.6}, 5},
    {{-4, 2, -81}, {47, 28, 20}, {9.3, 8.5, 7.7}, 0},
    {{15.5, 0.5, -76}, {44, 26, 20}, {8.8, 8, 7.3}, -5},
    {{33, -2, -67}, {34, 20, 18}, {8, 7.2, 6.6}, -12},
};

// The ball that ends a finger has its centre this far short of the last landmark.
static const double TIP_INSET = 4;

typedef struct joint_plan {
    glaise_vec3 axis;
    int after; // the phalanx at whose end it sits; -1 at the finger's base
    double low, rest, high;
    double passive, active; // stiffness, in newton millimetres for each radian
} joint_plan;

static const joint_plan THUMB[] = {
    {{0, 1, 0}, -1, -40, 0, 45, 2000, 5000}, {{-1, 0, 0}, -1, -30, 0, 50, 1600, 4500},
    {{0, 0, 1}, -1, -30, 0, 45, 1500, 2500}, {{-1, 0, 0}, 0, -15, 8, 70, 2200, 1800},
    {{-1, 0, 0}, 1, -30, 8, 80, 900, 600},
};

// The last follows the one before, whose springs stand for both.
static const joint_plan FINGER[] = {
    {{0, 1, 0}, -1, -32, 0, 25, 2500, 4000},
    {{-1, 0, 0}, -1, -35, 12, 90, 800, 3200},
    {{-1, 0, 0}, 0, -4, 12, 110, 1700, 1300},
    {{-1, 0, 0}, 1, -10, 8, 80, 1700, 1300},
};
static const double DIP_PER_PIP = 2.0 / 3;

// In newtons: what a fingertip presses with at full pressure.
static const double FULL_FORCE = 19;

// The thumb leaves the palm along this line, and is rolled so that its pad faces the fingers.
static const glaise_vec3 THUMB_DIRECTION = {-0.66, -0.2, -0.72};
static const glaise_vec3 THUMB_NAIL = {-0.8, 0.45, 0.6};

// The thumb does not just curl. By SWING_PRESSURE it has swung round to face the fingers, wide
// open, and from there it closes on the index.
static const double THUMB_SWING[] = {27.8, -8, 16.9, -8, -8};
static const double THUMB_CURL[] = {0, 35.1, 0, 15.4, 9.1};
static const double SWING_PRESSURE = 0.25;

static const glaise_vec3 HEEL_FROM = {-14, -3, -12}, HEEL_TO = {20, -3, -12};
static const double PALM_RADIUS = 11.5;
static const double KNUCKLE_INSET = 4; // the palm's bones end this far short of the knuckles
static const bone WRIST = {GLAISE_NO_JOINT, {{10, 0, 22}, {10, 0, -6}}, 15};

// From a joint to the fingertip, with the finger straight.
static double lever_of(const finger_plan *plan, int after) {
    double lever = -TIP_INSET;
    for (int phalanx = after + 1; phalanx < PHALANGES; phalanx++) {
        lever += plan->lengths[phalanx];
    }
    return lever;
}

static void make_finger(skeleton *s, int finger) {
    const finger_plan *plan = &PLANS[finger];
    int first = glaise_finger_joint((glaise_finger)finger);
    int count = finger == GLAISE_THUMB ? 5 : 4;
    for (int i = 0; i < count; i++) {
        const joint_plan *j = finger == GLAISE_THUMB ? &THUMB[i] : &FINGER[i];
        int at = first + i;
        glaise_vec3 along = {0, 0, j->after < 0 ? 0 : -plan->lengths[j->after]};
        s->joints[at] = glaise_hinge(i ? at - 1 : GLAISE_NO_JOINT, i ? along : plan->base, j->axis);
        s->joints[at].low = j->low * DEGREE;
        s->joints[at].high = j->high * DEGREE;
        s->rest[at] = (j->rest + (i ? 0 : plan->spread)) * DEGREE;
        s->passive[at] = 1 / j->passive;
        s->active[at] = 1 / j->active;
        s->curl[at] = finger == GLAISE_THUMB ? THUMB_CURL[i] * DEGREE : 0;
    }
    if (finger == GLAISE_THUMB) {
        s->joints[first].offset.rotation = glaise_quat_look_along(THUMB_DIRECTION, THUMB_NAIL);
    } else {
        s->joints[first + 3].leader = first + 2;
        s->joints[first + 3].ratio = DIP_PER_PIP;
        s->curl[first] = -0.6 * s->rest[first]; // fingers gather as they close
        // The pressing force's torques, through the active compliances. A shorter finger is as
        // much more supple, so all curl alike.
        const finger_plan *index = &PLANS[GLAISE_INDEX];
        s->curl[first + 1] = s->active[first + 1] * FULL_FORCE * lever_of(index, -1);
        s->curl[first + 2] = s->active[first + 2] * FULL_FORCE *
                             (lever_of(index, 0) + DIP_PER_PIP * lever_of(index, 1));
    }
    for (int i = 0; i < PHALANGES; i++) {
        double length = plan->lengths[i] - (i == PHALANGES - 1 ? TIP_INSET : 0);
        s->bones[PHALANGES * finger + i] =
            (bone){first + count - PHALANGES + i, {{0, 0, 0}, {0, 0, -length}}, plan->radii[i]};
    }
}

// A bone to each knuckle and one between each two, so that the palm's print has no ribs.
static void make_palm(skeleton *s) {
    for (int i = 0; i < PALM_BONES; i++) {
        glaise_vec3 knuckle = glaise_vec3_lerp(PLANS[GLAISE_INDEX + i / 2].base,
                                               PLANS[GLAISE_INDEX + (i + 1) / 2].base, 0.5);
        knuckle = (glaise_vec3){0.94 * knuckle.x, HEEL_FROM.y / 2, knuckle.z + KNUCKLE_INSET};
        glaise_vec3 heel = glaise_vec3_lerp(HEEL_FROM, HEEL_TO, i / (PALM_BONES - 1.0));
        s->bones[FINGER_BONES + i] = (bone){GLAISE_NO_JOINT, {heel, knuckle}, PALM_RADIUS};
    }
    s->bones[BONES - 2] = s->bones[BONES - 1] = WRIST;
    s->bones[BONES - 1].ends[0].x = s->bones[BONES - 1].ends[1].x = -WRIST.ends[0].x;
}

static glaise_vec3 fit_point(const skeleton *s, glaise_vec3 point) {
    point.x *= s->side == GLAISE_LEFT ? -1 : 1;
    return glaise_vec3_scale(point, s->scale);
}

void skeleton_make(skeleton *s, glaise_side side, double size) {
    *s = (skeleton){.side = side, .size = size, .scale = size / GLAISE_USUAL_HAND_SIZE};
    for (int finger = 0; finger < FINGERS; finger++) {
        make_finger(s, finger);
    }
    make_palm(s);
    double flip = side == GLAISE_LEFT ? -1 : 1; // a mirror in x reverses turns about y and z
    for (int i = 0; i < JOINTS; i++) {
        glaise_joint *j = &s->joints[i];
        glaise_quat q = j->offset.rotation;
        j->offset =
            (glaise_pose){fit_point(s, j->offset.position), {q.x, flip * q.y, flip * q.z, q.w}};
        j->axis = (glaise_vec3){j->axis.x, flip * j->axis.y, flip * j->axis.z};
        // A fingertip is as stiff at any size.
        s->passive[i] /= s->scale * s->scale;
        s->active[i] /= s->scale * s->scale;
    }
    for (bone *b = s->bones; b < s->bones + BONES; b++) {
        *b = (bone){
            b->joint, {fit_point(s, b->ends[0]), fit_point(s, b->ends[1])}, b->radius * s->scale};
    }
}

void skeleton_place(const skeleton *s, const glaise_hand_pose *pose, placed_hand *placed) {
    glaise_joints_place(skeleton_tree(s), pose->wrist, pose->angles, placed->frames);
    mat3 turn = mat3_from_quat(pose->wrist.rotation);
    for (int i = 0; i < BONES; i++) {
        const bone *b = &s->bones[i];
        bone *out = &placed->bones[i];
        *out = *b;
        if (b->joint >= 0) {
            out->ends[0] = placed->frames[b->joint].position;
            out->ends[1] = glaise_pose_apply(placed->frames[b->joint], b->ends[1]);
        } else {
            out->ends[0] = glaise_vec3_add(pose->wrist.position, mat3_apply(turn, b->ends[0]));
            out->ends[1] = glaise_vec3_add(pose->wrist.position, mat3_apply(turn, b->ends[1]));
        }
    }
}

glaise_ik_target skeleton_landmark(const skeleton *s, int landmark) {
    glaise_ik_target target = {.joint = GLAISE_NO_JOINT, .weight = 1};
    if (landmark > 0) {
        int along = (landmark - 1) % 4;
        const bone *b = &s->bones[PHALANGES * ((landmark - 1) / 4) + (along < 3 ? along : 2)];
        target.joint = b->joint;
        target.point.z = along < 3 ? 0 : b->ends[1].z - TIP_INSET * s->scale;
    }
    return target;
}

// Joints stiffen as they close, which leaves the finest control for where the pads nearly meet.
void skeleton_curl(const skeleton *s, const double pressures[FINGERS], double angles[JOINTS]) {
    for (int i = 0; i < JOINTS; i++) {
        double pressure = fmin(fmax(pressures[finger_of_joint(i)], 0), 1);
        angles[i] += pressure * (2 - pressure) * s->curl[i];
        if (finger_of_joint(i) == GLAISE_THUMB) {
            double swung = fmin(pressure / SWING_PRESSURE, 1);
            angles[i] += swung * (2 - swung) * THUMB_SWING[i] * DEGREE;
        }
    }
    glaise_joints_limit(skeleton_tree(s), angles);
}
