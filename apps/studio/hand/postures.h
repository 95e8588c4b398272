// How the hand is held over the clay for each thing that it can do.
#pragma once

#include "session/state.h"
#include "view/camera.h"

#include <glaise/hands.h>

typedef enum hand_action {
    HAND_PRESS,
    HAND_PALM,
    HAND_PINCH,
    HAND_GRASP,
    HAND_ADD,
    HAND_REMOVE,
    HAND_PIN,
    HAND_ACTION_COUNT,
} hand_action;

/// Lengths are in millimetres, for a hand of the usual size.
typedef struct posture {
    const char *label, *tooltip;
    double pitch;                  ///< of the fingers towards the surface, in radians
    double open[GLAISE_FINGERS];   ///< the pressures while it hovers
    double closed[GLAISE_FINGERS]; ///< and once it has come down
    double hover;                  ///< the height of its working point
    double light, heavy;           ///< how deep that point goes, at the least and the most strength
    bool takes_hold;               ///< then a drag pulls, and does not follow the surface
    char key;
    unsigned buttons;
} posture;

extern const posture POSTURES[HAND_ACTION_COUNT];

/// The point of the hand that works, in the wrist's frame.
glaise_vec3 posture_point(hand_action action, glaise_side side, double size);

/// In radians: how far the fingers point across the screen, from straight up, as a rule.
#define USUAL_ACROSS 1.1

/// The `across` at which a pinch straddles the clay best, as on a ridge or a bar.
double posture_straddle(const piece_state *piece, glaise_side side, double size,
                        const view_camera *camera, glaise_vec3 point);

/// Faces a surface from the side of the screen where that hand would be, so as not to hide the
/// work.
glaise_quat posture_rotation(hand_action action, glaise_side side, const view_camera *camera,
                             glaise_vec3 normal, double across);
