/// The hand's anatomy: its joints, its bones and its skin. hands.h puts it to work.
///
/// With no rotation the wrist is at the origin, the fingers point along -Z and the back of the hand
/// faces +Y. A right hand's thumb is then towards -X.
#ifndef GLAISE_HAND_H
#define GLAISE_HAND_H

#include <glaise/joints.h>
#include <glaise/mesh.h>
#include <glaise/shape.h>

typedef enum glaise_side { GLAISE_RIGHT, GLAISE_LEFT } glaise_side;

typedef enum glaise_finger {
    GLAISE_THUMB,
    GLAISE_INDEX,
    GLAISE_MIDDLE,
    GLAISE_RING,
    GLAISE_LITTLE,
} glaise_finger;

#define GLAISE_FINGERS 5

/// The thumb has five: spread, bend and twist at its base, then MCP and IP. Each finger has four:
/// spread and bend at its knuckle, then PIP, and DIP, which follows PIP. Bends are positive towards
/// the palm; a finger's spread is positive towards the thumb.
#define GLAISE_HAND_JOINTS 21

/// In MediaPipe's order: the wrist, then four from base to tip for each finger.
#define GLAISE_HAND_LANDMARKS 21

/// Three for each finger from base to tip, then seven for the palm and two for the wrist.
#define GLAISE_HAND_BONES 24

/// A hand's size is its length from the wrist to the middle finger's tip, in millimetres.
#define GLAISE_USUAL_HAND_SIZE 180.0
#define GLAISE_MIN_HAND_SIZE 40.0
#define GLAISE_MAX_HAND_SIZE 400.0

typedef struct glaise_hand_pose {
    glaise_side side;
    double size;
    glaise_pose wrist;
    double angles[GLAISE_HAND_JOINTS];
} glaise_hand_pose;

/// The index of a finger's first joint.
static inline int glaise_finger_joint(glaise_finger finger) {
    return finger == GLAISE_THUMB ? 0 : 1 + 4 * (int)finger;
}

/// Open and relaxed, at the origin.
GLAISE_API glaise_hand_pose glaise_hand_rest(glaise_side side, double size);

/// Refuses a wrong side or size, and numbers that are not finite.
GLAISE_API glaise_status glaise_hand_check(const glaise_hand_pose *pose, glaise_error *error);

/// The hand's joint tree, with its limits. The tree is a view of `joints`.
GLAISE_API glaise_joint_tree glaise_hand_joints(glaise_side side, double size,
                                                glaise_joint joints[GLAISE_HAND_JOINTS]);

/// Curls the fingers further, as these pressures, from 0 to 1, would in free air. From rest, the
/// thumb's pad meets the index's when both are at 1.
GLAISE_API void glaise_hand_curl(glaise_hand_pose *pose, const double pressures[GLAISE_FINGERS]);

/// Lets a finger give way to a small force on its tip, in newtons. Under no pressure it does so
/// mostly at the knuckle, and under full pressure mostly at the two joints beyond.
GLAISE_API void glaise_hand_yield(glaise_hand_pose *pose, glaise_finger finger, glaise_vec3 force,
                                  double pressure);

GLAISE_API void glaise_hand_landmarks(const glaise_hand_pose *pose,
                                      glaise_vec3 landmarks[GLAISE_HAND_LANDMARKS]);

/// The capsules with which it touches clay. Each points towards the fingertips.
GLAISE_API void glaise_hand_bones(const glaise_hand_pose *pose,
                                  glaise_shape bones[GLAISE_HAND_BONES]);

/// The ball that ends a finger.
GLAISE_API glaise_shape glaise_hand_fingertip(const glaise_hand_pose *pose, glaise_finger finger);

/// What is drawn: one closed mesh, with colours, that follows the joints. Making it takes a
/// noticeable moment, so keep it. Any number of threads may pose one skin at once.
typedef struct glaise_skin glaise_skin;

GLAISE_API glaise_status glaise_skin_create(glaise_context *context, glaise_side side, double size,
                                            glaise_skin **skin, glaise_error *error);

GLAISE_API void glaise_skin_destroy(glaise_skin *skin);

/// The skin's own mesh. Every pose has its vertex count, triangles and colours.
GLAISE_API const glaise_mesh *glaise_skin_unposed(const glaise_skin *skin);

/// A new mesh, with normals. The pose has the skin's side and size. An angle past its limit is
/// drawn at the limit.
GLAISE_API glaise_status glaise_skin_pose(const glaise_skin *skin, const glaise_hand_pose *pose,
                                          glaise_mesh **mesh, glaise_error *error);

/// The same, into three floats for each vertex of each array. It does not allocate.
GLAISE_API glaise_status glaise_skin_pose_into(const glaise_skin *skin,
                                               const glaise_hand_pose *pose, float *positions,
                                               float *normals, glaise_error *error);

#endif
