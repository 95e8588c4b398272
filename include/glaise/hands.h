/// Two compliant hands at work on a piece of clay, and the forces that they feel.
///
/// Four roles share a glaise_hands. Each may have a thread of its own, or one thread may play all:
///
/// | Role    | Calls                               | Rate                 |
/// |---------|-------------------------------------|----------------------|
/// | input   | glaise_hands_feed, for each side    | the device's         |
/// | force   | glaise_hands_tick                   | 1,000 Hz             |
/// | clay    | glaise_hands_work and _let_go       | 60 Hz, or as it can  |
/// | display | glaise_hands_show                   | the screen's         |
///
/// None waits for another. Played by one thread in a fixed order, they give the same bytes every
/// time. Poses and forces are in the room's frame, which is the clay's until it is carried.
#ifndef GLAISE_HANDS_H
#define GLAISE_HANDS_H

#include <glaise/hand.h>
#include <glaise/surface.h>

#include <string.h>

#define GLAISE_TICK 0.001 ///< seconds

typedef enum glaise_hand_form {
    GLAISE_FORM_LOST,      ///< tracking was lost: the hand lets go
    GLAISE_FORM_PRESSURES, ///< `wrist` and `pressures`
    GLAISE_FORM_LANDMARKS, ///< `landmarks`
} glaise_hand_form;

/// Combine them with `|`.
typedef enum glaise_hand_button {
    /// Freezes the wrist and fades the force while the device is moved. The fingers still press.
    GLAISE_HAND_CLUTCH = 1,
    GLAISE_HAND_ADD = 2,     ///< lays clay under the index's tip
    GLAISE_HAND_REMOVE = 4,  ///< the index's tip scoops clay away
    GLAISE_HAND_PIN = 8,     ///< each press places a pin at the index's tip
    GLAISE_HAND_GENTLE = 16, ///< the hand feels the clay, and leaves no mark
} glaise_hand_button;

/// What the device's motion does. The hand never jumps when this changes.
typedef enum glaise_wrist_mode {
    GLAISE_WRIST_FREE,
    GLAISE_WRIST_TURN,  ///< the wrist only turns
    GLAISE_WRIST_PLANE, ///< the wrist stays in the plane that it was in
    GLAISE_WRIST_CARRY, ///< the hand stays, and the clay moves
} glaise_wrist_mode;

/// One sample from a device. One with a number that is not finite counts as lost.
typedef struct glaise_hand_input {
    size_t struct_size;
    double time; ///< seconds, from any origin
    glaise_side side;
    glaise_hand_form form;
    glaise_pose wrist;
    double pressures[GLAISE_FINGERS]; ///< from 0 to 1
    glaise_vec3 landmarks[GLAISE_HAND_LANDMARKS];
    unsigned buttons;
    glaise_wrist_mode mode;
} glaise_hand_input;

/// A relaxed right hand at the origin.
static inline glaise_hand_input glaise_hand_input_defaults(void) {
    glaise_hand_input sample;
    memset(&sample, 0, sizeof sample);
    sample.struct_size = sizeof sample;
    sample.form = GLAISE_FORM_PRESSURES;
    sample.wrist = glaise_pose_identity();
    return sample;
}

/// What a device is sent. It is always the clay's reaction, so in free air it is zero.
typedef enum glaise_force_mode {
    GLAISE_FORCE_INDEX,     ///< `force` is the index finger's
    GLAISE_FORCE_RESULTANT, ///< `force` and `torque` are the whole hand's
    GLAISE_FORCE_FINGERS,   ///< `fingers` has one force for each, for a glove
    /// `force` is that on a single tool, the index's tip: a cushion that shows the surface while
    /// the user is idle, and a drag while they sculpt (Blanch, Ferley, Cani and Gascuel).
    GLAISE_FORCE_PROBE,
} glaise_force_mode;

typedef struct glaise_hands_def {
    size_t struct_size;
    double size; ///< of both hands
    glaise_force_mode force_mode;
    double force_limit;       ///< 3.3 N by default
    double slope_limit;       ///< 200 N a second by default
    double stiffness_limit;   ///< 400 N/m by default
    double stale_after;       ///< input that is this late counts as lost; 0.1 s by default
    double hold_pressure;     ///< opposed contacts above this take hold; 0.6 by default
    double pin_radius;        ///< 12 mm by default
    glaise_vec3 plane_normal; ///< for GLAISE_WRIST_PLANE; +Y by default
} glaise_hands_def;

