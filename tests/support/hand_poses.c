#include "support/hand_poses.h"

glaise_hand_pose random_hand_pose(uint64_t *seed, glaise_side side, double size) {
    glaise_joint joints[GLAISE_HAND_JOINTS];
    glaise_joint_tree tree = glaise_hand_joints(side, size, joints);
    glaise_hand_pose pose = glaise_hand_rest(side, size);
    for (int i = 0; i < GLAISE_HAND_JOINTS; i++) {
        pose.angles[i] = random_between(seed, joints[i].low, joints[i].high);
    }
    glaise_joints_limit(tree, pose.angles);
    return pose;
}
