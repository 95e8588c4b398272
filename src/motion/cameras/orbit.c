#include "motion/cameras/aim.h"

static double within_reach(const glaise_orbit *orbit, double distance) {
    return fmin(fmax(distance, orbit->nearest), orbit->farthest);
}

static glaise_pose at_target(const glaise_orbit *orbit) {
    return (glaise_pose){orbit->target, aim_level(orbit->azimuth, -orbit->elevation)};
}

glaise_pose glaise_orbit_pose(const glaise_orbit *orbit) {
    glaise_pose pose = at_target(orbit);
    pose.position = glaise_pose_apply(pose, glaise_vec3_make(0, 0, orbit->distance));
    return pose;
}

void glaise_orbit_turn(glaise_orbit *orbit, double azimuth, double elevation) {
    if (isfinite(azimuth) && isfinite(elevation)) {
        orbit->azimuth = remainder(orbit->azimuth + azimuth, 2 * GLAISE_PI);
        orbit->elevation = within_poles(orbit->elevation + elevation);
    }
}

void glaise_orbit_slide(glaise_orbit *orbit, double right, double up) {
    if (isfinite(right) && isfinite(up)) {
        orbit->target = glaise_pose_apply(at_target(orbit), glaise_vec3_make(right, up, 0));
    }
}

void glaise_orbit_zoom(glaise_orbit *orbit, double factor, glaise_vec3 point) {
    if (factor > 0 && isfinite(factor) && orbit->distance > 0 && glaise_vec3_is_finite(point)) {
        double distance = within_reach(orbit, orbit->distance / factor);
        orbit->target = glaise_vec3_lerp(point, orbit->target, distance / orbit->distance);
        orbit->distance = distance;
    }
}

void glaise_orbit_frame(glaise_orbit *orbit, const glaise_camera *lens, glaise_bounds box,
                        double fill) {
    glaise_vec3 half = glaise_vec3_scale(glaise_vec3_sub(box.max, box.min), 0.5);
    if (!glaise_vec3_is_finite(half) || !(fmax(half.x, fmax(half.y, half.z)) > 0) || !(fill > 0)) {
        return;
    }
    glaise_quat to_camera = glaise_quat_inverse(at_target(orbit).rotation);
    double upward = fill * tan(lens->field_of_view / 2);
    double sideways = upward * fmax(lens->width, 1) / fmax(lens->height, 1);
    double distance = 0;
    for (int i = 0; i < 8; i++) {
        glaise_vec3 corner = {i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y,
                              i & 4 ? half.z : -half.z};
        glaise_vec3 seen = glaise_quat_rotate(to_camera, corner);
        distance = fmax(distance, seen.z + fmax(fabs(seen.x) / sideways, fabs(seen.y) / upward));
    }
    orbit->target = glaise_vec3_add(box.min, half);
    orbit->distance = within_reach(orbit, distance);
}
