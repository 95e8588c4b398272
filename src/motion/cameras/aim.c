// Turning a camera where it stands, and flying it.
#include "motion/cameras/aim.h"

#include <glaise/rotation.h>

static glaise_vec3 own_axis(glaise_quat rotation, glaise_axis axis) {
    return glaise_quat_rotate(rotation, glaise_axis_direction(axis));
}

glaise_pose glaise_look_at(glaise_vec3 eye, glaise_vec3 target, glaise_vec3 up) {
    return (glaise_pose){eye, glaise_quat_look_along(glaise_vec3_sub(target, eye), up)};
}

glaise_orbit glaise_orbit_from_pose(glaise_pose pose, double distance) {
    glaise_vec3 back = own_axis(pose.rotation, GLAISE_AXIS_Z);
    glaise_vec3 right = own_axis(pose.rotation, GLAISE_AXIS_X);
    double level = hypot(back.x, back.z);
    // Looking straight up or down, only its right side tells which way it faces.
    double azimuth = level > 1e-6 ? atan2(back.x, back.z) : atan2(-right.z, right.x);
    return glaise_orbit_make(glaise_vec3_sub(pose.position, glaise_vec3_scale(back, distance)),
                             distance, azimuth, atan2(back.y, level));
}

void glaise_camera_pan_tilt(glaise_camera *camera, double pan, double tilt) {
    if (isfinite(pan) && isfinite(tilt)) {
        glaise_orbit view = glaise_orbit_from_pose(camera->pose, 1);
        camera->pose.rotation = aim_level(view.azimuth + pan, within_poles(tilt - view.elevation));
    }
}

void glaise_camera_fly(glaise_camera *camera, double roll, double pitch, double yaw,
                       double forward) {
    if (!isfinite(roll + pitch + yaw + forward)) {
        return;
    }
    glaise_pose *pose = &camera->pose;
    glaise_quat turn =
        glaise_quat_multiply(aim_level(yaw, pitch), turn_about(GLAISE_AXIS_Z, -roll));
    pose->rotation = glaise_quat_normalize(glaise_quat_multiply(pose->rotation, turn));
    pose->position = glaise_pose_apply(*pose, glaise_vec3_make(0, 0, -forward));
}
