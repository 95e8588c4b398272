#pragma once

#include "clay/drag/trace.h"

/// Starts the trace of a brick: clay that stays keeps its cells, and clay that moves leaves them.
void trace_start(traced *t, const warp *w, const clay_state *from, int3 at);
