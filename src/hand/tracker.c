#include "hand/tracker.h"

void tracker_start(tracker *t, glaise_side side, double size) {
    *t = (tracker){0};
    skeleton_make(&t->skeleton, side, size);
}

glaise_status tracker_follow(tracker *t, const glaise_hand_input *input, glaise_error *error) {
    (void)error;
    hand_reference *r = &t->last;
    bool tracked = input->form == GLAISE_FORM_PRESSURES;
    r->jumps += tracked && !r->tracked;
    r->tracked = tracked;
    r->wrist = input->wrist;
    r->buttons = input->buttons;
    r->mode = input->mode;
    memcpy(r->pressures, input->pressures, sizeof r->pressures);
    memcpy(r->angles, t->skeleton.rest, sizeof r->angles);
    skeleton_curl(&t->skeleton, r->pressures, r->angles);
    t->time = input->time;
    return GLAISE_OK;
}
