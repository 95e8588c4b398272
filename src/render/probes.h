// Light readings on a grid over the picture. Shadows change slowly, so pixels share them.
#pragma once

#include "render/meter.h"

/// The floor has a grid of its own, which goes on behind the clay: the outline leaves no halo.
typedef enum probe_layer { PROBES_ON_CLAY, PROBES_ON_FLOOR } probe_layer;

typedef struct probe_effort {
    int rays; ///< from each probe to each light: whole bundles, up to METER_MAX_RAYS
    bool bounces;
    int spacing; ///< pixels between probes
    double most; ///< about how many probes at most: a larger picture spaces them wider
} probe_effort;

typedef struct probes {
    probe_layer layer;
    const probe_effort *effort;
    meter *meter;
    const camera *camera;
    int spacing; ///< pixels
    int columns, rows;
    struct probe *grid;
    reading *blended;
} probes;

/// Lays out a grid, with no memory yet.
probes probes_plan(probe_layer layer, const probe_effort *effort, const render_settings *settings);

double probes_memory(const probes *p);

/// Takes the readings. Free the probes even if this fails.
glaise_status probes_measure(probes *p, glaise_context *context, const stage *s, const camera *c,
                             const glaise_monitor *monitor, glaise_error *error);

void probes_free(probes *p);

/// The exposure of a spot on the probes' layer, seen at pixel position `x`, `y`.
exposure probes_exposure(const probes *p, const spot *at, double x, double y);
