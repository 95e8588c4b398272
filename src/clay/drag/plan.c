#include "clay/drag/plan.h"

// The reach at a fluidity of one half, in millimetres.
static const double MIDDLE_REACH = 100;

enum {
    LEAST_SIDE = BAND, // one layer of cubes around the clay must cover its band
    MARGIN_CUBES = 4,  // of still clay around what moves
};

// A reach is at least this many cubes, or the lattice could not follow it.
static const double LEAST_REACH = 1.5;

// The smooth map carries a cube's motion this many cubes further.
static const double MAP_OVERHANG = 2;

// A brick of band stands for about this much surface, in square cells.
static const double AREA_PER_BRICK = 27;

double local_fluidity(const clay_state *state, double fluidity, glaise_vec3 point) {
    int3 cell = int3_floor(glaise_vec3_add(point, (glaise_vec3){0.5, 0.5, 0.5}));
    return fmin(fmax(fluidity + layer_amount(grid_cell(&state->layers[LAYER_WETNESS], cell)), 0),
                1);
}

// In cells; infinite at a fluidity of 0.
static double reach_at(double fluidity, double cell, double least) {
    return fluidity > 0 ? fmax(MIDDLE_REACH * (1 - fluidity) / fluidity / cell, least) : INFINITY;
}

typedef struct bulk {
    int_box within;
    double volume, area;
} bulk;

static grid_step measure_region(void *user, grid_region region) {
    bulk *b = user;
    if (!region.content) {
        return GRID_ENTER;
    }
    int3 size = int_box_size(int_box_intersect(region.box, b->within));
    b->volume += (double)size.x * size.y * size.z * region.content->mass / CELL_UNIT;
    b->area += brick_is_uniform(region.content) ? 0 : AREA_PER_BRICK;
    return GRID_SKIP;
}

static int choose_side(const grid *g, int_box bricks, int budget) {
    bulk b = {.within = bricks};
    grid_walk(g, bricks, measure_region, &b);
    int side = LEAST_SIDE;
    while ((b.volume / side + 0.75 * b.area) / side / side > budget) {
        side++;
    }
    return side;
}

typedef struct planning {
    lattice *lattice;
    grip_list *grips;
    const clay_state *state;
    const grid *first;
    double fluidity;
    hold *tools;
    size_t count;
    int budget;
    double radius; // of the largest tool
} planning;

double plan_live_limit(const lattice *l, const lattice_cell *cell) {
    return REACHES_TO_REST - MAP_OVERHANG * l->cut.side * cell->per_reach;
}

static void find_live_cells(const planning *job) {
    lattice *l = job->lattice;
    double least = fmax(job->radius, LEAST_REACH * l->cut.side);
    for (int c = 0; c < l->cell_count; c++) {
        double fluidity = local_fluidity(job->state, job->fluidity, l->cut.chunks.items[c].center);
        l->cells[c].per_reach = 1 / reach_at(fluidity, job->state->cell, least);
    }
    for (size_t i = 0; i < job->grips->count; i++) {
        const grip *g = &job->grips->items[i];
        glaise_vec3 center = cube_center(l->cut.side, l->cut.chunks.items[g->chunk].cube);
        double outside = KERNEL_FOR(job->state->grid.context,
                                    solid_distance)(&job->tools[g->hand].shape, center);
        lattice_cell *cell = &l->cells[g->chunk];
        cell->remoteness = fmin(cell->remoteness, fmax(outside, 0) * cell->per_reach);
    }
    lattice_spread_remoteness(l, REACHES_TO_REST);
    int_box inner = int_box_grow(l->cut.box, 1 - MARGIN_CUBES);
    for (int c = 0; c < l->cell_count; c++) {
        int3 cube = l->cut.chunks.items[c].cube;
        l->cells[c].live = l->cells[c].remoteness < plan_live_limit(l, &l->cells[c]) &&
                           int_box_contains(inner, (int_box){cube, cube});
    }
}

static bool lay(const planning *job, int side, int_box cells) {
    lattice *l = job->lattice;
    lattice_release(l);
    l->first = job->first;
    job->grips->count = 0;
    int_box cubes = {cube_of_cell(side, cells.min), cube_of_cell(side, cells.max)};
    bool laid =
        chunks_create(&l->cut, &job->state->grid, side, int_box_grow(cubes, MARGIN_CUBES)) &&
        lattice_join(l);
    for (size_t i = 0; laid && i < job->count; i++) {
        laid = job->tools[i].radius == 0 ||
               grips_add_tool(job->grips, l, job->state, &job->tools[i], (int)i);
    }
    if (laid) {
        find_live_cells(job);
    }
    return laid;
}

static int_box bricks_in_reach(const planning *job) {
    bool painted = !grid_is_empty(&job->state->layers[LAYER_WETNESS]);
    double reach = reach_at(painted ? 0 : job->fluidity, job->state->cell,
                            fmax(job->radius, LEAST_REACH * LEAST_SIDE));
    int_box box = int_box_none();
    for (size_t i = 0; i < job->count; i++) {
        if (job->tools[i].radius > 0) {
            box = int_box_join(
                box, bricks_near(solid_bounds(&job->tools[i].shape), REACHES_TO_REST * reach));
        }
    }
    return grid_bounds(&job->state->grid, box);
}

// The first lattice also counted clay that turned out to be out of reach. If much of it was, a
// finer one over the rest is affordable.
static bool refine(const planning *job) {
    const lattice *l = job->lattice;
    int side = l->cut.side;
    int_box cells = int_box_none();
    int count = 0;
    for (int c = 0; c < l->cell_count; c++) {
        if (l->cells[c].remoteness < REACHES_TO_REST) {
            cells = int_box_join(cells, cube_cells(side, l->cut.chunks.items[c].cube));
            count++;
        }
    }
    int finer = int_max((int)ceil(side * cbrt((double)count / job->budget)), LEAST_SIDE);
    return count == 0 || finer > 0.8 * side || lay(job, finer, int_box_grow(cells, side));
}

bool plan_lattice(lattice *l, grip_list *grips, const clay_state *state, const grid *first,
                  double fluidity, hold *tools, size_t count, int budget) {
    planning job = {l, grips, state, first, fluidity, tools, count, budget, 0};
    for (size_t i = 0; i < count; i++) {
        job.radius = fmax(job.radius, tools[i].radius);
    }
    int_box bricks = bricks_in_reach(&job);
    if (int_box_is_empty(bricks)) {
        bricks = (int_box){{0, 0, 0}, {0, 0, 0}};
    }
    int_box cells = {brick_first_cell(bricks.min), brick_first_cell(int3_offset(bricks.max, 1))};
    return lay(&job, choose_side(&state->grid, bricks, budget), cells) && refine(&job) &&
           lattice_place_nodes(l);
}

bool plan_whole_lattice(lattice *l, const grid *g, int budget) {
    int_box bricks = grid_bounds(g, grid_extent());
    int side = choose_side(g, bricks, budget);
    int_box cubes = {cube_of_cell(side, brick_first_cell(bricks.min)),
                     cube_of_cell(side, brick_first_cell(int3_offset(bricks.max, 1)))};
    l->first = g;
    if (!chunks_create(&l->cut, g, side, cubes) || !lattice_join(l)) {
        return false;
    }
    for (int c = 0; c < l->cell_count; c++) {
        l->cells[c].live = true;
    }
    return lattice_place_nodes(l);
}
