#include "clay/brushes/dabs/round.h"

#include "clay/sampling/tile.h"

#include <string.h>

// In cells. The band is rebuilt ahead of the surface by about this much in a round.
static const double MOST_LIFT = 0.75;

// In cells: the farthest that a round drags, which sets how much of the grid a brick must read.
enum { MOST_DRAG = 3 };

typedef struct round_job {
    const dab_group *group;
    double portion;
    atomic_int peak; // the largest lift beside the surface, in stored units
    double scale;
} round_job;

bool group_reaches(const void *group, const site *s, int3 at) {
    const dab_group *g = group;
    bool near = false;
    for (const dab *d = g->dabs; d < g->dabs + g->count && !near; d++) {
        near = bricks_distance((int_box){at, at}, d->tool.center) < dab_reach(g->rule, d) + BAND;
    }
    return near && int_box_contains(int_box_grow(s->box, -1), (int_box){at, at});
}

cell_mask group_cells(const dab_group *group, int3 at) {
    cell_mask cells = {{0}};
    for (const dab *d = group->dabs; d < group->dabs + group->count; d++) {
        double radius = dab_reach(group->rule, d) + BAND;
        if (bricks_distance((int_box){at, at}, d->tool.center) < radius) {
            cells = mask_either(cells, cells_within(at, d->tool.center, radius));
        }
    }
    return mask_without(cells, group->site->masks[0][site_slot_at(group->site, at)]);
}

typedef struct motion {
    double lift, weight;
    glaise_vec3 drag;
    bool touched;
} motion;

static motion motion_of(const dab_group *group, const foot *f, double portion) {
    motion sum = {0};
    for (const dab *d = group->dabs; d < group->dabs + group->count; d++) {
        spot s;
        if (!spot_of(group->rule, d, f, &s)) {
            continue;
        }
        double dose = portion * d->dose;
        if (group->rule->drag) {
            sum.drag = glaise_vec3_add(
                sum.drag, glaise_vec3_scale(dab_to_grid(d, group->rule->drag(d, &s)), dose));
        } else {
            sum.lift += dose * group->rule->lift(d, &s);
        }
        sum.weight += s.weight * d->dose;
        sum.touched |= s.weight > 0 || sum.lift != 0;
    }
    return sum;
}

// The lift that gives a cell the distance of the place that it is dragged from.
static double dragged_lift(const cell_tile *tile, int3 at, const foot *f, glaise_vec3 drag) {
    int3 cell = int3_sub(int3_add(brick_first_cell(at), brick_offset(f->cell)), tile->first);
    const float source[3] = {(float)(cell.x - drag.x), (float)(cell.y - drag.y),
                             (float)(cell.z - drag.z)};
    float gradient[3];
    return f->height - (double)cell_tile_cubic(tile, source, gradient) / CELL_UNIT;
}

// The brushes use no surface tension, so its place in a work brick holds the lifts.
static void find_lifts(void *user, const site *s, work_brick *b) {
    round_job *job = user;
    foot feet[BRICK_CELLS];
    b->active = group_cells(job->group, b->at);
    size_t count = find_feet(s, b->at, b->active, BAND, feet);
    cell_tile tile;
    int3 first = brick_first_cell(b->at);
    const bool drags = job->group->rule->drag != NULL;
    if (drags && count > 0) {
        cell_tile_read(
            &tile, s->grid,
            int_box_grow((int_box){first, int3_offset(first, BRICK_SIDE - 1)}, MOST_DRAG));
    }
    memset(b->tension, 0, sizeof b->tension);
    memset(b->weight, 0, sizeof b->weight);
    b->weighted_rows = 0;
    double peak = 0;
    for (const foot *f = feet; f < feet + count; f++) {
        motion m = motion_of(job->group, f, job->portion);
        bool beside_surface = fabs(f->height) < 1;
        if (!m.touched) {
            b->active.slices[f->cell >> 6] &= ~((uint64_t)beside_surface << (f->cell & 63));
            continue;
        }
        if (drags) {
            m.lift = dragged_lift(&tile, b->at, f, m.drag);
        }
        b->tension[f->cell] = (float)m.lift;
        b->weight[f->cell] = (float)m.weight;
        b->weighted_rows |= (uint64_t)(m.weight > 0) << f->cell / BRICK_SIDE;
        peak = beside_surface && fabs(m.lift) > peak ? fabs(m.lift) : peak;
    }
    int own = (int)ceil(fmin(peak, GLAISE_MAX_CELLS) * CELL_UNIT);
    int known = atomic_load(&job->peak);
    while (known < own && !atomic_compare_exchange_weak(&job->peak, &known, own)) {
    }
}

static void apply_lifts(void *user, const site *s, work_brick *b) {
    (void)s;
    const float scale = (float)(((const round_job *)user)->scale * CELL_UNIT);
    for (int cell = 0; cell < BRICK_CELLS; cell++) {
        // Counted from the band's floor, so that cutting off the fraction rounds to the nearest.
        float above_floor = (float)(b->cells[cell] - CELL_SOLID) + 0.5F - scale * b->tension[cell];
        b->cells[cell] =
            (int16_t)int_min(int_max((int32_t)above_floor + CELL_SOLID, CELL_SOLID), CELL_EMPTY);
    }
}

double group_move_surface(const dab_group *group, double portion) {
    round_job job = {.group = group, .portion = portion, .scale = 1};
    site_each(group->site, 0, find_lifts, &job);
    if (!group->rule->drag && job.peak > MOST_LIFT * CELL_UNIT) {
        job.scale = 1 / ceil(job.peak / (MOST_LIFT * CELL_UNIT));
    }
    site_each(group->site, 0, apply_lifts, &job);
    return portion * job.scale;
}

static void find_shifts(const void *group, const site *s, int3 at,
                        glaise_vec3 shifts[BRICK_CELLS]) {
    foot feet[BRICK_CELLS];
    size_t count = find_feet(s, at, group_cells(group, at), BAND, feet);
    memset(shifts, 0, BRICK_CELLS * sizeof *shifts);
    for (const foot *f = feet; f < feet + count; f++) {
        shifts[f->cell] = motion_of(group, f, 1).drag;
    }
}

site_flow group_flow(const dab_group *group) {
    return (site_flow){group_reaches, find_shifts, group};
}
