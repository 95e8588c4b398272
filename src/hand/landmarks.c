#include "hand/landmarks.h"

#include "base/error.h"

#include <glaise/rotation.h>

#include <string.h>

enum { INDEX_KNUCKLE = 5, LITTLE_KNUCKLE = 17 };

// Tips do the work. Trackers disagree on where the wrist and the thumb's base are.
static const double FINGER_WEIGHTS[4] = {1, 0.5, 1, 12}, THUMB_WEIGHTS[4] = {0.3, 0.5, 1, 16};
static const double WRIST_WEIGHT = 1;

// A hand that is within this factor of the real one's size can put its tips where the real ones
// are.
static const double TIP_REACH = 1.12;

// A finger or a palm that is out of proportion by more than this factor is a tracker's mistake.
static const double MOST_DISTORTION = 2.5;

// The pull towards the rest pose, in millimetres for each radian, settles the thumb's twist.
static const double REST_PREFERENCE = 2;
static const double TOLERANCE = 0.1; // millimetres
enum { WARM_ITERATIONS = 5, COLD_ITERATIONS = 30 };

static bool is_base(int landmark) {
    return landmark % 4 == 1;
}

static bool is_tip(int landmark) {
    return landmark > 0 && landmark % 4 == 0;
}

double landmark_bone_length(const glaise_vec3 points[LANDMARKS], int landmark) {
    int before = landmark == 0 || is_base(landmark) ? 0 : landmark - 1;
    return glaise_vec3_distance(points[landmark], points[before]);
}

static glaise_vec3 own_base(const skeleton *s, int landmark) {
    return s->joints[glaise_finger_joint((glaise_finger)(landmark / 4))].offset.position;
}

static double own_length(const skeleton *s, int landmark) {
    if (is_base(landmark)) {
        return glaise_vec3_norm(own_base(s, landmark));
    }
    glaise_ik_target at = skeleton_landmark(s, landmark);
    return glaise_vec3_norm(is_tip(landmark) ? at.point : s->joints[at.joint].offset.position);
}

double landmarks_size(const skeleton *s, const double lengths[LANDMARKS]) {
    double real = 0, own = 0;
    for (int i = 1; i < LANDMARKS; i++) {
        real += lengths[i];
        own += own_length(s, i);
    }
    return s->size * real / own;
}

static bool is_near(double real, double expected) {
    return real * MOST_DISTORTION > expected && real < expected * MOST_DISTORTION;
}

static double area_between(glaise_vec3 a, glaise_vec3 b) {
    return glaise_vec3_norm(glaise_vec3_cross(a, b));
}

double landmarks_measure(const skeleton *s, const glaise_vec3 points[LANDMARKS]) {
    double lengths[LANDMARKS];
    for (int i = 0; i < LANDMARKS; i++) {
        lengths[i] = landmark_bone_length(points, i);
    }
    double size = landmarks_size(s, lengths);
    double ratio = size / s->size;
    double palm = area_between(glaise_vec3_sub(points[INDEX_KNUCKLE], points[0]),
                               glaise_vec3_sub(points[LITTLE_KNUCKLE], points[0]));
    bool is_hand = is_near(palm / (ratio * ratio),
                           area_between(own_base(s, INDEX_KNUCKLE), own_base(s, LITTLE_KNUCKLE)));
    for (int base = 1; base < LANDMARKS; base += 4) {
        double real = 0, own = 0;
        for (int i = base + 1; i < base + 4; i++) {
            real += lengths[i];
            own += own_length(s, i);
        }
        is_hand = is_hand && is_near(real, own * ratio);
    }
    return is_hand ? size : 0;
}

typedef struct palm_axes {
    glaise_vec3 middle, along, normal;
} palm_axes;

static palm_axes axes_of(glaise_vec3 wrist, const glaise_vec3 knuckles[4]) {
    glaise_vec3 inner = glaise_vec3_lerp(knuckles[0], knuckles[1], 0.5);
    glaise_vec3 outer = glaise_vec3_lerp(knuckles[2], knuckles[3], 0.5);
    glaise_vec3 middle = glaise_vec3_lerp(inner, outer, 0.5);
    glaise_vec3 along = glaise_vec3_normalize(glaise_vec3_sub(middle, wrist));
    glaise_vec3 normal = glaise_vec3_cross(along, glaise_vec3_sub(knuckles[3], knuckles[0]));
    return (palm_axes){middle, along, glaise_vec3_normalize(normal)};
}

