// Fitting the skeleton to a tracker's 21 landmarks.
#pragma once

#include "hand/skeleton.h"

enum { LANDMARKS = GLAISE_HAND_LANDMARKS };

/// From a landmark to the next towards the wrist. 0 for the wrist itself.
double landmark_bone_length(const glaise_vec3 points[LANDMARKS], int landmark);

/// The size of the hand whose bones are this long, by landmark.
double landmarks_size(const skeleton *s, const double lengths[LANDMARKS]);

/// The size of the hand that the points show, or 0 if they have no hand's proportions.
double landmarks_measure(const skeleton *s, const glaise_vec3 points[LANDMARKS]);

/// The wrist's pose as the palm alone gives it, for a real hand of this size.
glaise_pose landmarks_palm(const skeleton *s, const glaise_vec3 points[LANDMARKS], double size);

/// Zero it to start afresh.
typedef struct landmark_fit {
    bool warm;
    glaise_pose palm; ///< of the last goals
    glaise_pose wrist;
    double angles[JOINTS];
    double miss; ///< millimetres, as a weighted root mean square
} landmark_fit;

/// Moves the fit on to the points of a real hand of this size.
glaise_status landmarks_fit(const skeleton *s, const glaise_vec3 points[LANDMARKS], double size,
                            landmark_fit *fit, glaise_error *error);
