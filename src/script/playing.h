// Replaying a take. Scripts and commands share these rules.
#pragma once

#include <glaise/files.h>

typedef struct play_options {
    glaise_hands_def hands;
    bool size_given;
} play_options;

/// It points into the options.
glaise_replay_def play_def(const play_options *options);

/// Loads a take, and refuses one that never shows a hand.
glaise_status play_load(glaise_context *context, const char *path, const glaise_monitor *monitor,
                        glaise_take **take, glaise_error *error);

/// A hand's pose in the frame of the clay, which may have been carried.
glaise_hand_pose play_pose_on_clay(const glaise_hands_state *state, glaise_side side);

/// Refuses a log that could not be written, or that would replace the take, which may be NULL.
glaise_status play_check_log(const char *log, const char *take, glaise_error *error);
