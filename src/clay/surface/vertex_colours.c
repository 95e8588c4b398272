#include "clay/surface/vertex_colours.h"

#include "clay/layers/layers.h"
#include "clay/sampling/tile.h"
#include "mesh/colour.h"

// Points are rounded to this share of a cell, so that patches give a common vertex the same colour.
static const double STEPS_PER_CELL = 256;

bool layers_have_colour(const grid *layers) {
    return layers && !(grid_is_empty(&layers[LAYER_RED]) && grid_is_empty(&layers[LAYER_GREEN]) &&
                       grid_is_empty(&layers[LAYER_BLUE]));
}

static float colour_of(int channel, double stored) {
    return (float)colour_clamp(PLAIN_COLOUR[channel] + layer_amount(stored));
}

static void sample_channel(const grid *layer, int channel, int3 at, float scale,
                           const float *positions, size_t count, float *colours) {
    cell_tile tile;
    int3 first = brick_first_cell(at);
    cell_tile_read(&tile, layer, (int_box){first, int3_offset(first, BRICK_SIDE)});
    const double origin[3] = {tile.first.x, tile.first.y, tile.first.z};
    double per_length = 1.0 / scale;
    for (size_t i = 0; i < count; i++) {
        float point[3];
        for (size_t axis = 0; axis < 3; axis++) {
            double cells = positions[3 * i + axis] * per_length - origin[axis];
            point[axis] = (float)((int32_t)(cells * STEPS_PER_CELL + 0.5) / STEPS_PER_CELL);
        }
        colours[3 * i] = colour_of(channel, cell_tile_linear(&tile, point));
    }
}

void colour_vertices(const grid *layers, int3 at, float scale, const float *positions, size_t count,
                     float *colours) {
    for (int channel = 0; channel < COLOUR_CHANNELS; channel++) {
        const grid *layer = &layers[LAYER_RED + channel];
        int16_t value;
        if (!layer_is_constant(layer, (int_box){at, int3_offset(at, 1)}, &value)) {
            sample_channel(layer, channel, at, scale, positions, count, colours + channel);
            continue;
        }
        float colour = colour_of(channel, value);
        for (size_t i = 0; i < count; i++) {
            colours[3 * i + (size_t)channel] = colour;
        }
    }
}
