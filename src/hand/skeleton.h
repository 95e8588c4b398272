// The hand's joints, bones and springs, for one side and size.
#pragma once

#include <glaise/hand.h>

enum {
    FINGERS = GLAISE_FINGERS,
    JOINTS = GLAISE_HAND_JOINTS,
    BONES = GLAISE_HAND_BONES,
    PHALANGES = 3,
    FINGER_BONES = FINGERS * PHALANGES,
    PALM_BONES = 7,
    PALM = FINGERS, ///< counts as a sixth part of the hand
    PARTS,
};

/// A capsule.
typedef struct bone {
    int joint; ///< that carries it; GLAISE_NO_JOINT for the wrist
    glaise_vec3 ends[2];
    double radius;
} bone;

typedef struct skeleton {
    glaise_side side;
    double size;
    double scale; ///< 1 at the usual size
    glaise_joint joints[JOINTS];
    bone bones[BONES]; ///< in their joints' frames
    double rest[JOINTS];
    double curl[JOINTS];                    ///< what full pressure adds to the angle
    double passive[JOINTS], active[JOINTS]; ///< compliances, in radians for each newton millimetre
} skeleton;

void skeleton_make(skeleton *s, glaise_side side, double size);

static inline glaise_joint_tree skeleton_tree(const skeleton *s) {
    return (glaise_joint_tree){s->joints, JOINTS};
}

static inline int part_of_bone(int index) {
    return index < FINGER_BONES ? index / PHALANGES : PALM;
}

static inline int finger_of_joint(int joint) {
    return joint < 5 ? GLAISE_THUMB : (joint - 1) / 4;
}

static inline int tip_bone(int finger) {
    return PHALANGES * finger + PHALANGES - 1;
}

/// The skeleton in a pose.
typedef struct placed_hand {
    glaise_pose frames[JOINTS];
    bone bones[BONES];
} placed_hand;

void skeleton_place(const skeleton *s, const glaise_hand_pose *pose, placed_hand *placed);

static inline glaise_vec3 fingertip_of(const placed_hand *placed, int finger) {
    return placed->bones[tip_bone(finger)].ends[1];
}

/// The joint that carries a landmark, and its place in that joint's frame. It has no goal yet.
glaise_ik_target skeleton_landmark(const skeleton *s, int landmark);

void skeleton_curl(const skeleton *s, const double pressures[FINGERS], double angles[JOINTS]);

static inline double skeleton_compliance(const skeleton *s, int joint, double pressure) {
    return s->passive[joint] + pressure * (s->active[joint] - s->passive[joint]);
}
