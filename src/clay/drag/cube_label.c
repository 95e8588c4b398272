// Finding the connected parts of the clay in one cube, by joining runs of cells that overlap.
#include "base/sets.h"
#include "clay/drag/chunks.h"

typedef struct labelling {
    int side;
    int_box cells, box;
    const brick **bricks;
    ARRAY(cell_run) runs;
    uint32_t *row_starts;
} labelling;

static bool add_run(labelling *job, size_t row_start, int from, int to) {
    if (job->runs.count > row_start && job->runs.items[job->runs.count - 1].to == from) {
        job->runs.items[job->runs.count - 1].to = (uint16_t)to;
        return true;
    }
    return ARRAY_PUSH(&job->runs, (cell_run){(uint16_t)from, (uint16_t)to, 0});
}

static bool read_row(labelling *job, int y, int z) {
    int3 size = int_box_size(job->box);
    const brick **across =
        job->bricks +
        (size_t)size.x * (size_t)((y >> 3) - job->box.min.y + size.y * ((z >> 3) - job->box.min.z));
    size_t row_start = job->runs.count;
    for (int i = 0; i < size.x; i++) {
        int first = (job->box.min.x + i) * BRICK_SIDE - job->cells.min.x;
        unsigned bits = (unsigned)(across[i]->inside.slices[z & 7] >> (8 * (y & 7))) & 255;
        while (bits) {
            unsigned after = bits + (bits & -bits);
            int from = int_max(first + __builtin_ctz(bits), 0);
            int to = int_min(first + __builtin_ctz(after), job->side);
            if (from < to && !add_run(job, row_start, from, to)) {
                return false;
            }
            bits &= after;
        }
    }
    return true;
}

static void join_rows(const labelling *job, uint32_t *parents, int row, int other) {
    const cell_run *runs = job->runs.items;
    uint32_t a = job->row_starts[row];
    uint32_t b = job->row_starts[other];
    while (a < job->row_starts[row + 1] && b < job->row_starts[other + 1]) {
        if (runs[a].from < runs[b].to && runs[b].from < runs[a].to) {
            sets_join(parents, a, b);
        }
        *(runs[a].to < runs[b].to ? &a : &b) += 1;
    }
}

// Returns the number of parts, or -1 if memory ran out.
static int number_runs(labelling *job) {
    uint32_t *parents = array_allocate(job->runs.count, sizeof *parents);
    if (!parents) {
        return -1;
    }
    sets_start(parents, job->runs.count);
    for (int row = 1; row < job->side * job->side; row++) {
        if (row % job->side) {
            join_rows(job, parents, row, row - 1);
        }
        if (row >= job->side) {
            join_rows(job, parents, row, row - job->side);
        }
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < job->runs.count; i++) {
        uint32_t root = sets_find(parents, i);
        job->runs.items[i].chunk = root == i ? count++ : job->runs.items[root].chunk;
    }
    free(parents);
    return (int)count;
}

// Adds a box of cells, counted from the cube's first, to the octants that it overlaps.
static void add_cells(chunk *c, int side, int_box cells) {
    int half = side / 2;
    int_box octants = {{cells.min.x >= half, cells.min.y >= half, cells.min.z >= half},
                       {cells.max.x >= half, cells.max.y >= half, cells.max.z >= half}};
    int3 at = octants.min;
    do {
        int3 last = int3_offset(int3_scale(at, side - half), half - 1);
        int_box part = int_box_intersect(cells, (int_box){int3_scale(at, half), last});
        int3 size = int_box_size(part);
        double count = (double)size.x * size.y * size.z;
        int octant = at.x + 2 * at.y + 4 * at.z;
        c->octant_cells[octant] += count;
        glaise_vec3 moment =
            glaise_vec3_scale(int3_to_vec3(int3_add(part.min, part.max)), count / 2);
        c->octant_centers[octant] = glaise_vec3_add(c->octant_centers[octant], moment);
    } while (int_box_next(octants, &at));
}

static void finish_chunk(chunk *c, int3 cube, int side) {
    glaise_vec3 first = int3_to_vec3(int3_scale(cube, side));
    double cells = 0;
    for (int i = 0; i < 8; i++) {
        cells += c->octant_cells[i];
        c->center = glaise_vec3_add(c->center, c->octant_centers[i]);
        c->octant_centers[i] = glaise_vec3_add(
            first, glaise_vec3_scale(c->octant_centers[i], 1 / fmax(c->octant_cells[i], 1)));
    }
    c->cube = cube;
    c->center = glaise_vec3_add(first, glaise_vec3_scale(c->center, 1 / cells));
    c->fill = cells / side / side / side;
}

static bool measure_chunks(clay_cube *cube, int side) {
    cube->found = calloc((size_t)cube->chunk_count + 1, sizeof *cube->found);
    if (!cube->found) {
        return false;
    }
    if (!cube->row_starts) {
        add_cells(cube->found, side, cube_cells(side, (int3){0, 0, 0}));
    }
    for (int row = 0; cube->row_starts && cube->runs && row < side * side; row++) {
        for (uint32_t i = cube->row_starts[row]; i < cube->row_starts[row + 1]; i++) {
            cell_run run = cube->runs[i];
            add_cells(&cube->found[run.chunk], side,
                      (int_box){{run.from, row % side, row / side},
                                {run.to - 1, row % side, row / side}});
        }
    }
    for (int i = 0; i < cube->chunk_count; i++) {
        finish_chunk(&cube->found[i], cube->at, side);
    }
    return true;
}

static bool label_rows(labelling *job, clay_cube *cube) {
    int rows = job->side * job->side;
    job->row_starts = cube->row_starts = array_allocate((size_t)rows + 1, sizeof *cube->row_starts);
    bool read = job->row_starts != NULL;
    for (int row = 0; read && row < rows; row++) {
        job->row_starts[row] = (uint32_t)job->runs.count;
        read =
            read_row(job, job->cells.min.y + row % job->side, job->cells.min.z + row / job->side);
    }
    cube->runs = job->runs.items;
    if (!read) {
        return false;
    }
    job->row_starts[rows] = (uint32_t)job->runs.count;
    cube->chunk_count = job->runs.items ? number_runs(job) : 0;
    return cube->chunk_count >= 0;
}

bool cube_label(clay_cube *cube, const grid *g, int side) {
    labelling job = {.side = side, .cells = cube_cells(side, cube->at)};
    job.box = (int_box){brick_of_cell(job.cells.min), brick_of_cell(job.cells.max)};
    int3 size = int_box_size(job.box);
    size_t count = (size_t)size.x * (size_t)size.y * (size_t)size.z;
    job.bricks = array_allocate(count, sizeof *job.bricks);
    if (!job.bricks) {
        return false;
    }
    grid_bricks(g, job.box, job.bricks);
    bool solid = true;
    for (size_t i = 0; i < count; i++) {
        solid &= job.bricks[i]->mass == brick_solid.mass;
    }
    cube->chunk_count = solid;
    bool labelled = (solid || label_rows(&job, cube)) && measure_chunks(cube, side);
    free(job.bricks);
    return labelled;
}
