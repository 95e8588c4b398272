// Made-up samples, and takes of them.
#pragma once

#include "support/check.h"

static inline glaise_hand_input sample_at(double time, glaise_vec3 wrist) {
    glaise_hand_input sample = glaise_hand_input_defaults();
    sample.time = time;
    sample.wrist.position = wrist;
    return sample;
}

static inline glaise_hand_input sample_lost(double time) {
    glaise_hand_input sample = sample_at(time, VEC(0, 0, 0));
    sample.form = GLAISE_FORM_LOST;
    return sample;
}

static inline glaise_hand_input sample_of_pose(double time, const glaise_hand_pose *pose) {
    glaise_hand_input sample = sample_at(time, VEC(0, 0, 0));
    sample.side = pose->side;
    sample.form = GLAISE_FORM_LANDMARKS;
    glaise_hand_landmarks(pose, sample.landmarks);
    return sample;
}

static inline glaise_take *take_of(const glaise_hand_input *samples, size_t count) {
    glaise_take *take;
    CHECK_OK(glaise_take_create(&take, &test_error));
    for (size_t i = 0; i < count; i++) {
        CHECK_OK(glaise_take_append(take, &samples[i], &test_error));
    }
    return take;
}
