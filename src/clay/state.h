// All that an undo step restores. A copy shares everything, and takes constant time.
#pragma once

#include "clay/grid.h"

#include <glaise/pins.h>

/// What the clay carries beside its shape, each in a grid of the same cells. A layer holds an
/// amount from -1 to 1 for each cell of the clay and its band; elsewhere its values mean nothing.
/// An amount of 0 is stored as CELL_EMPTY, so an unused layer is an empty grid and costs nothing.
typedef enum clay_layer {
    LAYER_RED, ///< the three colours are differences from plain clay's
    LAYER_GREEN,
    LAYER_BLUE,
    LAYER_WETNESS, ///< added to the piece's fluidity
    LAYER_FROZEN,  ///< from 0 to 1. Nothing changes a cell at 1
    LAYER_COUNT,
} clay_layer;

enum { LAYER_UNIT = INT16_MAX - CELL_EMPTY };

static inline double layer_amount(double stored) {
    return (stored - CELL_EMPTY) / LAYER_UNIT;
}

/// Never changed once made.
typedef struct pin_set {
    atomic_uint references;
    size_t count;
    glaise_pin items[];
} pin_set;

typedef struct clay_state {
    grid grid;
    double cell;
    grid layers[LAYER_COUNT];
    const pin_set *pins; ///< NULL if there are none
} clay_state;

clay_state state_empty(glaise_context *context, double cell);
clay_state state_share(const clay_state *state);

/// Leaves the state empty, with its cell size.
void state_release(clay_state *state);

void state_assign(clay_state *to, const clay_state *from);

size_t state_unshared_bytes(const clay_state *state, const clay_state *other);

bool state_has_layers(const clay_state *state);

/// Replaces the pins with a copy of these. False if memory ran out.
bool state_set_pins(clay_state *state, const glaise_pin *pins, size_t count);
