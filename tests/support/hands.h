// Driving a hand in tests, with one thread in every role.
#pragma once

#include "support/clay.h"

typedef struct rig rig;

/// Called after each tick.
typedef void rig_watcher(rig *r, void *user);

struct rig {
    glaise_clay *clay;
    glaise_hands *hands;
    glaise_hand_input inputs[2]; ///< by side. The left starts out lost
    const glaise_hands_state *state;
    bool as_landmarks; ///< sends the landmarks of the pose that each input stands for
    rig_watcher *watch;
    void *user;
};

/// Takes over the clay. `def` may be NULL.
rig rig_start(glaise_clay *clay, const glaise_hands_def *def);

/// Destroys the clay too.
void rig_end(rig *r);

void rig_tick(rig *r);

/// Takes one hand steadily to these inputs.
void rig_glide(rig *r, glaise_hand_input to, double seconds);

void rig_wait(rig *r, double seconds);

/// Moves the right hand.
void rig_move(rig *r, glaise_vec3 by, double seconds);

/// Sets the right hand's pressures: one for each bit in `fingers`, and 0 for the rest.
void rig_squeeze(rig *r, unsigned fingers, double pressure, double seconds);

void rig_let_go(rig *r);

static inline const glaise_hand_state *right_hand(const rig *r) {
    return &r->state->hands[GLAISE_RIGHT];
}

enum { INDEX_ONLY = 1 << GLAISE_INDEX, PINCH = INDEX_ONLY | 1 << GLAISE_THUMB, FIST = 31 };

/// Where an input puts the hand in free air.
glaise_hand_pose free_pose(const glaise_hand_input *input);

/// Moves the input so that, in free air, the centre of the index's tip is at a point.
void place_index(glaise_hand_input *input, glaise_vec3 at);

/// The same for the middle of a pinch at this pressure.
void place_pinch(glaise_hand_input *input, double pressure, glaise_vec3 at);

/// A hand that points its index down, by so many degrees, with the other fingers curled away.
glaise_hand_input pointing_hand(double degrees);

/// How deep any bone's skin lies in the clay, by brute force; negative if it is clear of it.
double deepest_bone(const glaise_clay *clay, const glaise_hand_pose *pose);

/// A ball of radius 30 at the origin, held by a pin of radius 10.
glaise_clay *make_pinned_ball(double fluidity);

/// A block under the plane y = 0, pinned from below.
glaise_clay *make_pinned_slab(double cell, double width, double depth, double fluidity);

/// A round bar along X, from a pin at x = -70 to just past the origin.
glaise_clay *make_pinned_bar(double radius, double fluidity);

/// The height of the clay, seen from above.
double top_at(const glaise_clay *clay, double x, double z);
