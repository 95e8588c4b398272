#include <glaise/math.h>

glaise_pose glaise_pose_multiply(glaise_pose outer, glaise_pose inner) {
    return (glaise_pose){glaise_pose_apply(outer, inner.position),
                         glaise_quat_multiply(outer.rotation, inner.rotation)};
}

glaise_pose glaise_pose_inverse(glaise_pose pose) {
    glaise_quat back = glaise_quat_inverse(pose.rotation);
    return (glaise_pose){glaise_vec3_scale(glaise_quat_rotate(back, pose.position), -1), back};
}

glaise_pose glaise_pose_lerp(glaise_pose a, glaise_pose b, double t) {
    return (glaise_pose){glaise_vec3_lerp(a.position, b.position, t),
                         glaise_quat_slerp(a.rotation, b.rotation, t)};
}
