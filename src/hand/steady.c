#include "hand/steady.h"

#include <glaise/rotation.h>

#include <string.h>

static const double STILL_CUTOFF = 1, SPEED_CUTOFF = 3; // hertz

// Hertz for each millimetre a second. Steady motion lags by under 1 / (2 pi) of its inverse.
static const double CUTOFF_PER_SPEED = 0.12;

// Millimetres from the wrist, and from a typical joint, to the fingertips.
static const double WRIST_LEVER = 120, JOINT_LEVER = 50;

static double share_of(double cutoff, double seconds) {
    return 1 - exp(-2 * GLAISE_PI * cutoff * seconds);
}

static double share_at(double speed, double seconds) {
    return share_of(STILL_CUTOFF + CUTOFF_PER_SPEED * speed, seconds);
}

void steady_start(steady *s, glaise_pose wrist, const double angles[JOINTS]) {
    *s = (steady){.wrist = wrist, .raw_wrist = wrist};
    memcpy(s->angles, angles, sizeof s->angles);
    memcpy(s->raw_angles, angles, sizeof s->raw_angles);
}

void steady_follow(steady *s, glaise_pose wrist, const double angles[JOINTS], double seconds) {
    double fresh = share_of(SPEED_CUTOFF, seconds);
    glaise_vec3 shift = glaise_vec3_sub(wrist.position, s->raw_wrist.position);
    glaise_vec3 spin = glaise_quat_angular_velocity(s->raw_wrist.rotation, wrist.rotation, seconds);
    s->velocity = glaise_vec3_lerp(s->velocity, glaise_vec3_scale(shift, 1 / seconds), fresh);
    s->spin = glaise_vec3_lerp(s->spin, spin, fresh);
    s->raw_wrist = wrist;
    double speed = fmax(glaise_vec3_norm(s->velocity), WRIST_LEVER * glaise_vec3_norm(s->spin));
    s->wrist = glaise_pose_lerp(s->wrist, wrist, share_at(speed, seconds));
    s->wrist.rotation = glaise_quat_normalize(s->wrist.rotation);

    // A finger's joints share one cutoff, so that its tip stays on its path.
    double fastest[FINGERS] = {0};
    for (int i = 0; i < JOINTS; i++) {
        s->rates[i] += fresh * ((angles[i] - s->raw_angles[i]) / seconds - s->rates[i]);
        s->raw_angles[i] = angles[i];
        fastest[finger_of_joint(i)] = fmax(fastest[finger_of_joint(i)], fabs(s->rates[i]));
    }
    for (int i = 0; i < JOINTS; i++) {
        double share = share_at(fmax(speed, JOINT_LEVER * fastest[finger_of_joint(i)]), seconds);
        s->angles[i] += share * (angles[i] - s->angles[i]);
    }
}
