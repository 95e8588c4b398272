#include "clay/press/contact.h"
#include "clay/shapes/sweep_wide.h"
#include "clay/site/stencil_wide.h"

// In cells: the rim starts this far from the wake, so that it does not narrow the groove.
static const float RIM_GAP = 0.25F;

// The rim's inner wall rises over this share of a tool's `near` distance.
static const float RIM_WALL = 0.25F;

// In cells: the deposit fades out over this height above a wheel's head.
static const float HEAD_GAP = 2;

static const float FIRST_CELL[3] = {0, 0, 0};

static float clearance(const sweep *s, int3 at) {
    return KERNEL(sweep_clearance)(s, bricks_center((int_box){at, at})) - (float)BRICK_RADIUS;
}

static void distances_to_cells(const sweep *s, int3 at, const float first_cell[3],
                               wide distances[BRICK_ROWS]) {
    wide3 points[BRICK_ROWS];
    for (int row = 0; row < BRICK_ROWS; row++) {
        points[row] = row_points(first_cell, row);
    }
    KERNEL(sweep_distances)(s, int3_to_vec3(brick_first_cell(at)), points, BRICK_ROWS, distances);
}

// The least stored value that a tool at these distances leaves.
WIDE_INLINE wide row_floor(wide distances, const shield *kept, int row) {
    wide floor = row_quantise(-distances);
    if (!kept->mask) {
        return floor;
    }
    wide first = row_values(kept->first_shape, row);
    wide frozen = 1.0F - row_freedom(kept->first_mask, row);
    return wide_round(floor - wide_at_least(floor - first, 0) * frozen);
}

void KERNEL(contact_measure)(const contact *c, int3 at, contact_field *field) {
    const float nudge = 1.0F / 32;
    wide distances[BRICK_ROWS];
    wide slopes[3][BRICK_ROWS];
    distances_to_cells(&c->sweep, at, FIRST_CELL, distances);
    for (int axis = 0; axis < 3; axis++) {
        float first[3] = {0, 0, 0};
        first[axis] = nudge;
        distances_to_cells(&c->sweep, at, first, slopes[axis]);
    }
    for (int row = 0; row < BRICK_ROWS; row++) {
        wide d = distances[row];
        wide3 out = {slopes[0][row] - d, slopes[1][row] - d, slopes[2][row] - d};
        out = wide3_scale(out, 1.0F / wide_at_least(wide3_norm(out), nudge / 4));
        wide_store(field->distances + row * BRICK_SIDE, d);
        wide_store(field->normals[0] + row * BRICK_SIDE, out.x);
        wide_store(field->normals[1] + row * BRICK_SIDE, out.y);
        wide_store(field->normals[2] + row * BRICK_SIDE, out.z);
    }
}

int64_t KERNEL(contact_cut)(const contact *c, int3 at, const brick *b, const shield *kept,
                            cell_mask *cells) {
    wide distances[BRICK_ROWS];
    distances_to_cells(&c->sweep, at, FIRST_CELL, distances);
    wide_int total = {0};
    for (int row = 0; row < BRICK_ROWS; row++) {
        wide old = row_values(b->cells, row);
        wide_int lost =
            row_mass(old) - row_mass(wide_max(old, row_floor(distances[row], kept, row)));
        if (kept->mask) {
            lost &= row_values(kept->mask, row) < (float)INT16_MAX;
        }
        row_set_bits(cells, row, lost > 0);
        total += lost;
    }
    return wide_sum(total);
}

void KERNEL(contact_prepare)(const contacts *tools, const shield *kept, work_brick *b) {
    wide nearest[BRICK_ROWS];
    wide3 points[BRICK_ROWS];
    glaise_vec3 origin = int3_to_vec3(brick_first_cell(b->at));
    for (int row = 0; row < BRICK_ROWS; row++) {
        points[row] = row_points(FIRST_CELL, row);
        nearest[row] = wide_splat(BAND);
    }
    memset(b->tension, 0, sizeof b->tension);
    b->active = (cell_mask){{0}};
    for (const contact *c = tools->items; c < tools->items + tools->count; c++) {
        float reach = c->share > 0 ? c->reach + REACH_MARGIN : BAND;
        float gap = clearance(&c->sweep, b->at);
        if (gap > reach) {
            continue;
        }
        wide distances[BRICK_ROWS];
        if (gap > BAND) {
            KERNEL(sweep_rough_distances)(&c->sweep, origin, points, BRICK_ROWS, distances, true);
        } else {
            KERNEL(sweep_distances)(&c->sweep, origin, points, BRICK_ROWS, distances);
        }
        for (int row = 0; gap <= BAND && row < BRICK_ROWS; row++) {
            nearest[row] = wide_min(nearest[row], distances[row]);
        }
        if (c->share == 0) {
            continue;
        }
        cell_mask in_reach;
        float per_near = 1 / c->near;
        for (int row = 0; row < BRICK_ROWS; row++) {
            float *tension = b->tension + row * BRICK_SIDE;
            wide_store(tension, wide_max(wide_load(tension),
                                         1.0F - wide_smoothstep(distances[row] * per_near)));
            row_set_bits(&in_reach, row, distances[row] < reach);
        }
        b->active = mask_either(b->active, in_reach);
    }
    for (int row = 0; row < BRICK_ROWS; row++) {
        wide_store_shorts(b->floor + row * BRICK_SIDE,
                          wide_to_int(row_floor(nearest[row], kept, row)));
    }
}

