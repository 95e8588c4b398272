// Light readings on a grid over the picture. Shadows change slowly, so pixels share them.
#pragma once

#include "render/meter.h"

/// The floor has a grid of its own, which goes on behind the clay: the outline leaves no halo.
typedef enum probe_layer { PROBES_ON_CLAY, PROBES_ON_FLOOR } probe_layer;

typedef struct probes {
    probe_layer layer;
    const meter *meter;
    const camera *camera;
    int spacing; ///< pixels
    int columns, rows;
    struct probe *grid;
    reading *blended;
} probes;

/// Lays out a grid of at most about `most` probes, with no memory yet.
probes probes_plan(probe_layer layer, const render_settings *settings, int least_spacing,
                   double most);

double probes_memory(const probes *p);

/// Takes the readings. Free the probes even if this fails.
glaise_status probes_measure(probes *p, glaise_context *context, const meter *m, const camera *c,
                             const glaise_monitor *monitor, glaise_error *error);

void probes_free(probes *p);

/// The exposure of a spot on the probes' layer, seen at pixel position `x`, `y`.
exposure probes_exposure(const probes *p, const spot *at, double x, double y);
