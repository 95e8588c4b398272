#include "clay/layers/carry.h"

#include "clay/sampling/tile.h"

typedef struct carrying {
    const clay_state *from;
    layer_set used;
    source_finder *find;
    void *user;
} carrying;

// Sources that one tile can serve. Those of a brick lie far apart where clay has folded or torn.
typedef struct source_group {
    cell_mask cells;
    int_box box; // relative to the sources' origin
} source_group;

static int32_t whole_below(float value) {
    const float farthest = 4 * GLAISE_MAX_CELLS;
    value = value > -farthest ? (value < farthest ? value : farthest) : -farthest;
    int32_t whole = (int32_t)value;
    return whole - ((float)whole > value);
}

static source_group next_group(const brick_sources *sources, cell_mask left) {
    source_group group = {.box = int_box_none()};
    for (int z = 0; z < MASK_SLICES; z++) {
        for (uint64_t bits = left.slices[z]; bits; bits &= bits - 1) {
            const float *p = sources->points[BRICK_ROWS * z + __builtin_ctzll(bits)];
            int3 low = {whole_below(p[0]), whole_below(p[1]), whole_below(p[2])};
            int_box joined = int_box_join(group.box, (int_box){low, int3_offset(low, 1)});
            int3 size = int_box_size(joined);
            if (int_max(size.x, int_max(size.y, size.z)) <= TILE_SPAN) {
                group.box = joined;
                group.cells.slices[z] |= bits & -bits;
            }
        }
    }
    return group;
}

// Catmull-Rom, held between the eight cells around the point: edges stay sharp and grow no halo,
// and constant regions stay exactly constant.
static int16_t sample_held(const cell_tile *tile, const float point[3]) {
    float unused[3];
    const int16_t *corner = cell_tile_locate(tile, point, unused);
    int32_t least = corner[0];
    int32_t most = corner[0];
#pragma GCC unroll 7
    for (int i = 1; i < 8; i++) {
        int32_t value = corner[(i & 1) + (i >> 1 & 1) * CELL_TILE_ROW + (i >> 2) * CELL_TILE_SLICE];
        least = int_min(least, value);
        most = int_max(most, value);
    }
    if (least == most) {
        return (int16_t)least;
    }
    int32_t value = (int32_t)(cell_tile_cubic(tile, point, unused) + 0.5F);
    return (int16_t)int_min(int_max(value, least), most);
}

static void carry_group(const grid *layer, const brick_sources *sources, const source_group *group,
                        int16_t *cells) {
    int_box box = {int3_add(group->box.min, sources->origin),
                   int3_add(group->box.max, sources->origin)};
    int16_t value;
    bool constant =
        layer_is_constant(layer, (int_box){brick_of_cell(box.min), brick_of_cell(box.max)}, &value);
    if (constant) {
        for (int cell = 0; cell < BRICK_CELLS; cell++) {
            cells[cell] = (int16_t)(mask_has(&group->cells, cell) ? value : cells[cell]);
        }
        return;
    }
    cell_tile tile;
    cell_tile_read(&tile, layer, box);
    int3 shift = int3_sub(sources->origin, tile.first);
    for (int cell = 0; cell < BRICK_CELLS; cell++) {
        if (mask_has(&group->cells, cell)) {
            const float *p = sources->points[cell];
            const float point[3] = {p[0] + (float)shift.x, p[1] + (float)shift.y,
                                    p[2] + (float)shift.z};
            cells[cell] = sample_held(&tile, point);
        }
    }
}

void layers_resample(const clay_state *from, layer_set layers, const brick_sources *sources,
                     layer_cells *here) {
    for (cell_mask left = sources->moved; mask_any(left);) {
        source_group group = next_group(sources, left);
        for (int layer = 0; layer < LAYER_COUNT; layer++) {
            if (layer_is_in(layers, layer)) {
                carry_group(&from->layers[layer], sources, &group, layer_open(here, layer));
            }
        }
        left = mask_without(left, group.cells);
    }
}

static void carry_brick(void *user, size_t index, layer_cells *here) {
    const carrying *job = user;
    brick_sources sources;
    sources.moved = (cell_mask){{0}};
    job->find(job->user, index, &sources);
    layers_resample(job->from, job->used, &sources, here);
}

glaise_status layers_carry(clay_state *to, const clay_state *from, const int3 *places, size_t count,
                           source_finder *find, void *user, const glaise_monitor *monitor,
                           glaise_error *error) {
    carrying job = {from, layers_in_use(to) | layers_in_use(from), find, user};
    if (!job.used) {
        return GLAISE_OK;
    }
    return layers_rewrite(to, (layers_job){places, count, carry_brick, &job}, monitor, error);
}
