#include <glaise/joints.h>

#include "base/error.h"

#include <string.h>

static const char *fault_of(const glaise_joint *joints, int index) {
    const glaise_joint *j = &joints[index];
    glaise_quat q = j->offset.rotation;
    if (j->parent < GLAISE_NO_JOINT || j->parent >= index) {
        return "its parent must be an earlier joint, or none";
    }
    if (j->leader < GLAISE_NO_JOINT || j->leader >= index ||
        (j->leader >= 0 && (joints[j->leader].leader >= 0 || !isfinite(j->ratio)))) {
        return "its leader must be an earlier joint that follows no other, at a finite ratio";
    }
    if (!glaise_vec3_is_finite(j->offset.position) ||
        !(fabs(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1) < 1e-6)) {
        return "its offset must be finite, with a unit quaternion";
    }
    if (!(fabs(glaise_vec3_norm(j->axis) - 1) < 1e-6)) {
        return "its axis must have unit length";
    }
    return j->low <= j->high && j->low < INFINITY && j->high > -INFINITY
               ? NULL
               : "its limits leave it no angle";
}

glaise_status glaise_joints_check(glaise_joint_tree tree, glaise_error *error) {
    if (tree.count > GLAISE_MAX_JOINTS) {
        return FAIL(error, GLAISE_ERROR_LIMIT, "a tree may have %d joints, and this has %zu",
                    GLAISE_MAX_JOINTS, tree.count);
    }
    for (int i = 0; i < (int)tree.count; i++) {
        const char *fault = fault_of(tree.joints, i);
        if (fault) {
            return FAIL(error, GLAISE_ERROR_ARGUMENT, "joint %d: %s", i, fault);
        }
    }
    return GLAISE_OK;
}

void glaise_joints_limit(glaise_joint_tree tree, double *angles) {
    for (size_t i = 0; i < tree.count; i++) {
        const glaise_joint *j = &tree.joints[i];
        double angle = j->leader >= 0 ? j->ratio * angles[j->leader] : angles[i];
        angles[i] = fmin(fmax(angle, j->low), j->high);
    }
}

void glaise_joints_place(glaise_joint_tree tree, glaise_pose root, const double *angles,
                         glaise_pose *frames) {
    for (size_t i = 0; i < tree.count; i++) {
        const glaise_joint *j = &tree.joints[i];
        double sine = sin(angles[i] / 2);
        glaise_quat turn = {j->axis.x * sine, j->axis.y * sine, j->axis.z * sine,
                            cos(angles[i] / 2)};
        glaise_pose own = {j->offset.position, glaise_quat_multiply(j->offset.rotation, turn)};
        frames[i] = glaise_pose_multiply(j->parent >= 0 ? frames[j->parent] : root, own);
    }
}

void glaise_joints_jacobian(glaise_joint_tree tree, const glaise_pose *frames, int joint,
                            glaise_vec3 point, glaise_vec3 *columns) {
    memset(columns, 0, tree.count * sizeof *columns);
    for (int i = joint; i >= 0; i = tree.joints[i].parent) {
        const glaise_joint *j = &tree.joints[i];
        glaise_vec3 speed = glaise_vec3_cross(glaise_quat_rotate(frames[i].rotation, j->axis),
                                              glaise_vec3_sub(point, frames[i].position));
        glaise_vec3 *column = &columns[j->leader >= 0 ? j->leader : i];
        *column = glaise_vec3_add(*column, glaise_vec3_scale(speed, j->leader >= 0 ? j->ratio : 1));
    }
}
