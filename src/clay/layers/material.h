// A material as the layers store it.
#pragma once

#include "clay/layers/layers.h"

#include <glaise/colour.h>

typedef struct stored_material {
    int16_t values[LAYER_COUNT];
} stored_material;

/// Refuses a part that is out of its range.
glaise_status material_store(glaise_material material, stored_material *stored,
                             glaise_error *error);

/// Plain clay in a colour.
glaise_status material_store_colour(glaise_colour colour, stored_material *stored,
                                    glaise_error *error);

/// The layers in which it differs from plain clay.
layer_set material_layers(const stored_material *material);

/// Gives all the clay these `layers` of a material, as glaise_clay_fill does.
glaise_status material_fill(clay_state *state, layer_set layers, const stored_material *material,
                            const glaise_monitor *monitor, glaise_error *error);
