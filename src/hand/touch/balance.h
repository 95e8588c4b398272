// The proxy's energy in one pose, and Newton's step from there.
#pragma once

#include "hand/touch/proxy.h"

/// The unknowns are the joints that follow no other, and then the wrist's shift and turn.
enum { FREE_JOINTS = JOINTS - 4, UNKNOWNS = FREE_JOINTS + 6 };

/// Finds the contacts in its pose.
void balance_touch(balance *b, proxy *p, const settling *how);

double balance_energy(const balance *b, const skeleton *s, const drive *d);

/// Finds the step, and returns about how far it would move any bone. Sets the proxy's forces to
/// those after the step, which agree with the springs even before the solver has converged.
double balance_step(const balance *b, proxy *p, const drive *d, double step[UNKNOWNS]);

/// Takes a share of a step.
void balance_move(glaise_hand_pose *pose, const skeleton *s, const double step[UNKNOWNS],
                  double share);
