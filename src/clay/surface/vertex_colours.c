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

bool layers_have_marks(const grid *layers) {
    return layers &&
           !(grid_is_empty(&layers[LAYER_WETNESS]) && grid_is_empty(&layers[LAYER_FROZEN]));
}

static float shown_value(int layer, double stored) {
    double amount = layer_amount(stored);
    if (layer == LAYER_WETNESS) {
        return (float)fmin(fmax(amount, -1), 1);
    }
    return (float)colour_clamp(layer == LAYER_FROZEN ? amount
                                                     : PLAIN_COLOUR[layer - LAYER_RED] + amount);
}

// The vertices of one brick, each of which gets `stride` floats.
typedef struct sampling {
    int3 at;
    float scale;
    const float *positions;
    size_t count, stride;
} sampling;

static void sample_cells(const grid *layers, int layer, const sampling *job, float *values) {
    cell_tile tile;
    int3 first = brick_first_cell(job->at);
    cell_tile_read(&tile, &layers[layer], (int_box){first, int3_offset(first, BRICK_SIDE)});
    const double origin[3] = {tile.first.x, tile.first.y, tile.first.z};
    double per_length = 1.0 / job->scale;
    for (size_t i = 0; i < job->count; i++) {
        float point[3];
        for (size_t axis = 0; axis < 3; axis++) {
            double cells = job->positions[3 * i + axis] * per_length - origin[axis];
            point[axis] = (float)((int32_t)(cells * STEPS_PER_CELL + 0.5) / STEPS_PER_CELL);
        }
        values[job->stride * i] = shown_value(layer, cell_tile_linear(&tile, point));
    }
}

// Writes `job.stride` layers in a row.
static void sample_layers(const grid *layers, int first, sampling job, float *values) {
    for (int layer = first; layer < first + (int)job.stride; layer++, values++) {
        int16_t stored;
        if (!layer_is_constant(&layers[layer], (int_box){job.at, int3_offset(job.at, 1)},
                               &stored)) {
            sample_cells(layers, layer, &job, values);
            continue;
        }
        float value = shown_value(layer, stored);
        for (size_t i = 0; i < job.count; i++) {
            values[job.stride * i] = value;
        }
    }
}

void colour_vertices(const grid *layers, int3 at, float scale, const float *positions, size_t count,
                     float *colours) {
    sample_layers(layers, LAYER_RED, (sampling){at, scale, positions, count, COLOUR_CHANNELS},
                  colours);
}

void mark_vertices(const grid *layers, int3 at, float scale, const float *positions, size_t count,
                   float *marks) {
    sample_layers(layers, LAYER_WETNESS, (sampling){at, scale, positions, count, 2}, marks);
}
