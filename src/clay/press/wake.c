#include "clay/press/wake.h"

#include <string.h>

// In cells. The wake only shapes the rim, so it may stray this far from the true path.
static const double TOLERANCE = 0.03;

// Whether going straight from the last pose but one would pass through the last. Merging such
// poses makes the wake's cost follow the path's curves, not the rate of input.
static bool passes_through_last(const wake *w, const glaise_shape *pose, double cell) {
    const glaise_shape *before = &w->poses[w->count - 2];
    const glaise_shape *last = &w->poses[w->count - 1];
    double so_far = tool_travel(before, last);
    double whole = so_far + tool_travel(last, pose);
    if (whole <= TOLERANCE * cell) {
        return true;
    }
    glaise_shape passed = tool_between(before, pose, so_far / whole);
    // The error of each merge adds to the earlier ones', in proportion to what is already merged.
    double merged = fmin(whole / fmax(whole - so_far, TOLERANCE * cell), 8);
    return whole < 2 * tool_mean_radius(pose) + 2 * cell &&
           tool_travel(&passed, last) * merged / 4 + tool_swerve(before, pose) <= TOLERANCE * cell;
}

void wake_extend(wake *w, const glaise_shape *pose, double length, double cell) {
    if (w->count >= 2 && passes_through_last(w, pose, cell)) {
        w->count--;
    }
    int first = w->count;
    const glaise_shape *later = pose;
    for (double behind = 0; first > 0 && w->count - first < WAKE_POSES - 1 && behind <= length;) {
        behind += tool_travel(&w->poses[--first], later);
        later = &w->poses[first];
    }
    w->count -= first;
    memmove(w->poses, w->poses + first, (size_t)w->count * sizeof *w->poses);
    w->poses[w->count++] = *pose;
}
