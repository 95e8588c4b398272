// The passes that keep the field healthy. Each changes only active cells, and respects the floor.
#pragma once

#include "clay/site/site.h"

typedef struct tension {
    float rate;      ///< at most 1/6, or the flow is unstable
    float threshold; ///< curvature, in 1/cells, below which the surface does not flow
} tension;

/// Surface tension: sharp edges and thin sheets flow back, and gentle forms stay.
void site_apply_tension(site *s, tension settings);

/// Brings the field back towards a true distance, without moving the surface.
/// `polish`, from 0 to 1, also irons out ripples a few cells long, and spares longer waves.
void site_redistance(site *s, int iterations, double polish);

KERNEL_DECLARE(void, tension_brick, void *settings, const site *s, work_brick *b);
KERNEL_DECLARE(void, redistance_brick, void *polish_rate, const site *s, work_brick *b);