static inline glaise_hands_def glaise_hands_defaults(void) {
    glaise_hands_def def = {
        sizeof def, GLAISE_USUAL_HAND_SIZE, GLAISE_FORCE_INDEX, 3.3, 200, 400, 0.1, 0.6, 12,
        {0, 1, 0}};
    return def;
}

/// Cells may be at most this share of a hand's size, 4 mm as a rule, or it could not feel them.
#define GLAISE_MAX_CELL_PER_HAND (1.0 / 45)

typedef struct glaise_hands glaise_hands;

/// `def` may be NULL. The clay must outlive the hands, and belongs to the clay role's thread. While
/// no hand's stroke is under way, that thread may change it by any other call. A copy or a save
/// during a stroke lacks the bending that is still pending, so let go first.
GLAISE_API glaise_status glaise_hands_create(glaise_clay *clay, const glaise_hands_def *def,
                                             glaise_hands **hands, glaise_error *error);

/// Stops the force loop, and cancels a stroke that is under way: let go first to keep it.
GLAISE_API void glaise_hands_destroy(glaise_hands *hands);

/// Landmarks are fitted to the skeleton and filtered here. The hand glides to each sample over the
/// time since the last. A hand that jumps lets go, and comes back without cutting the clay.
GLAISE_API glaise_status glaise_hands_feed(glaise_hands *hands, const glaise_hand_input *input,
                                           glaise_error *error);

typedef struct glaise_hand_state {
    bool present; ///< false before the first input, and while it is lost
    bool touching;
    bool holding;
    /// The virtual hand, which stays outside the clay. It lags behind the device as the clay
    /// resists, and that shows the resistance where there is no force feedback.
    glaise_hand_pose pose;
    glaise_vec3 fingertips[GLAISE_FINGERS]; ///< the centres of their balls
    double pressures[GLAISE_FINGERS];
    glaise_vec3 force;  ///< newtons
    glaise_vec3 torque; ///< newton millimetres, about the wrist
    glaise_vec3 fingers[GLAISE_FINGERS];
    double rumble; ///< from 0 to 1, for a gamepad
} glaise_hand_state;

typedef struct glaise_hands_state {
    uint64_t ticks;
    glaise_pose clay;           ///< where it has been carried to
    glaise_hand_state hands[2]; ///< by side
} glaise_hands_state;

/// Advances the hands by GLAISE_TICK against the latest snapshot of the clay. It never locks,
/// allocates, frees or waits, so a device's servo callback may call it. The result stays valid
/// until the next tick.
GLAISE_API const glaise_hands_state *glaise_hands_tick(glaise_hands *hands);

/// The latest tick's result, valid until the next call.
GLAISE_API const glaise_hands_state *glaise_hands_show(glaise_hands *hands);

/// Lets the clay yield for the time that has been ticked since the last call, and publishes a
/// snapshot. A stroke, which is one undo step, runs from the first mark to the last release. On
/// failure the stroke is still under way, as the last call left it.
GLAISE_API glaise_status glaise_hands_work(glaise_hands *hands, const glaise_monitor *monitor,
                                           glaise_error *error);

/// Ends the stroke that is under way, if any, and keeps its work.
GLAISE_API glaise_status glaise_hands_let_go(glaise_hands *hands, const glaise_monitor *monitor,
                                             glaise_error *error);

/// Whether a stroke is under way. For the clay role.
GLAISE_API bool glaise_hands_are_working(const glaise_hands *hands);

/// The patches that the last call to create, work or let go changed, as from glaise_mesher_update.
/// For the clay role: a display can use them, and needs no mesher of its own.
GLAISE_API const glaise_patch *glaise_hands_patches(const glaise_hands *hands, size_t *count);

/// Called on the loop's thread after each tick. It must not wait.
typedef void glaise_tick_callback(void *user, const glaise_hands_state *state);

/// Starts a thread that plays the force role. `callback` may be NULL.
GLAISE_API glaise_status glaise_hands_start(glaise_hands *hands, glaise_tick_callback *callback,
                                            void *user, glaise_error *error);

/// Fades every force to zero, and then ends that thread. Returns how many ticks began more than a
/// tick late.
GLAISE_API uint64_t glaise_hands_stop(glaise_hands *hands);

#endif
