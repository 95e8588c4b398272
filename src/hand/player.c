#include "base/def.h"
#include "base/error.h"
#include "hand/pace.h"
#include "hand/take.h"
#include "hand/tracker.h"

enum { MILLIONTHS_PER_TICK = 1000 };

// One hand's way through the take. Its tracker is one sample ahead, at the goal.
typedef struct lane {
    tracker tracker;
    size_t next_sample;
    int64_t goal_tick; // past the end, if there is no goal
    bool has_goal;
    hand_reference passed, sent;
    bool sent_is_current;
} lane;

struct glaise_player {
    const glaise_take *take;
    glaise_replay_def def;
    glaise_hands *hands;
    lane lanes[SIDE_COUNT];
    int64_t ticks, last_tick;
    double asked; // seconds
    bool done;
};

static int64_t tick_of(const glaise_take *take, int64_t time) {
    return (time - take->start + MILLIONTHS_PER_TICK / 2) / MILLIONTHS_PER_TICK;
}

static glaise_status find_goal(glaise_player *player, glaise_side side, glaise_error *error) {
    const glaise_take *take = player->take;
    lane *l = &player->lanes[side];
    l->passed = l->tracker.last;
    l->sent_is_current = false;
    while (l->next_sample < take->samples.count &&
           take->samples.items[l->next_sample].side != side) {
        l->next_sample++;
    }
    glaise_hand_input input;
    l->has_goal = glaise_take_get(take, l->next_sample, &input);
    if (!l->has_goal) {
        l->goal_tick = player->last_tick + 1;
        return GLAISE_OK;
    }
    int64_t time = take->samples.items[l->next_sample++].time;
    l->goal_tick = tick_of(take, time);
    input.time = (double)(time - take->start) / MILLION; // the same bits from any origin
    return tracker_follow(&l->tracker, &input, error);
}

static bool is_unbroken(const hand_reference *from, const hand_reference *to) {
    return from->tracked == to->tracked && from->jumps == to->jumps;
}

// Sends one reference at most, since a second would replace it before the tick saw it.
static glaise_status steer(glaise_player *player, glaise_side side, glaise_error *error) {
    lane *l = &player->lanes[side];
    const hand_reference *goal = &l->tracker.last;
    // A loss or a jump is passed on its own tick, and a glide just after it ends.
    while (l->has_goal && l->goal_tick - !is_unbroken(&l->passed, goal) < player->ticks) {
        TRY(find_goal(player, side, error));
    }
    if (!is_unbroken(&l->sent, &l->passed)) {
        l->sent = l->passed;
        hands_send(player->hands, side, &l->sent, 0);
    } else if (!l->sent_is_current && l->passed.tracked) {
        l->sent = is_unbroken(&l->passed, goal) ? *goal : l->passed;
        l->sent.buttons = l->passed.buttons;
        l->sent.mode = l->passed.mode;
        l->sent_is_current = true;
        hands_send(player->hands, side, &l->sent,
                   (double)(l->goal_tick - player->ticks + 1) * GLAISE_TICK);
    }
    return GLAISE_OK;
}

static glaise_status steer_both(glaise_player *player, glaise_error *error) {
    TRY(steer(player, GLAISE_RIGHT, error));
    return steer(player, GLAISE_LEFT, error);
}

static glaise_status play_tick(glaise_player *player, const glaise_monitor *monitor,
                               glaise_error *error) {
    TRY(steer_both(player, error));
    const glaise_hands_state *state = glaise_hands_tick(player->hands);
    double time = (double)(player->take->start + player->ticks * MILLIONTHS_PER_TICK) / MILLION;
    if (player->def.callback && !player->def.callback(player->def.user, time, state)) {
        return FAIL(error, GLAISE_CANCELLED, "the replay was cancelled");
    }
    if (!pace_work_is_due(++player->ticks)) {
        return GLAISE_OK;
    }
    double done = (double)player->ticks / (double)(player->last_tick + 1);
    TRY(monitor_progress(monitor, "replaying", done, error));
    glaise_monitor warnings = {NULL, monitor ? monitor->warning : NULL,
                               monitor ? monitor->user : NULL};
    return glaise_hands_work(player->hands, &warnings, error);
}

static glaise_status finish(glaise_player *player, const glaise_monitor *monitor,
                            glaise_error *error) {
    unsigned pressed = 0;
    for (const lane *l = player->lanes; l < player->lanes + SIDE_COUNT; l++) {
        pressed |= l->tracker.last.buttons & ~l->sent.buttons;
    }
    if (pressed) { // in the very last sample, so that no tick has seen it yet
        TRY(steer_both(player, error));
        glaise_hands_tick(player->hands);
    }
    TRY(glaise_hands_work(player->hands, monitor, error));
    TRY(glaise_hands_let_go(player->hands, monitor, error));
    player->done = true;
    return GLAISE_OK;
}

static glaise_status start(glaise_player *player, glaise_clay *clay, glaise_error *error) {
    glaise_hands_def hands = glaise_hands_defaults();
    TRY(DEF_READ(&hands, player->def.hands, error));
    double measured = player->def.measures_hand ? glaise_take_hand_size(player->take) : 0;
    hands.size = measured > 0 ? measured : hands.size;
    TRY(glaise_hands_create(clay, &hands, &player->hands, error));
    player->last_tick = tick_of(player->take, player->take->end);
    for (int side = 0; side < SIDE_COUNT; side++) {
        tracker_start(&player->lanes[side].tracker, (glaise_side)side, hands.size);
        TRY(find_goal(player, (glaise_side)side, error));
    }
    return GLAISE_OK;
}

glaise_status glaise_player_create(const glaise_take *take, glaise_clay *clay,
                                   const glaise_replay_def *def, glaise_player **player,
                                   glaise_error *error) {
    *player = NULL;
    glaise_replay_def settings = glaise_replay_defaults();
    TRY(DEF_READ(&settings, def, error));
    TRY(take_check_tracked(take, error));
    glaise_player *made = calloc(1, sizeof *made);
    if (!made) {
        return fail_memory(error);
    }
    made->take = take;
    made->def = settings;
    glaise_status status = start(made, clay, error);
    if (status == GLAISE_OK) {
        *player = made;
    } else {
        glaise_player_destroy(made);
    }
    return status;
}

void glaise_player_destroy(glaise_player *player) {
    if (player) {
        glaise_hands_destroy(player->hands);
        free(player);
    }
}

glaise_status glaise_player_advance(glaise_player *player, double seconds,
                                    const glaise_monitor *monitor, glaise_error *error) {
    if (!(seconds >= 0)) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "a take plays forwards only, not by %g seconds",
                    seconds);
    }
    player->asked += seconds;
    double until = fmin(round(player->asked * TICKS_PER_SECOND), (double)player->last_tick);
    while (player->ticks <= (int64_t)until) {
        TRY(play_tick(player, monitor, error));
    }
    bool at_end = player->ticks > player->last_tick;
    return at_end && !player->done ? finish(player, monitor, error) : GLAISE_OK;
}

double glaise_player_time(const glaise_player *player) {
    return fmin(player->asked, glaise_take_duration(player->take));
}

bool glaise_player_is_done(const glaise_player *player) {
    return player->done;
}

glaise_hands *glaise_player_hands(const glaise_player *player) {
    return player->hands;
}
