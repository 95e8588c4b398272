#include "hand/force/steering.h"

#include "math/mat3.h"

static bool is_restricted(const hand_reference *r) {
    return r->buttons & GLAISE_HAND_CLUTCH || r->mode != GLAISE_WRIST_FREE;
}

bool steering_receive(steering *s, const sent_reference *sent) {
    const hand_reference *next = &sent->reference;
    bool jumped = next->tracked && (!s->device.tracked || next->jumps != s->target.jumps);
    s->target = *next;
    s->ticks_left = sent->seconds / GLAISE_TICK;
    if (jumped) {
        s->device = *next;
        if (!s->started) {
            s->wrist = next->wrist;
        }
        // A device that is put down while clutched may come back anywhere.
        jumped = !s->started || !(next->buttons & GLAISE_HAND_CLUTCH);
        s->last_device = !s->started || is_restricted(next) ? next->wrist : s->last_device;
        s->started = true;
    }
    s->device.tracked = next->tracked;
    s->device.from_landmarks = next->from_landmarks;
    s->device.buttons = next->buttons;
    s->device.mode = next->mode;
    return jumped;
}

static void glide(steering *s) {
    if (s->ticks_left > -1) {
        double t = 1 / fmax(s->ticks_left, 1);
        hand_reference *now = &s->device;
        now->wrist = glaise_pose_lerp(now->wrist, s->target.wrist, t);
        for (int i = 0; i < JOINTS; i++) {
            now->angles[i] += t * (s->target.angles[i] - now->angles[i]);
        }
        for (int i = 0; i < FINGERS; i++) {
            now->pressures[i] += t * (s->target.pressures[i] - now->pressures[i]);
        }
    }
    s->ticks_left--;
}

// The shift and the turn are applied apart. As one transform, they would swing the hand about the
// device once the two had parted.
bool steering_advance(steering *s, const glaise_hands_def *def, glaise_pose *clay,
                      glaise_vec3 pivot) {
    s->device.tracked &= -s->ticks_left * GLAISE_TICK < def->stale_after;
    if (!s->device.tracked) {
        return false;
    }
    glide(s);
    glaise_vec3 shift = glaise_vec3_sub(s->device.wrist.position, s->last_device.position);
    glaise_quat turn = glaise_quat_multiply(s->device.wrist.rotation,
                                            glaise_quat_inverse(s->last_device.rotation));
    s->last_device = s->device.wrist;
    if (s->device.buttons & GLAISE_HAND_CLUTCH) {
        return true;
    }
    if (s->device.mode == GLAISE_WRIST_CARRY) {
        glaise_vec3 moved = glaise_vec3_add(glaise_pose_apply(*clay, pivot), shift);
        clay->rotation = glaise_quat_normalize(glaise_quat_multiply(turn, clay->rotation));
        clay->position = glaise_vec3_sub(moved, glaise_quat_rotate(clay->rotation, pivot));
        return true;
    }
    if (s->device.mode == GLAISE_WRIST_PLANE) {
        shift =
            vec3_add_scaled(shift, def->plane_normal, -glaise_vec3_dot(shift, def->plane_normal));
    }
    s->wrist.position =
        vec3_add_scaled(s->wrist.position, shift, s->device.mode != GLAISE_WRIST_TURN);
    s->wrist.rotation = glaise_quat_normalize(glaise_quat_multiply(turn, s->wrist.rotation));
    return true;
}
