// Turning a camera where it stands, and flying it.
#include "motion/cameras/aim.h"

// The sine of an angle that is only rounding error.
static const double PARALLEL = 1e-12;

static glaise_vec3 own_axis(glaise_quat rotation, glaise_axis axis) {
    return glaise_quat_rotate(rotation, glaise_axis_direction(axis));
}

glaise_pose glaise_look_at(glaise_vec3 eye, glaise_vec3 target, glaise_vec3 up) {
    glaise_vec3 back = glaise_vec3_sub(eye, target);
    if (!glaise_vec3_is_finite(back)) {
        return (glaise_pose){eye, glaise_quat_identity()};
    }
    double level = hypot(back.x, back.z);
    double pan = level > PARALLEL * fabs(back.y) ? atan2(back.x, back.z) : 0;
    glaise_quat rotation = aim_level(pan, -atan2(back.y, level));
    glaise_vec3 seen = glaise_quat_rotate(glaise_quat_inverse(rotation), up);
    if (hypot(seen.x, seen.y) > PARALLEL * glaise_vec3_norm(up)) {
        rotation =
            glaise_quat_multiply(rotation, turn_about(GLAISE_AXIS_Z, atan2(-seen.x, seen.y)));
    }
    return (glaise_pose){eye, rotation};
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