void KERNEL(contact_carve)(work_brick *b) {
    for (int row = 0; row < BRICK_ROWS; row++) {
        wide old = row_values(b->cells, row);
        row_write(b, row, old, old);
    }
    memcpy(b->cells, b->next, sizeof b->buffers[0]);
}

// The rows of a brick that cross the band, and the nearest surface point of each of their cells.
// Every cell takes the weight of that point, so the band moves as one and stays a distance.
typedef struct footing {
    int count;
    int rows[BRICK_ROWS];
    wide_int movable[BRICK_ROWS];
    wide3 points[BRICK_ROWS];
} footing;

static void find_footing(const site *s, const work_brick *b, footing *f) {
    neighbours around = site_neighbours(s, b);
    f->count = 0;
    for (int row = 0; row < BRICK_ROWS; row++) {
        wide value = row_values(b->cells, row);
        wide_int movable =
            (wide_abs(value) < (float)CELL_EMPTY) & wide_mask_from_bits(row_bits(&b->active, row));
        if (wide_bits(movable)) {
            wide3 gradient = row_gradient(b->cells, &around, row);
            wide depth =
                value * (1.0F / CELL_UNIT) / wide_at_least(wide3_norm(gradient), CELL_UNIT);
            f->rows[f->count] = row;
            f->movable[f->count] = movable;
            f->points[f->count++] =
                wide3_sub(row_points(FIRST_CELL, row), wide3_scale(gradient, depth));
        }
    }
}

static void add_reach(const contact *c, int3 at, const footing *f, wide *weights) {
    if (c->share == 0 || clearance(&c->sweep, at) > c->reach + BAND) {
        return;
    }
    wide distances[BRICK_ROWS];
    KERNEL(sweep_rough_distances)
    (&c->sweep, int3_to_vec3(brick_first_cell(at)), f->points, f->count, distances, true);
    float per_area = 1 / (c->reach * c->reach);
    for (int i = 0; i < f->count; i++) {
        wide falloff = wide_at_least(1.0F - distances[i] * distances[i] * per_area, 0);
        weights[i] += c->share * falloff * falloff * falloff;
    }
}

static void avoid_wake(const contact *c, int3 at, const footing *f, wide *clear) {
    float wall = RIM_WALL * c->near;
    float per_wall = 1 / wall;
    for (const sweep *passed = c->wake; passed < c->wake + c->wake_count; passed++) {
        if (clearance(passed, at) > RIM_GAP + wall + BAND) {
            continue;
        }
        wide distances[BRICK_ROWS];
        KERNEL(sweep_rough_distances)
        (passed, int3_to_vec3(brick_first_cell(at)), f->points, f->count, distances, false);
        for (int i = 0; i < f->count; i++) {
            clear[i] = wide_min(clear[i], (distances[i] - RIM_GAP) * per_wall);
        }
    }
}

void KERNEL(contact_weigh)(void *tools, const site *s, work_brick *b) {
    const contacts *all = tools;
    footing f;
    find_footing(s, b, &f);
    wide weights[BRICK_ROWS];
    wide clear[BRICK_ROWS];
    for (int i = 0; i < f.count; i++) {
        weights[i] = wide_splat(0);
        clear[i] = wide_splat(1);
    }
    for (size_t i = 0; f.count > 0 && i < all->count; i++) {
        add_reach(&all->items[i], b->at, &f, weights);
        avoid_wake(&all->items[i], b->at, &f, clear);
    }
    b->weighted_rows = 0;
    float head = (float)(all->head - brick_first_cell(b->at).y) + RIM_GAP;
    for (int i = 0; i < f.count; i++) {
        clear[i] = wide_min(clear[i], (f.points[i].y - head) * (1 / HEAD_GAP));
        wide weight = wide_keep(f.movable[i], weights[i] * wide_smoothstep(clear[i]));
        wide_store(b->weight + f.rows[i] * BRICK_SIDE, weight);
        b->weighted_rows |= (uint64_t)(wide_bits(weight > 0) != 0) << f.rows[i];
    }
}
