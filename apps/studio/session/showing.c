// Telling the UI how the document now looks.
#include "session/clock.h"
#include "session/workshop.h"

static const double SHOWING_PERIOD = 0.012; // seconds: a little under a frame

glaise_pose workshop_pose(const workshop *w, const work_piece *piece) {
    glaise_wheel wheel = glaise_clay_wheel(piece->clay);
    if (!wheel.on) {
        return piece->clay == w->activity.clay ? w->activity.pose : glaise_pose_identity();
    }
    glaise_quat turn = glaise_quat_from_axis_angle(glaise_axis_direction(wheel.axis), wheel.angle);
    return (glaise_pose){glaise_vec3_sub(wheel.center, glaise_quat_rotate(turn, wheel.center)),
                         turn};
}

static bool describe_piece(const workshop *w, const work_piece *piece, piece_state *told) {
    *told =
        (piece_state){.id = piece->id, .hidden = piece->hidden, .pose = workshop_pose(w, piece)};
    piece_name_copy(told->name, piece->name);
    if (piece->id == w->pieces.active) {
        told->pose = glaise_pose_multiply(stroking_preview(&w->gesture), told->pose);
    }
    const shown_piece *shown = display_find(&w->shown, piece->id);
    if (shown) {
        told->bounds = shown->bounds;
        told->triangles = shown->triangles;
    }
    return glaise_clay_copy(piece->clay, &told->clay, NULL) == GLAISE_OK;
}

// NULL if memory ran out.
static session_state *describe(const workshop *w) {
    session_state *state = calloc(1, sizeof *state);
    if (!state) {
        return NULL;
    }
    state->pieces = calloc(w->pieces.count + 1, sizeof *state->pieces);
    bool whole = state->pieces != NULL;
    for (size_t i = 0; whole && i < w->pieces.count; i++) {
        whole = describe_piece(w, &w->pieces.items[i], &state->pieces[state->piece_count++]);
    }
    if (!whole) {
        state_destroy(state);
        return NULL;
    }
    const running_activity *activity = &w->activity;
    bool in_stroke = w->gesture.number || (activity->clay && activity->calls.is_busy &&
                                           activity->calls.is_busy(activity->calls.user));
    state->active = state_find_piece(state, w->pieces.active);
    state->document = w->document;
    memcpy(state->path, w->path, sizeof state->path);
    piece_name_copy(state->title, w->title);
    state->modified = in_stroke || workshop_is_modified(w);
    state->can_undo = in_stroke || w->history.at > 0;
    state->can_redo = w->history.at + 1 < w->history.pages.count;
    return state;
}

void workshop_show(workshop *w) {
    double started = clock_seconds();
    glaise_error error;
    piece_id spared = w->activity.meshes ? w->activity.piece : 0;
    glaise_status status = display_update(&w->shown, &w->pieces, spared, w->box, &error);
    session_state *state = describe(w);
    outbox_state(w->box, state);
    workshop_report(w, state ? status : fail_memory(&error), &error);
    // However costly showing is, it leaves half of the time for catching up.
    double now = clock_seconds();
    w->next_showing = now + fmax(SHOWING_PERIOD, now - started);
}

void workshop_show_if_due(workshop *w) {
    if (clock_seconds() >= w->next_showing) {
        workshop_show(w);
    }
}
