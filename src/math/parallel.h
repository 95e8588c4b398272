#pragma once

/// Directions count as parallel where the sine of their angle is no more than this.
static const double PARALLEL_SINE = 1e-12;
