// Specks: a few shallow cells, of clay or of air, that sampling has cut off from the rest at a
// sharp tip or in a narrow crease. Each would be meshed as a crumb or a bubble.
#include "base/error.h"
#include "base/memory.h"
#include "base/pool.h"
#include "base/wide.h"
#include "clay/voxelise/job.h"

enum {
    LARGEST_SPECK = 64,
    DEEPEST_SPECK = CELL_UNIT * 3 / 4, // any ball over 3.3 cells across has a deeper cell
    BLOCKS_PER_TASK = 8,
};

typedef ARRAY(int3) cell_list;

typedef struct speck_search {
    const voxel_job *job;
    const grid *grid;
    cell_list *found; ///< for each task
    atomic_bool failed;
} speck_search;

typedef struct speck {
    int3 cells[LARGEST_SPECK];
    size_t count;
} speck;

// Adds a cell if it is on the speck's side. False once it proves to be no speck.
static bool speck_take(speck *s, const grid *g, int3 cell, bool clay) {
    int32_t value = grid_cell(g, cell);
    if ((value < 0) != clay) {
        return true;
    }
    for (size_t i = 0; i < s->count; i++) {
        if (int3_equal(s->cells[i], cell)) {
            return true;
        }
    }
    if (abs(value) > DEEPEST_SPECK || s->count == LARGEST_SPECK) {
        return false;
    }
    s->cells[s->count++] = cell;
    return true;
}

// As in the mesher, clay joins across the faces of cells, and air across their edges too.
static bool speck_grow(speck *s, const grid *g, int3 seed) {
    const int_box around = {{-1, -1, -1}, {1, 1, 1}};
    bool clay = grid_cell(g, seed) < 0;
    s->cells[0] = seed;
    s->count = 1;
    for (size_t next = 0; next < s->count; next++) {
        int3 step = around.min;
        do {
            bool joined = abs(step.x) + abs(step.y) + abs(step.z) <= (clay ? 1 : 2);
            if (joined && !speck_take(s, g, int3_add(s->cells[next], step), clay)) {
                return false;
            }
        } while (int_box_next(around, &step));
    }
    return true;
}

// `around` is 3 x 3 x 3 bricks. The row may lie one step outside the middle one.
static wide_short row_at(const brick *const *around, int brick_x, int y, int z) {
    const brick *b = around[1 + brick_x + 3 * (1 + (y >> 3)) + 9 * (1 + (z >> 3))];
    wide_short row;
    memcpy(&row, b->cells + brick_index(0, y & 7, z & 7), sizeof row);
    return row;
}

static bool any_lane(wide_short mask) {
    uint64_t halves[2];
    memcpy(halves, &mask, sizeof halves);
    return (halves[0] | halves[1]) != 0;
}

// The shallow cells with no deeper neighbour. Every speck has one, and little else does.
static wide_short row_seeds(const brick *const *around, int y, int z) {
    wide_short row = row_at(around, 0, y, z);
    wide_short seeds = (row <= DEEPEST_SPECK) & (row >= -DEEPEST_SPECK);
    if (!any_lane(seeds)) {
        return seeds;
    }
    wide_short before = __builtin_shufflevector(row, row, 0, 0, 1, 2, 3, 4, 5, 6);
    wide_short after = __builtin_shufflevector(row, row, 1, 2, 3, 4, 5, 6, 7, 7);
    before[0] = row_at(around, -1, y, z)[BRICK_SIDE - 1];
    after[BRICK_SIDE - 1] = row_at(around, 1, y, z)[0];
    const wide_short neighbours[6] = {
        before,
        after,
        row_at(around, 0, y - 1, z),
        row_at(around, 0, y + 1, z),
        row_at(around, 0, y, z - 1),
        row_at(around, 0, y, z + 1),
    };
    wide_short clay = row < 0; // inverting its bits turns the order around
    for (int i = 0; i < 6; i++) {
        wide_short depth = neighbours[i] ^ clay;
        // Of equally deep cells, only the first.
        seeds &= i % 2 ? depth <= (row ^ clay) : depth < (row ^ clay);
    }
    return seeds;
}

static bool search_brick(const grid *g, int3 at, cell_list *found) {
    const brick *around[27];
    grid_bricks(g, int_box_grow((int_box){at, at}, 1), around);
    for (int row = 0; row < BRICK_ROWS; row++) {
        int3 cell = {0, row % BRICK_SIDE, row / BRICK_SIDE};
        wide_short seeds = row_seeds(around, cell.y, cell.z);
        for (bool any = any_lane(seeds); any && cell.x < BRICK_SIDE; cell.x++) {
            int3 seed = int3_add(brick_first_cell(at), cell);
            speck s;
            if (seeds[cell.x] && speck_grow(&s, g, seed) && !ARRAY_PUSH(found, seed)) {
                return false;
            }
        }
    }
    return true;
}

static void search_blocks(void *user, size_t begin, size_t end, int worker) {
    (void)worker;
    speck_search *s = user;
    for (size_t i = begin; i < end; i++) {
        int3 first = block_first_brick(s->job, &s->job->blocks.blocks.items[i]);
        const brick *bricks[BLOCK_BRICKS];
        grid_bricks(s->grid, (int_box){first, int3_offset(first, BLOCK_BRICKS_ACROSS - 1)}, bricks);
        for (int index = 0; index < BLOCK_BRICKS; index++) {
            int3 at = int3_add(first, block_brick_place(index));
            if (!brick_is_uniform(bricks[index]) &&
                !search_brick(s->grid, at, &s->found[begin / BLOCKS_PER_TASK])) {
                s->failed = true;
            }
        }
    }
}

static bool flip_cell(grid *g, int3 cell) {
    int3 at = brick_of_cell(cell);
    int16_t cells[BRICK_CELLS];
    memcpy(cells, grid_brick(g, at)->cells, sizeof cells);
    int16_t *value = &cells[brick_index(cell.x & 7, cell.y & 7, cell.z & 7)];
    *value = (int16_t) ~*value;
    const brick *made = brick_create(g->context, cells);
    return made && grid_put(g, at, made);
}

// A speck may have several seeds, so each is grown again: after the first it is gone.
static bool remove_found(grid *g, const cell_list *seeds) {
    for (size_t i = 0; i < seeds->count; i++) {
        speck s;
        bool still_there = speck_grow(&s, g, seeds->items[i]);
        for (size_t cell = 0; still_there && cell < s.count; cell++) {
            if (!flip_cell(g, s.cells[cell])) {
                return false;
            }
        }
    }
    return true;
}

glaise_status remove_specks(const voxel_job *job, grid *g) {
    size_t tasks = job->blocks.blocks.count / BLOCKS_PER_TASK + 1;
    speck_search s = {.job = job, .grid = g, .found = calloc(tasks, sizeof *s.found)};
    if (!s.found) {
        return fail_memory(job->error);
    }
    glaise_status status =
        parallel_for_monitored(job->context, job->blocks.blocks.count, BLOCKS_PER_TASK,
                               search_blocks, &s, "removing specks", job->monitor, job->error);
    for (size_t i = 0; i < tasks; i++) {
        if (status == GLAISE_OK && (s.failed || !remove_found(g, &s.found[i]))) {
            status = memory_exhausted(job->context, job->error);
        }
        free(s.found[i].items);
    }
    free(s.found);
    return status;
}
