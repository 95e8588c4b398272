// A tool's wake: where it has lately been. Displaced clay is not put back there.
#pragma once

#include "clay/shapes/sweep.h"

enum { WAKE_POSES = 32 };

/// The poses are oldest first, and the last is the present one.
typedef struct wake {
    glaise_shape poses[WAKE_POSES];
    int count;
} wake;

/// Adds a pose, and forgets what lies more than `length` millimetres of travel behind it.
void wake_extend(wake *w, const glaise_shape *pose, double length, double cell);
