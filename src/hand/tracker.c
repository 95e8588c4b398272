#include "hand/tracker.h"

#include "base/error.h"

// A hand at work stays under 1.5 m/s. Smaller steps than these are jitter, however fast.
static const double JUMP_SPEED = 2000, JUMP_DISTANCE = 25;
static const double FLIP_SPEED = 25, FLIP_ANGLE = GLAISE_PI / 3;

// Within a glance, a real hand neither leaves its course by this much nor turns over.
static const double GLANCE = 0.1, MOST_SWERVE = 40, MOST_TURN = 0.75 * GLAISE_PI;

// Millimetres for each second squared: how far a flick of the wrist strays between slow samples.
static const double FLICK = 1e4;

// A real hand's size is the mean of about this many samples.
enum { SIZE_SAMPLES = 200 };

void tracker_start(tracker *t, glaise_side side, double size) {
    *t = (tracker){.last.wrist = glaise_pose_identity()};
    skeleton_make(&t->skeleton, side, size);
    memcpy(t->last.angles, t->skeleton.rest, sizeof t->last.angles);
}

static bool is_in_reach(glaise_vec3 point) {
    return glaise_vec3_norm(point) <= HAND_FARTHEST;
}

bool tracker_can_use(const skeleton *s, const glaise_hand_input *input) {
    bool usable = input->form != GLAISE_FORM_LOST && isfinite(input->time);
    if (input->form == GLAISE_FORM_LANDMARKS) {
        for (int i = 0; i < LANDMARKS; i++) {
            usable = usable && is_in_reach(input->landmarks[i]);
        }
        double size = usable ? landmarks_measure(s, input->landmarks) : 0;
        return size > 0.9 * GLAISE_MIN_HAND_SIZE && size < 1.1 * GLAISE_MAX_HAND_SIZE;
    }
    for (int i = 0; i < FINGERS; i++) {
        usable = usable && isfinite(input->pressures[i]);
    }
    glaise_quat q = input->wrist.rotation;
    double squared = q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
    return usable && is_in_reach(input->wrist.position) && isfinite(squared) && squared > 1e-12;
}

void reference_press(hand_reference *r, const skeleton *s, glaise_pose wrist,
                     const double pressures[FINGERS]) {
    r->from_landmarks = false;
    r->wrist = (glaise_pose){wrist.position, glaise_quat_normalize(wrist.rotation)};
    for (int i = 0; i < FINGERS; i++) {
        r->pressures[i] = fmin(fmax(pressures[i], 0), 1);
    }
    memcpy(r->angles, s->rest, sizeof r->angles);
    skeleton_curl(s, r->pressures, r->angles);
}

static bool has_jumped(const tracker *t, glaise_pose wrist, double seconds) {
    double distance = glaise_vec3_distance(wrist.position, t->seen.position);
    double angle = glaise_quat_angle(wrist.rotation, t->seen.rotation);
    if (distance > fmax(JUMP_DISTANCE, JUMP_SPEED * seconds) ||
        angle > fmax(FLIP_ANGLE, FLIP_SPEED * seconds)) {
        return true;
    }
    glaise_vec3 expected =
        glaise_vec3_add(t->seen.position, glaise_vec3_scale(t->velocity, seconds));
    bool swerves =
        t->run > 1 && distance > MOST_SWERVE &&
        glaise_vec3_distance(wrist.position, expected) > MOST_SWERVE + FLICK * seconds * seconds;
    // The margin keeps rows that are a glance apart on one side, however their times round.
    return seconds < 0.99 * GLANCE && (swerves || angle > MOST_TURN);
}

static glaise_status follow_landmarks(tracker *t, const glaise_vec3 points[LANDMARKS],
                                      double seconds, glaise_error *error) {
    double size = landmarks_measure(&t->skeleton, points);
    t->real_size += (size - t->real_size) / fmin((double)t->run + 1, SIZE_SAMPLES);
    t->fit.warm = t->run > 0 && seconds < GLANCE; // an older pose is no guide
    TRY(landmarks_fit(&t->skeleton, points, t->real_size, &t->fit, error));
    if (t->run == 0) {
        steady_start(&t->filter, t->fit.wrist, t->fit.angles);
    } else {
        steady_follow(&t->filter, t->fit.wrist, t->fit.angles, seconds);
    }
    hand_reference *r = &t->last;
    r->from_landmarks = true;
    r->wrist = t->filter.wrist;
    memcpy(r->angles, t->filter.angles, sizeof r->angles);
    memset(r->pressures, 0, sizeof r->pressures);
    return GLAISE_OK;
}

static glaise_status follow_hand(tracker *t, const glaise_hand_input *input, glaise_error *error) {
    bool from_landmarks = input->form == GLAISE_FORM_LANDMARKS;
    glaise_pose wrist =
        from_landmarks
            ? landmarks_palm(&t->skeleton, input->landmarks,
                             landmarks_measure(&t->skeleton, input->landmarks))
            : (glaise_pose){input->wrist.position, glaise_quat_normalize(input->wrist.rotation)};
    double seconds = fmin(fmax(input->time - t->time, GLAISE_TICK), 1e6);
    if (!t->last.tracked || from_landmarks != t->last.from_landmarks ||
        has_jumped(t, wrist, seconds)) {
        t->run = 0;
    }
    if (from_landmarks) {
        TRY(follow_landmarks(t, input->landmarks, seconds, error));
    } else {
        reference_press(&t->last, &t->skeleton, input->wrist, input->pressures);
    }
    t->last.jumps += t->run == 0;
    t->velocity = glaise_vec3_scale(glaise_vec3_sub(wrist.position, t->seen.position), 1 / seconds);
    t->seen = wrist;
    t->run++;
    return GLAISE_OK;
}

glaise_status tracker_follow(tracker *t, const glaise_hand_input *input, glaise_error *error) {
    bool usable = tracker_can_use(&t->skeleton, input);
    if (usable) {
        TRY(follow_hand(t, input, error));
    }
    t->last.tracked = usable;
    t->last.buttons = input->buttons;
    t->last.mode = input->mode;
    t->time = isfinite(input->time) ? input->time : t->time;
    return GLAISE_OK;
}
