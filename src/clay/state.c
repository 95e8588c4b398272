#include "clay/state.h"

#include <stdlib.h>
#include <string.h>

static void release_pins(clay_state *state) {
    pin_set *pins = (pin_set *)state->pins;
    if (pins && atomic_fetch_sub(&pins->references, 1) == 1) {
        free(pins);
    }
    state->pins = NULL;
}

clay_state state_empty(glaise_context *context, double cell) {
    clay_state state = {.grid = grid_empty(context), .cell = cell};
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        state.layers[layer] = grid_empty(context);
    }
    return state;
}

clay_state state_share(const clay_state *state) {
    clay_state shared = {
        .grid = grid_share(&state->grid), .cell = state->cell, .pins = state->pins};
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        shared.layers[layer] = grid_share(&state->layers[layer]);
    }
    if (shared.pins) {
        atomic_fetch_add(&((pin_set *)shared.pins)->references, 1);
    }
    return shared;
}

void state_release(clay_state *state) {
    grid_release(&state->grid);
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        grid_release(&state->layers[layer]);
    }
    release_pins(state);
}

void state_assign(clay_state *to, const clay_state *from) {
    clay_state shared = state_share(from);
    state_release(to);
    *to = shared;
}

size_t state_unshared_bytes(const clay_state *state, const clay_state *other) {
    size_t bytes = grid_unshared_bytes(&state->grid, &other->grid);
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        bytes += grid_unshared_bytes(&state->layers[layer], &other->layers[layer]);
    }
    return bytes;
}

bool state_has_layers(const clay_state *state) {
    bool any = false;
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        any |= !grid_is_empty(&state->layers[layer]);
    }
    return any;
}

bool state_set_pins(clay_state *state, const glaise_pin *pins, size_t count) {
    pin_set *made = count ? malloc(sizeof *made + count * sizeof *pins) : NULL;
    if (made) {
        atomic_init(&made->references, 1);
        made->count = count;
        memcpy(made->items, pins, count * sizeof *pins);
    } else if (count) {
        return false;
    }
    release_pins(state);
    state->pins = made;
    return true;
}
