#include "clay/sampling/tile.h"

#include <string.h>

enum { MOST_BRICKS = 5 * 5 * 5 };

static int_box limited(int_box box) {
    int_box extent = {brick_first_cell(grid_extent().min), brick_first_cell(grid_extent().max)};
    box.min = int3_min(int3_max(box.min, extent.min), extent.max);
    box.max = int3_max(box.min, int3_min(box.max, int3_offset(box.min, TILE_SPAN)));
    return box;
}

// A cubic sample reads one cell before its point and two after.
static int_box cells_needed(int_box box) {
    return (int_box){int3_offset(box.min, -1), int3_offset(box.max, 2)};
}

static int3 read_bricks(const grid *g, int_box cells, const brick *bricks[MOST_BRICKS]) {
    int_box box = {brick_of_cell(cells.min), brick_of_cell(cells.max)};
    grid_bricks(g, box, bricks);
    return int_box_size(box);
}

const brick *cell_tile_only_brick(const grid *g, int_box box) {
    const brick *bricks[MOST_BRICKS];
    int3 size = read_bricks(g, cells_needed(limited(box)), bricks);
    for (int i = 1; i < size.x * size.y * size.z; i++) {
        if (bricks[i] != bricks[0]) {
            return NULL;
        }
    }
    return bricks[0];
}

void cell_tile_read(cell_tile *tile, const grid *g, int_box box) {
    box = limited(box);
    int_box cells = cells_needed(box);
    const brick *bricks[MOST_BRICKS];
    int3 size = read_bricks(g, cells, bricks);
    int3 first_brick = brick_of_cell(cells.min);
    tile->first = (int3){first_brick.x * BRICK_SIDE, cells.min.y, cells.min.z};
    int3 low = int3_sub(box.min, tile->first);
    int3 high = int3_sub(box.max, tile->first);
    memcpy(tile->low, (const float[3]){(float)low.x, (float)low.y, (float)low.z}, sizeof tile->low);
    memcpy(tile->high, (const float[3]){(float)high.x, (float)high.y, (float)high.z},
           sizeof tile->high);
    for (int z = cells.min.z; z <= cells.max.z; z++) {
        for (int y = cells.min.y; y <= cells.max.y; y++) {
            const brick **across =
                bricks + size.x * ((y >> 3) - first_brick.y + size.y * ((z >> 3) - first_brick.z));
            int16_t *row = tile->cells + (y - cells.min.y) * CELL_TILE_ROW +
                           (z - cells.min.z) * CELL_TILE_SLICE;
            for (int x = 0; x < size.x; x++) {
                memcpy(row + x * BRICK_SIDE, across[x]->cells + brick_index(0, y & 7, z & 7),
                       BRICK_SIDE * sizeof *row);
            }
        }
    }
}
