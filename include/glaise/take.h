/// Takes, which are recordings of one hand or two, and replaying them on clay. files.h loads and
/// saves them.
#ifndef GLAISE_TAKE_H
#define GLAISE_TAKE_H

#include <glaise/hands.h>

#define GLAISE_MAX_TAKE_SECONDS 3600
#define GLAISE_MAX_TAKE_SAMPLES 4000000

typedef struct glaise_take glaise_take;

GLAISE_API glaise_status glaise_take_create(glaise_take **take, glaise_error *error);

GLAISE_API void glaise_take_destroy(glaise_take *take);

/// Each hand's time must not run backwards. Numbers are kept to six decimals, so that a take is the
/// same once saved and loaded. A sample with any that is not finite, or is past 1e9, is kept as
/// lost.
GLAISE_API glaise_status glaise_take_append(glaise_take *take, const glaise_hand_input *sample,
                                            glaise_error *error);

GLAISE_API size_t glaise_take_count(const glaise_take *take);

/// In the order that they were appended. False past the last.
GLAISE_API bool glaise_take_get(const glaise_take *take, size_t index, glaise_hand_input *sample);

/// Seconds from the earliest sample to the latest.
GLAISE_API double glaise_take_duration(const glaise_take *take);

GLAISE_API bool glaise_take_has_hand(const glaise_take *take, glaise_side side);

/// The size of the hand that the landmarks show, from each bone's median length. 0 if none do.
GLAISE_API double glaise_take_hand_size(const glaise_take *take);

/// Called after each tick, with the time on the take's own clock. Return false to cancel.
typedef bool glaise_replay_callback(void *user, double time, const glaise_hands_state *state);

typedef struct glaise_replay_def {
    size_t struct_size;
    const glaise_hands_def *hands; ///< NULL for the defaults
    bool measures_hand; ///< landmarks, if there are any, set the hands' size; true by default
    glaise_replay_callback *callback; ///< may be NULL
    void *user;
} glaise_replay_def;

static inline glaise_replay_def glaise_replay_defaults(void) {
    glaise_replay_def def = {sizeof def, NULL, true, NULL, NULL};
    return def;
}

/// Plays the whole take on the clay, as one undo step, and lets go. Hands glide from sample to
/// sample; buttons, modes, losses and jumps act at their own times. The same take gives the same
/// clay every time. `def` may be NULL, as may `last`, which gets the last tick's state.
GLAISE_API glaise_status glaise_take_replay(const glaise_take *take, glaise_clay *clay,
                                            const glaise_replay_def *def,
                                            const glaise_monitor *monitor, glaise_hands_state *last,
                                            glaise_error *error);

/// A replay that goes on a little at a time, to be watched. Each stroke is an undo step.
typedef struct glaise_player glaise_player;

/// The take and the clay must outlive the player, and the take must not change.
GLAISE_API glaise_status glaise_player_create(const glaise_take *take, glaise_clay *clay,
                                              const glaise_replay_def *def, glaise_player **player,
                                              glaise_error *error);

/// Cancels a stroke that is under way.
GLAISE_API void glaise_player_destroy(glaise_player *player);

/// Plays on for so many seconds, which may be infinite, and lets go at the take's end. The clay
/// comes out the same however the time is divided. After a failure, destroy the player.
GLAISE_API glaise_status glaise_player_advance(glaise_player *player, double seconds,
                                               const glaise_monitor *monitor, glaise_error *error);

/// Seconds played so far.
GLAISE_API double glaise_player_time(const glaise_player *player);

GLAISE_API bool glaise_player_is_done(const glaise_player *player);

/// For glaise_hands_show, and for glaise_hands_let_go to stop early and keep the work.
GLAISE_API glaise_hands *glaise_player_hands(const glaise_player *player);

#endif
