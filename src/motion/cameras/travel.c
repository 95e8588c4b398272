// Cameras that travel: on a path, and behind a subject.
#include <glaise/cameras.h>

// Of the lag. Over a step this short the subject's speed would be mostly rounding error.
static const double LEAST_STEP = 1e-9;

// Beyond its end an open path runs on straight, so that the view does not swing on arrival.
static glaise_vec3 point_ahead(const glaise_curve *curve, double distance) {
    double beyond = glaise_curve_is_closed(curve) ? 0 : distance - glaise_curve_length(curve);
    return glaise_vec3_add(glaise_curve_along(curve, distance),
                           glaise_vec3_scale(glaise_curve_direction(curve, 1), fmax(beyond, 0)));
}

glaise_pose glaise_camera_path_pose(const glaise_camera_path *path, double time) {
    double share = glaise_timing_share(path->timing, time);
    double distance = share * glaise_curve_length(path->eye);
    double u = glaise_curve_parameter(path->eye, distance);
    glaise_vec3 eye = glaise_curve_point(path->eye, u), target;
    if (path->target) {
        target = glaise_curve_along(path->target, share * glaise_curve_length(path->target));
    } else if (path->ahead > 0) {
        target = point_ahead(path->eye, distance + path->ahead);
    } else {
        target = glaise_vec3_add(eye, glaise_curve_direction(path->eye, u));
    }
    return glaise_look_at(eye, target, path->up);
}

// The eye's offset from where it would trail a steady goal dies away as (a + b t) exp(-rate t).
static void spring_towards(glaise_follow *follow, glaise_vec3 goal, double seconds) {
    double rate = 2 / follow->lag, decay = exp(-rate * seconds);
    glaise_vec3 speed = glaise_vec3_scale(glaise_vec3_sub(goal, follow->goal), 1 / seconds);
    glaise_vec3 trail = glaise_vec3_scale(speed, -follow->lag);
    glaise_vec3 a = glaise_vec3_sub(follow->position, glaise_vec3_add(follow->goal, trail));
    glaise_vec3 b =
        glaise_vec3_add(glaise_vec3_sub(follow->velocity, speed), glaise_vec3_scale(a, rate));
    glaise_vec3 off =
        glaise_vec3_add(glaise_vec3_scale(a, decay), glaise_vec3_scale(b, seconds * decay));
    follow->position = glaise_vec3_add(glaise_vec3_add(goal, trail), off);
    follow->velocity = glaise_vec3_add(
        speed, glaise_vec3_sub(glaise_vec3_scale(b, decay), glaise_vec3_scale(off, rate)));
}

glaise_pose glaise_follow_step(glaise_follow *follow, glaise_pose subject, double seconds) {
    const glaise_vec3 up = {0, 1, 0};
    glaise_vec3 goal = glaise_pose_apply(subject, follow->offset);
    if (!glaise_vec3_is_finite(goal)) {
        return (glaise_pose){follow->position, glaise_quat_identity()};
    }
    if (!follow->started || !(follow->lag > LEAST_STEP && isfinite(follow->lag))) {
        follow->position = goal;
        follow->velocity = glaise_vec3_make(0, 0, 0);
        follow->started = true;
    } else if (seconds > LEAST_STEP * follow->lag && isfinite(seconds)) {
        spring_towards(follow, goal, seconds);
    }
    follow->goal = goal;
    return glaise_look_at(follow->position, glaise_pose_apply(subject, follow->aim), up);
}
