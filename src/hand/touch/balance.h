// The proxy's energy in one pose, and Newton's step from there.
#pragma once

#include "hand/touch/proxy.h"

/// The unknowns are the joints that follow no other, and then the wrist's shift and turn.
enum { FREE_JOINTS = JOINTS - 4, UNKNOWNS = FREE_JOINTS + 6 };

typedef struct balance {
    glaise_hand_pose pose;
    placed_hand placed;
    double energy;
    bone_load contacts[BONES];
} balance;

/// Fills in the rest from the pose.
void balance_measure(balance *b, proxy *p, const drive *d, const settling *how);

/// Finds the step, and returns about how far it would move any bone. Sets the proxy's forces to
/// those after the step, which agree with the springs even before the solver has converged.
double balance_step(const balance *b, proxy *p, const drive *d, double step[UNKNOWNS]);

/// Takes a share of a step.
void balance_move(glaise_hand_pose *pose, const skeleton *s, const double step[UNKNOWNS],
                  double share);
