// Making the hands, and the calls of the input role and the clay role.
#include "hand/hands.h"

#include "base/def.h"
#include "base/error.h"

// In seconds. A slower device's samples are still reached this soon.
static const double LONGEST_GLIDE = 0.06;

static glaise_status check_def(glaise_hands_def *def, glaise_error *error) {
    glaise_hand_pose sized = {.size = def->size, .wrist = glaise_pose_identity()};
    TRY(glaise_hand_check(&sized, error));
    const struct {
        const char *name;
        double value, low, high;
    } ranges[] = {
        {"force limit, in newtons,", def->force_limit, 0.01, 100},
        {"slope limit, in newtons a second,", def->slope_limit, 1, 1e5},
        {"stiffness limit, in newtons a metre,", def->stiffness_limit, 20, 5000},
        {"time after which input is stale, in seconds,", def->stale_after, 0.002, 1e9},
        {"pressure that takes hold", def->hold_pressure, 0.01, 1},
        {"radius of a pin", def->pin_radius, 0.01, 1e4},
        {"length of the plane's normal", glaise_vec3_norm(def->plane_normal), 1e-9, 1e9},
    };
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++) {
        if (!(ranges[i].value >= ranges[i].low && ranges[i].value <= ranges[i].high)) {
            return FAIL(error, GLAISE_ERROR_ARGUMENT, "the %s must be from %g to %g, not %g",
                        ranges[i].name, ranges[i].low, ranges[i].high, ranges[i].value);
        }
    }
    def->plane_normal = glaise_vec3_normalize(def->plane_normal);
    return (unsigned)def->force_mode <= GLAISE_FORCE_PROBE
               ? GLAISE_OK
               : FAIL(error, GLAISE_ERROR_ARGUMENT, "there is no force mode %d",
                      (int)def->force_mode);
}

static void snapshot_release(snapshot *s) {
    relief_node_release(s->relief);
    grid_release(&s->grid);
    s->relief = NULL;
}

static void publish(glaise_hands *hands) {
    if (hands->worker.has_news) {
        snapshot *slot = &hands->snapshots[hands->snapshot_handoff.writing];
        snapshot_release(slot);
        *slot = worker_snapshot(&hands->worker);
        handoff_publish(&hands->snapshot_handoff);
    }
}

static void start_roles(glaise_hands *hands, glaise_context *context) {
    handoff_start(&hands->snapshot_handoff);
    handoff_start(&hands->report_handoff);
    handoff_start(&hands->display_handoff);
    hands->force.state.clay = glaise_pose_identity();
    for (glaise_side side = GLAISE_RIGHT; side <= GLAISE_LEFT; side++) {
        handoff_start(&hands->input_handoffs[side]);
        tracker_start(&hands->trackers[side], side, hands->def.size);
        limb_start(&hands->force.limbs[side], context, side, hands->def.size);
        hands->force.state.hands[side].pose = hands->force.limbs[side].now.pose;
    }
    for (int i = 0; i < HANDOFF_SLOTS; i++) {
        hands->snapshots[i].grid = grid_empty(context);
        hands->displays[i] = hands->force.state;
    }
}

glaise_status glaise_hands_create(glaise_clay *clay, const glaise_hands_def *def,
                                  glaise_hands **hands, glaise_error *error) {
    *hands = NULL;
    glaise_hands_def settings = glaise_hands_defaults();
    TRY(DEF_READ(&settings, def, error));
    TRY(check_def(&settings, error));
    glaise_hands *made = calloc(1, sizeof *made);
    if (!made) {
        return fail_memory(error);
    }
    made->def = settings;
    start_roles(made, clay->now.grid.context);
    glaise_status status = worker_create(&made->worker, clay, &made->def, error);
    if (status != GLAISE_OK) {
        glaise_hands_destroy(made);
        return status;
    }
    publish(made);
    *hands = made;
    return GLAISE_OK;
}

void glaise_hands_destroy(glaise_hands *hands) {
    if (hands) {
        glaise_hands_stop(hands);
        for (int i = 0; i < HANDOFF_SLOTS; i++) {
            snapshot_release(&hands->snapshots[i]);
        }
        worker_release(&hands->worker);
        free(hands);
    }
}

void hands_send(glaise_hands *hands, glaise_side side, const hand_reference *reference,
                double seconds) {
    handoff *input = &hands->input_handoffs[side];
    hands->inputs[side][input->writing] = (sent_reference){*reference, seconds};
    handoff_publish(input);
}

glaise_status glaise_hands_feed(glaise_hands *hands, const glaise_hand_input *input,
                                glaise_error *error) {
    glaise_hand_input sample = glaise_hand_input_defaults();
    TRY(DEF_READ(&sample, input, error));
    if ((unsigned)sample.side > GLAISE_LEFT || (unsigned)sample.form > GLAISE_FORM_LANDMARKS ||
        (unsigned)sample.mode > GLAISE_WRIST_CARRY) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "a hand's side, form or mode is not a known one");
    }
    tracker *t = &hands->trackers[sample.side];
    double since = sample.time - t->time;
    TRY(tracker_follow(t, &sample, error));
    hands_send(hands, sample.side, &t->last, since > 0 ? fmin(since, LONGEST_GLIDE) : 0);
    return GLAISE_OK;
}

glaise_status glaise_hands_work(glaise_hands *hands, const glaise_monitor *monitor,
                                glaise_error *error) {
    handoff_take(&hands->report_handoff);
    glaise_status status =
        worker_step(&hands->worker, &hands->reports[hands->report_handoff.reading], monitor, error);
    publish(hands);
    return status;
}

glaise_status glaise_hands_let_go(glaise_hands *hands, const glaise_monitor *monitor,
                                  glaise_error *error) {
    glaise_status status = worker_let_go(&hands->worker, monitor, error);
    publish(hands);
    return status;
}

bool glaise_hands_are_working(const glaise_hands *hands) {
    return hands->worker.stroking;
}

const glaise_patch *glaise_hands_patches(const glaise_hands *hands, size_t *count) {
    *count = hands->worker.patch_count;
    return hands->worker.patches;
}
