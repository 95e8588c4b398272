#include "session/outbox.h"

void state_destroy(session_state *state) {
    if (state) {
        for (size_t i = 0; i < state->piece_count; i++) {
            glaise_clay_destroy(state->pieces[i].clay);
        }
        free(state->pieces);
        free(state);
    }
}

const piece_state *state_find_piece(const session_state *state, piece_id id) {
    for (size_t i = 0; i < state->piece_count; i++) {
        if (state->pieces[i].id == id) {
            return &state->pieces[i];
        }
    }
    return NULL;
}

// A piece on the wheel keeps its box still, so that whatever depends on it does not pulse.
bool state_bounds(const session_state *state, glaise_bounds *bounds) {
    bool any = false;
    *bounds = (glaise_bounds){0};
    for (size_t i = 0; i < state->piece_count; i++) {
        const piece_state *p = &state->pieces[i];
        glaise_pose pose = glaise_clay_wheel(p->clay).on ? glaise_pose_identity() : p->pose;
        for (int corner = 0; corner < 8 && !p->hidden && p->triangles; corner++) {
            glaise_vec3 at = {corner & 1 ? p->bounds.max.x : p->bounds.min.x,
                              corner & 2 ? p->bounds.max.y : p->bounds.min.y,
                              corner & 4 ? p->bounds.max.z : p->bounds.min.z};
            at = glaise_pose_apply(pose, at);
            bounds->min = any ? glaise_vec3_min(bounds->min, at) : at;
            bounds->max = any ? glaise_vec3_max(bounds->max, at) : at;
            any = true;
        }
    }
    return any;
}

bool state_pick_piece(const piece_state *piece, glaise_vec3 origin, glaise_vec3 direction,
                      glaise_hit *hit) {
    glaise_pose inward = glaise_pose_inverse(piece->pose);
    if (!glaise_clay_pick(piece->clay, glaise_pose_apply(inward, origin),
                          glaise_quat_rotate(inward.rotation, direction), hit)) {
        return false;
    }
    hit->point = glaise_pose_apply(piece->pose, hit->point);
    hit->normal = glaise_quat_rotate(piece->pose.rotation, hit->normal);
    return true;
}

const piece_state *state_pick(const session_state *state, glaise_vec3 origin, glaise_vec3 direction,
                              glaise_hit *hit) {
    const piece_state *nearest = NULL;
    for (size_t i = 0; i < state->piece_count; i++) {
        const piece_state *p = &state->pieces[i];
        glaise_hit found;
        if (!p->hidden && state_pick_piece(p, origin, direction, &found) &&
            (!nearest || found.distance < hit->distance)) {
            nearest = p;
            *hit = found;
        }
    }
    return nearest;
}
