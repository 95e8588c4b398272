// The public calls on one pose of a hand.
#include "base/error.h"
#include "hand/skeleton.h"

#include <string.h>

glaise_hand_pose glaise_hand_rest(glaise_side side, double size) {
    skeleton s;
    skeleton_make(&s, side, size);
    glaise_hand_pose pose = {.side = side, .size = size, .wrist = glaise_pose_identity()};
    memcpy(pose.angles, s.rest, sizeof pose.angles);
    return pose;
}

glaise_status glaise_hand_check(const glaise_hand_pose *pose, glaise_error *error) {
    if (pose->side != GLAISE_RIGHT && pose->side != GLAISE_LEFT) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "a hand is either right or left");
    }
    if (!(pose->size >= GLAISE_MIN_HAND_SIZE && pose->size <= GLAISE_MAX_HAND_SIZE)) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT,
                    "a hand's size, from wrist to fingertip, must be from %g to %g mm, not %g",
                    GLAISE_MIN_HAND_SIZE, GLAISE_MAX_HAND_SIZE, pose->size);
    }
    glaise_quat q = pose->wrist.rotation;
    bool finite = glaise_vec3_is_finite(pose->wrist.position) &&
                  fabs(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1) < 1e-6;
    for (int i = 0; i < JOINTS; i++) {
        finite = finite && isfinite(pose->angles[i]);
    }
    return finite ? GLAISE_OK
                  : FAIL(error, GLAISE_ERROR_ARGUMENT,
                         "a hand's position and angles must be finite, and its rotation a unit "
                         "quaternion");
}

glaise_joint_tree glaise_hand_joints(glaise_side side, double size,
                                     glaise_joint joints[GLAISE_HAND_JOINTS]) {
    skeleton s;
    skeleton_make(&s, side, size);
    memcpy(joints, s.joints, sizeof s.joints);
    return (glaise_joint_tree){joints, JOINTS};
}

void glaise_hand_curl(glaise_hand_pose *pose, const double pressures[GLAISE_FINGERS]) {
    skeleton s;
    skeleton_make(&s, pose->side, pose->size);
    skeleton_curl(&s, pressures, pose->angles);
}

typedef struct posed {
    skeleton skeleton;
    placed_hand placed;
} posed;

static void pose_hand(posed *hand, const glaise_hand_pose *pose) {
    skeleton_make(&hand->skeleton, pose->side, pose->size);
    skeleton_place(&hand->skeleton, pose, &hand->placed);
}

void glaise_hand_yield(glaise_hand_pose *pose, glaise_finger finger, glaise_vec3 force,
                       double pressure) {
    posed hand;
    pose_hand(&hand, pose);
    glaise_joint_tree tree = skeleton_tree(&hand.skeleton);
    const bone *tip = &hand.placed.bones[tip_bone((int)finger)];
    glaise_vec3 columns[JOINTS];
    glaise_joints_jacobian(tree, hand.placed.frames, tip->joint, tip->ends[1], columns);
    for (int i = 0; i < JOINTS; i++) {
        pose->angles[i] += skeleton_compliance(&hand.skeleton, i, fmin(fmax(pressure, 0), 1)) *
                           glaise_vec3_dot(columns[i], force);
    }
    glaise_joints_limit(tree, pose->angles);
}

void glaise_hand_landmarks(const glaise_hand_pose *pose,
                           glaise_vec3 landmarks[GLAISE_HAND_LANDMARKS]) {
    posed hand;
    pose_hand(&hand, pose);
    for (int i = 0; i < GLAISE_HAND_LANDMARKS; i++) {
        glaise_ik_target at = skeleton_landmark(&hand.skeleton, i);
        landmarks[i] = glaise_pose_apply(i ? hand.placed.frames[at.joint] : pose->wrist, at.point);
    }
}

void glaise_hand_bones(const glaise_hand_pose *pose, glaise_shape bones[GLAISE_HAND_BONES]) {
    posed hand;
    pose_hand(&hand, pose);
    for (int i = 0; i < BONES; i++) {
        const bone *b = &hand.placed.bones[i];
        bones[i] = glaise_capsule(b->ends[0], b->ends[1], b->radius);
    }
}

glaise_shape glaise_hand_fingertip(const glaise_hand_pose *pose, glaise_finger finger) {
    posed hand;
    pose_hand(&hand, pose);
    const bone *tip = &hand.placed.bones[tip_bone((int)finger)];
    return glaise_sphere(tip->ends[1], tip->radius);
}
