#include "hand/postures.h"

#include "math/mat3.h"

const posture POSTURES[HAND_ACTION_COUNT] = {
    [HAND_PRESS] = {"Press",
                    "Press with the index finger",
                    '1',
                    0.9,
                    {0.55, 0, 1, 1, 1},
                    {0.55, 0.02, 1, 1, 1},
                    3,
                    3,
                    16,
                    false,
                    0},
    [HAND_PALM] = {"Palm", "Flatten with the palm", '2', -0.1, {0}, {0}, 8, 10, 40, false, 0},
    [HAND_PINCH] = {"Pinch",
                    "Pinch, and then drag to pull",
                    '3',
                    0.1,
                    {0.38, 0.38, 0, 0, 0},
                    {0.78, 0.78, 0, 0, 0},
                    11,
                    7,
                    14,
                    true,
                    0},
    [HAND_GRASP] = {"Grasp",
                    "Squeeze with the whole hand, and then drag to move",
                    '4',
                    0,
                    {0.2, 0, 0, 0, 0},
                    {0.85, 0.9, 0.9, 0.9, 0.9},
                    8,
                    0,
                    6,
                    true,
                    0},
    [HAND_ADD] = {"Add",
                  "Lay a coil of clay under the fingertip",
                  '5',
                  0.15,
                  {0.55, 0, 0, 0, 0},
                  {0.55, 0, 0, 0, 0},
                  14,
                  -10,
                  -7,
                  false,
                  GLAISE_HAND_ADD},
    [HAND_REMOVE] = {"Remove",
                     "Scoop clay away with the fingertip",
                     '6',
                     0.9,
                     {0.55, 0, 1, 1, 1},
                     {0.55, 0.02, 1, 1, 1},
                     3,
                     3,
                     14,
                     false,
                     GLAISE_HAND_REMOVE},
    [HAND_PIN] = {"Pin",
                  "Place a pin at the fingertip",
                  '7',
                  0.9,
                  {0.55, 0, 1, 1, 1},
                  {0.55, 0, 1, 1, 1},
                  3,
                  0,
                  0,
                  false,
                  GLAISE_HAND_PIN | GLAISE_HAND_GENTLE},
};

// In radians: how far the fingers point across the screen, from straight up.
static const double ACROSS = 1.1;
static const double ROLL = 0.45;

// A hand that turned fully with the normal would swing about at every bump.
static const double NORMAL_SHARE = 0.6;

// The first of the palm's bones, and the one in its middle.
enum { PALM_BONE = 15, MID_PALM_BONE = PALM_BONE + 3 };

glaise_vec3 posture_point(hand_action action, glaise_side side, double size) {
    glaise_hand_pose pose = glaise_hand_rest(side, size);
    glaise_hand_curl(&pose, POSTURES[action].closed);
    glaise_shape tip = glaise_hand_fingertip(&pose, GLAISE_INDEX);
    if (action == HAND_PINCH) {
        return glaise_vec3_lerp(tip.center, glaise_hand_fingertip(&pose, GLAISE_THUMB).center, 0.5);
    }
    if (action == HAND_PALM || action == HAND_GRASP) {
        glaise_shape bones[GLAISE_HAND_BONES];
        glaise_hand_bones(&pose, bones);
        tip = bones[MID_PALM_BONE];
        tip.center = vec3_add_scaled(tip.center, tip.half_axis, action == HAND_GRASP ? 0.9 : 0.3);
    }
    double pitch = POSTURES[action].pitch;
    return vec3_add_scaled(tip.center, (glaise_vec3){0, -cos(pitch), -sin(pitch)}, tip.radius);
}

glaise_quat posture_rotation(hand_action action, glaise_side side, const view_camera *camera,
                             glaise_vec3 normal) {
    view_basis view = view_camera_basis(camera);
    glaise_quat facing = glaise_quat_multiply(
        glaise_quat_from_axis_angle(glaise_axis_direction(GLAISE_AXIS_Y), camera->azimuth),
        glaise_quat_from_axis_angle(glaise_axis_direction(GLAISE_AXIS_X),
                                    GLAISE_PI / 2 - camera->elevation));
    glaise_quat across =
        glaise_quat_from_axis_angle(view.back, side == GLAISE_LEFT ? -ACROSS : ACROSS);
    double slope = acos(fmin(fmax(glaise_vec3_dot(view.back, normal), -1), 1));
    glaise_quat lean =
        glaise_quat_from_axis_angle(glaise_vec3_cross(view.back, normal), NORMAL_SHARE * slope);
    glaise_quat pitch =
        glaise_quat_from_axis_angle((glaise_vec3){-1, 0, 0}, POSTURES[action].pitch);
    // Rolled thumb side up, it shows its working fingers. The palm must lie flat.
    double roll = action == HAND_PALM || action == HAND_GRASP ? 0
                  : side == GLAISE_LEFT                       ? ROLL
                                                              : -ROLL;
    glaise_quat own =
        glaise_quat_multiply(glaise_quat_from_axis_angle((glaise_vec3){0, 0, 1}, roll), pitch);
    return glaise_quat_multiply(glaise_quat_multiply(lean, across),
                                glaise_quat_multiply(facing, own));
}
