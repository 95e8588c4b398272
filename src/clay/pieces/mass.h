#pragma once

#include "clay/grid.h"

/// Lifts or lowers the whole surface until the grid has exactly this mass, but by no more than half
/// a cell, which the band can bear.
glaise_status grid_restore_mass(grid *g, int64_t mass, const glaise_monitor *monitor,
                                glaise_error *error);
