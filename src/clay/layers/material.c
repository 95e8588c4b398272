#include "clay/layers/material.h"

#include "base/error.h"
#include "clay/clay.h"
#include "clay/surface/field.h"
#include "mesh/colour.h"

#include <glaise/surface.h>

static glaise_status check_range(double amount, double least, const char *what,
                                 glaise_error *error) {
    if (amount >= least && amount <= 1) {
        return GLAISE_OK;
    }
    return FAIL(error, GLAISE_ERROR_ARGUMENT, "%s must be from %g to 1, not %g", what, least,
                amount);
}

glaise_status material_store(glaise_material material, stored_material *stored,
                             glaise_error *error) {
    const double channels[] = {material.colour.r, material.colour.g, material.colour.b};
    for (int channel = 0; channel < COLOUR_CHANNELS; channel++) {
        TRY(check_range(channels[channel], 0, "a colour's red, green and blue", error));
        stored->values[LAYER_RED + channel] =
            layer_value(channels[channel] - PLAIN_COLOUR[channel]);
    }
    TRY(check_range(material.wetness, -1, "the wetness", error));
    TRY(check_range(material.frozen, 0, "the frozen amount", error));
    stored->values[LAYER_WETNESS] = layer_value(material.wetness);
    stored->values[LAYER_FROZEN] = layer_value(material.frozen);
    return GLAISE_OK;
}

glaise_status material_store_colour(glaise_colour colour, stored_material *stored,
                                    glaise_error *error) {
    return material_store((glaise_material){colour, 0, 0}, stored, error);
}

layer_set material_layers(const stored_material *material) {
    layer_set differing = 0;
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        differing |= material->values[layer] == CELL_EMPTY ? 0 : 1U << layer;
    }
    return differing;
}

unsigned glaise_clay_layers(const glaise_clay *clay) {
    layer_set used = layers_in_use(&clay->now);
    return (used & COLOUR_LAYERS ? GLAISE_LAYER_COLOUR : 0U) |
           (layer_is_in(used, LAYER_WETNESS) ? GLAISE_LAYER_WETNESS : 0U) |
           (layer_is_in(used, LAYER_FROZEN) ? GLAISE_LAYER_FROZEN : 0U);
}

bool glaise_clay_material(const glaise_clay *clay, glaise_vec3 point, glaise_material *material) {
    const clay_state *state = &clay->now;
    glaise_vec3 at = glaise_vec3_scale(point, 1 / state->cell);
    if (!(glaise_vec3_norm(at) < GLAISE_MAX_CELLS && field_distance(&state->grid, at) <= 0)) {
        glaise_hit hit;
        if (!glaise_clay_nearest(clay, point, &hit)) {
            return false;
        }
        at = hit.distance > 0 ? glaise_vec3_scale(hit.point, 1 / state->cell) : at;
    }
    double amounts[LAYER_COUNT];
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        amounts[layer] = layer_amount(field_distance(&state->layers[layer], at) * CELL_UNIT);
    }
    *material = (glaise_material){{colour_clamp(PLAIN_COLOUR[0] + amounts[LAYER_RED]),
                                   colour_clamp(PLAIN_COLOUR[1] + amounts[LAYER_GREEN]),
                                   colour_clamp(PLAIN_COLOUR[2] + amounts[LAYER_BLUE])},
                                  amounts[LAYER_WETNESS],
                                  amounts[LAYER_FROZEN]};
    return true;
}
