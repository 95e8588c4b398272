// Making the warp real: every cell that it touches is sampled afresh from the clay as it was.
#pragma once

#include "clay/drag/neck.h"
#include "clay/drag/trace.h"

typedef struct resampled {
    const int3 *places;
    brick_marks **marks; ///< for each place; NULL where it came out solid or empty
    size_t count;
    bool welded;
} resampled;

/// `to` starts as a snapshot of `from`, and ends with the same mass. If `tear` is not NULL, the
/// clay parts there. On failure `to` may be partly written.
glaise_status resample(clay_state *to, const clay_state *from, const warp *w, const neck *tear,
                       const glaise_monitor *monitor, glaise_error *error);

/// The same, ending with `mass`, and with neither pins nor the freeze mask holding the clay.
glaise_status resample_unheld(clay_state *to, const clay_state *from, const warp *w, int64_t mass,
                              const glaise_monitor *monitor, glaise_error *error);

/// Mends the band, rounds welds and tears, and brings the grid back to `mass`.
glaise_status settle(clay_state *state, const resampled *work, const neck *tear, int64_t mass,
                     glaise_error *error);