glaise_pose landmarks_palm(const skeleton *s, const glaise_vec3 points[LANDMARKS], double size) {
    glaise_vec3 own_knuckles[4], real_knuckles[4];
    for (int i = 0; i < 4; i++) {
        own_knuckles[i] = glaise_vec3_scale(own_base(s, INDEX_KNUCKLE + 4 * i), size / s->size);
        real_knuckles[i] = points[INDEX_KNUCKLE + 4 * i];
    }
    palm_axes own = axes_of((glaise_vec3){0, 0, 0}, own_knuckles);
    palm_axes real = axes_of(points[0], real_knuckles);
    glaise_quat turn =
        glaise_quat_multiply(glaise_quat_look_along(real.along, real.normal),
                             glaise_quat_inverse(glaise_quat_look_along(own.along, own.normal)));
    return (glaise_pose){glaise_vec3_sub(real.middle, glaise_quat_rotate(turn, own.middle)), turn};
}

// A hand of another size is scaled about its fingertips, which keeps its angles and its pinch.
static void scale_goals(const glaise_vec3 points[LANDMARKS], double factor,
                        glaise_vec3 goals[LANDMARKS]) {
    glaise_vec3 centre = {0, 0, 0};
    for (int tip = 4; tip < LANDMARKS; tip += 4) {
        centre = glaise_vec3_add(centre, glaise_vec3_scale(points[tip], 1.0 / FINGERS));
    }
    double tip_factor = factor / fmin(fmax(factor, 1 / TIP_REACH), TIP_REACH);
    for (int i = 0; i < LANDMARKS; i++) {
        goals[i] = glaise_vec3_lerp(centre, points[i], is_tip(i) ? tip_factor : factor);
    }
}

static glaise_status reach(const skeleton *s, glaise_ik_def def, landmark_fit *fit,
                           glaise_error *error) {
    return glaise_joints_reach(skeleton_tree(s), &def, &fit->wrist, fit->angles, &fit->miss, error);
}

// The fingers come first, so that a fist does not drag the palm round.
static glaise_status fit_afresh(const skeleton *s, glaise_ik_def def, landmark_fit *fit,
                                glaise_error *error) {
    fit->wrist = fit->palm;
    memcpy(fit->angles, s->rest, sizeof fit->angles);
    def.iterations = COLD_ITERATIONS;
    def.moves_root = false;
    TRY(reach(s, def, fit, error));
    def.moves_root = true;
    return reach(s, def, fit, error);
}

glaise_status landmarks_fit(const skeleton *s, const glaise_vec3 points[LANDMARKS], double size,
                            landmark_fit *fit, glaise_error *error) {
    glaise_vec3 goals[LANDMARKS];
    scale_goals(points, s->size / size, goals);
    glaise_ik_target targets[LANDMARKS];
    for (int i = 0; i < LANDMARKS; i++) {
        targets[i] = skeleton_landmark(s, i);
        targets[i].goal = goals[i];
        targets[i].weight =
            !i ? WRIST_WEIGHT : (i < 5 ? THUMB_WEIGHTS : FINGER_WEIGHTS)[(i - 1) % 4];
    }
    glaise_ik_def def = glaise_ik_defaults();
    def.targets = targets;
    def.target_count = LANDMARKS;
    def.moves_root = true;
    def.iterations = WARM_ITERATIONS;
    def.tolerance = TOLERANCE * s->scale;
    def.preferred = s->rest;
    def.preference = REST_PREFERENCE * s->scale;

    landmark_fit next = *fit;
    next.warm = true;
    next.palm = landmarks_palm(s, goals, s->size);
    if (fit->warm) {
        glaise_pose moved = glaise_pose_multiply(next.palm, glaise_pose_inverse(fit->palm));
        next.wrist = glaise_pose_multiply(moved, fit->wrist);
        next.wrist.rotation = glaise_quat_normalize(next.wrist.rotation);
        TRY(reach(s, def, &next, error));
    }
    // A fit that is suddenly worse has had too far to go.
    if (!fit->warm || next.miss > 1.3 * fit->miss + 0.5 * s->scale) {
        landmark_fit fresh = next;
        TRY(fit_afresh(s, def, &fresh, error));
        next = !fit->warm || fresh.miss < next.miss ? fresh : next;
    }
    *fit = next;
    return GLAISE_OK;
}
