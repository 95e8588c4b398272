#include "clay/cells_wide.h"
#include "clay/drag/trace.h"
#include "clay/drag/warp_wide.h"
#include "clay/sampling/tile.h"

enum { PROBES = 27, PROBE_GROUPS = (PROBES + WIDE_LANES - 1) / WIDE_LANES, MOST_NEWTON_STEPS = 6 };

// In cells, times the root of a cube's side. The warp bends over a cube, so a Newton step this
// short leaves an error of under a thousandth of a cell.
static const float CONVERGED = 0.05F;

// In cells. Pieces overlap by this much, since those beside the clay do not meet exactly.
static const float SEAM = 0.15F;

// In cubes from a piece's centre. Its polynomial means nothing further out.
static const float FARTHEST = 1.5F;

// In cells. Sources closer together than this are the same part of the clay.
static const float SAME_PART = 3;

static const int_box WHOLE_BRICK = {{0, 0, 0}, {BRICK_SIDE - 1, BRICK_SIDE - 1, BRICK_SIDE - 1}};

typedef struct tracing {
    const warp *warp;
    const warp_piece *piece;
    const clay_state *from;
    traced *out;
    int_box box; // the cells to trace, counted from the brick's first
    float side;
    float target[3]; // the brick's first cell, relative to the piece's origin
    float center[3]; // the piece's cube's, relative to the brick's first cell
    bool shared;     // other pieces lie in the same cube
    wide3
        middle; // the middle of the box, and where it comes from, and the inverse derivative there
    wide3 middle_from, inverse[3];
    cell_tile tile;
    float to_tile[3];
} tracing;

typedef struct inverted {
    wide3 at; // in the piece's u, v and w
    wide_int found;
    wide3 along[3], inverse[3];
} inverted;

WIDE_INLINE wide3 rows_times(const wide3 rows[3], wide3 v) {
    return (wide3){wide3_dot(rows[0], v), wide3_dot(rows[1], v), wide3_dot(rows[2], v)};
}

WIDE_INLINE wide largest_part(wide3 v) {
    return wide_max(wide_abs(v.x), wide_max(wide_abs(v.y), wide_abs(v.z)));
}

// Newton's method. It ends when the `wanted` lanes have converged.
WIDE_INLINE void invert(const tracing *job, wide3 cells, wide3 guess, wide_int wanted,
                        inverted *result) {
    wide3 target = wide3_add(cells, wide3_splat(job->target));
    float converged = CONVERGED / sqrtf(job->side);
    for (int i = 0; i < MOST_NEWTON_STEPS; i++) {
        guess = (wide3){wide_clamp(guess.x, -FARTHEST, FARTHEST),
                        wide_clamp(guess.y, -FARTHEST, FARTHEST),
                        wide_clamp(guess.z, -FARTHEST, FARTHEST)};
        warped w = warp_evaluate(job->piece, guess);
        warp_cofactors(&w, result->inverse);
        wide volume = wide3_dot(w.along[0], result->inverse[0]);
        wide per_volume = 1.0F / wide_at_least(volume, 0.01F * job->side * job->side * job->side);
        for (int axis = 0; axis < 3; axis++) {
            result->along[axis] = w.along[axis];
            result->inverse[axis] = wide3_scale(result->inverse[axis], per_volume);
        }
        wide3 step = rows_times(result->inverse, wide3_sub(target, w.position));
        guess = wide3_add(guess, step);
        result->found = (largest_part(step) < converged) & (volume > 0);
        // A lane that is plainly outside the cube need not converge.
        wanted &= largest_part(guess) < 0.6F + largest_part(step);
        if (!wide_bits(wanted & ~result->found)) {
            break;
        }
    }
    result->at = guess;
}

WIDE_INLINE wide3 first_guess(const tracing *job, wide3 cells) {
    return wide3_add(job->middle_from, rows_times(job->inverse, wide3_sub(cells, job->middle)));
}

// Relative to the brick's first cell.
WIDE_INLINE wide3 to_source(const tracing *job, wide3 at) {
    return wide3_add(wide3_scale(at, wide_splat(job->side)), wide3_splat(job->center));
}

// Three points along each axis, from `low` to `high`. Lanes past the last repeat it.
static wide3 probe_points(int group, const float low[3], const float high[3]) {
    wide3 points;
    for (int lane = 0; lane < WIDE_LANES; lane++) {
        int3 step = int3_offset(around_offset(int_min(group * WIDE_LANES + lane, PROBES - 1)), 1);
        points.x[lane] = low[0] + (high[0] - low[0]) * 0.5F * (float)step.x;
        points.y[lane] = low[1] + (high[1] - low[1]) * 0.5F * (float)step.y;
        points.z[lane] = low[2] + (high[2] - low[2]) * 0.5F * (float)step.z;
    }
    return points;
}

static glaise_bounds bounds_of(const wide3 points[PROBE_GROUPS]) {
    wide3 low = points[0];
    wide3 high = points[0];
    for (int i = 1; i < PROBE_GROUPS; i++) {
        low = (wide3){wide_min(low.x, points[i].x), wide_min(low.y, points[i].y),
                      wide_min(low.z, points[i].z)};
        high = (wide3){wide_max(high.x, points[i].x), wide_max(high.y, points[i].y),
                       wide_max(high.z, points[i].z)};
    }
    glaise_bounds bounds = {{low.x[0], low.y[0], low.z[0]}, {high.x[0], high.y[0], high.z[0]}};
    for (int lane = 1; lane < WIDE_LANES; lane++) {
        bounds.min =
            glaise_vec3_min(bounds.min, (glaise_vec3){low.x[lane], low.y[lane], low.z[lane]});
        bounds.max =
            glaise_vec3_max(bounds.max, (glaise_vec3){high.x[lane], high.y[lane], high.z[lane]});
    }
    return bounds;
}

static int_box cells_around(glaise_bounds bounds, glaise_vec3 origin, double margin) {
    const glaise_vec3 far = {4.0 * GLAISE_MAX_CELLS, 4.0 * GLAISE_MAX_CELLS,
                             4.0 * GLAISE_MAX_CELLS};
    glaise_vec3 ends[2] = {bounds.min, bounds.max};
    for (int i = 0; i < 2; i++) {
        ends[i] = vec3_add_scaled(glaise_vec3_add(ends[i], origin), (glaise_vec3){1, 1, 1},
                                  i ? margin : 1 - margin);
        ends[i] = glaise_vec3_min(glaise_vec3_max(ends[i], glaise_vec3_scale(far, -1)), far);
    }
    return (int_box){int3_floor(ends[0]), int3_floor(ends[1])};
}

int_box KERNEL(trace_landing)(const warp *w, const warp_piece *piece) {
    wide3 points[PROBE_GROUPS];
    for (int group = 0; group < PROBE_GROUPS; group++) {
        points[group] =
            warp_evaluate(piece, probe_points(group, (const float[3]){-0.5F, -0.5F, -0.5F},
                                              (const float[3]){0.5F, 0.5F, 0.5F}))
                .position;
    }
    // A curved face bulges a little between the probes.
    return cells_around(bounds_of(points), piece->origin, 0.5 + w->lattice->cut.side / 20.0);
}

static void offer(traced *t, int cell, float distance, const float source[3], float upheaval) {
    float *known = t->sources.points[cell];
    float apart = 0;
    for (int axis = 0; axis < 3; axis++) {
        apart += (source[axis] - known[axis]) * (source[axis] - known[axis]);
    }
    bool nearer = distance < t->nearest[cell];
    float loser = nearer ? t->nearest[cell] : distance;
    if (apart > SAME_PART * SAME_PART && loser < t->second[cell]) {
        t->second[cell] = loser;
    }
    if (nearer) {
        t->nearest[cell] = distance;
        t->upheaval[cell] = upheaval;
        memcpy(known, source, 3 * sizeof *known);
        t->sources.moved.slices[cell >> 6] |= UINT64_C(1) << (cell & 63);
    }
}

// In a cube that several pieces share, each maps only the band of its own clay.
static bool is_own(const tracing *job, const float source[3], float value,
                   const float gradient[3]) {
    glaise_vec3 point = glaise_vec3_add(int3_to_vec3(job->out->first),
                                        (glaise_vec3){source[0], source[1], source[2]});
    glaise_vec3 outward =
        glaise_vec3_normalize((glaise_vec3){gradient[0], gradient[1], gradient[2]});
    glaise_vec3 foot = vec3_add_scaled(point, outward, -fmax(value / CELL_UNIT + 0.5, 0));
    int owner = chunk_near_point(&job->warp->lattice->cut, foot);
    return owner != NO_CHUNK
               ? warp_piece_serves(job->warp, job->piece, owner)
               : value < CELL_UNIT && warp_piece_at(job->warp, point, foot) == job->piece;
}

typedef struct row_samples {
    wide value;
    wide3 gradient;
    unsigned lanes;
} row_samples;

static void sample_row(const tracing *job, wide3 source, unsigned lanes, row_samples *samples) {
    samples->value = samples->gradient.x = samples->gradient.y = samples->gradient.z =
        wide_splat(0);
    samples->lanes = lanes;
    wide3 in_tile = wide3_add(source, wide3_splat(job->to_tile));
    for (; lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        const float point[3] = {in_tile.x[lane], in_tile.y[lane], in_tile.z[lane]};
        float gradient[3] = {0, 0, 0};
        const int16_t *corner = cell_tile_locate(&job->tile, point, gradient);
        float value = corner[0];
        // One corner at the clamp puts the point more than two cells from the surface. Redistancing
        // rebuilds the band out there.
        if (abs(corner[0]) < CELL_EMPTY ||
            corner[0] != corner[1 + CELL_TILE_ROW + CELL_TILE_SLICE]) {
            value = cell_tile_cubic(&job->tile, point, gradient);
        } else {
            gradient[0] = gradient[1] = gradient[2] = 0;
        }
        if (value >= CELL_EMPTY ||
            (job->shared &&
             !is_own(job, (const float[3]){source.x[lane], source.y[lane], source.z[lane]}, value,
                     gradient))) {
            samples->lanes &= ~(1U << lane);
        }
        samples->value[lane] = value;
        samples->gradient.x[lane] = gradient[0];
        samples->gradient.y[lane] = gradient[1];
        samples->gradient.z[lane] = gradient[2];
    }
}

WIDE_INLINE wide strain_at(const tracing *job, const wide3 along[3]) {
    float per_area = 1 / (job->side * job->side);
    wide sum = wide_splat(0);
    for (int axis = 0; axis < 3; axis++) {
        wide stretch = wide3_dot(along[axis], along[axis]) * per_area - 1.0F;
        wide shear = wide3_dot(along[axis], along[(axis + 1) % 3]) * per_area;
        sum += stretch * stretch + 2.0F * shear * shear;
    }
    return wide_at_most(wide_sqrt(sum), 1);
}

// The warp stretches distances, so they are scaled back. Not at the clamp, where they mean nothing.
WIDE_INLINE wide true_distance(const tracing *job, const row_samples *samples, const inverted *at) {
    wide before = wide3_norm(samples->gradient) + 1.0F;
    wide after = wide3_norm(wide3_mix(at->inverse, samples->gradient)) * job->side + 1.0F;
    wide value = samples->value * (1.0F / CELL_UNIT);
    wide trust = wide_clamp(0.5F * ((float)BAND - wide_abs(value)), 0, 1);
    return wide_clamp(value * (1.0F + trust * (wide_clamp(before / after, 0.4F, 2.5F) - 1.0F)),
                      -BAND, BAND);
}

WIDE_INLINE wide3 row_cells(int y, int z) {
    return (wide3){wide_lane_numbers(), wide_splat((float)y), wide_splat((float)z)};
}

static void offer_row(const tracing *job, int y, int z, unsigned lanes, wide distance, wide3 source,
                      wide upheaval) {
    for (; lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        offer(job->out, brick_index(lane, y, z), distance[lane],
              (const float[3]){source.x[lane], source.y[lane], source.z[lane]}, upheaval[lane]);
    }
}

static void trace_row(const tracing *job, int y, int z, wide_int wanted) {
    wide3 cells = row_cells(y, z);
    wide3 guess = first_guess(job, cells);
    wanted &= largest_part(guess) < 0.5F + 2 / job->side;
    if (!wide_bits(wanted)) {
        return;
    }
    inverted at;
    invert(job, cells, guess, wanted, &at);
    wide3 source = to_source(job, at.at);
    row_samples samples;
    sample_row(job, source,
               wide_bits(wanted & at.found & (largest_part(at.at) < 0.5F + SEAM / job->side)),
               &samples);
    if (!samples.lanes) {
        return;
    }
    // Clay that has barely left a pin fades into its old cells. Clay from further off just arrives.
    int first = brick_index(0, y, z);
    wide moved = wide3_norm(wide3_sub(source, cells));
    wide arriving = wide_smoothstep(moved * (float)(1.5 / trace_pin_margin(job->warp)) - 1.0F);
    wide freedom = wide_max(wide_load(job->out->freedom + first), arriving);
    wide old = wide_from_int(wide_load_shorts(job->out->old + first)) * (1.0F / CELL_UNIT);
    wide distance = old + freedom * (true_distance(job, &samples, &at) - old);
    offer_row(job, y, z, samples.lanes, distance, source,
              freedom * moved / (moved + 1.0F) * (LEAST_UPHEAVAL + strain_at(job, at.along)));
}

// Reads the tile. Returns CELL_SOLID or CELL_EMPTY if the whole box comes from there, and otherwise
// 0.
static int32_t survey(tracing *job, int_box box) {
    const float low[3] = {(float)box.min.x, (float)box.min.y, (float)box.min.z};
    const float high[3] = {(float)box.max.x, (float)box.max.y, (float)box.max.z};
    const wide_int all = ~(wide_int){0};
    inverted at;
    job->middle = wide3_scale(wide3_add(wide3_splat(low), wide3_splat(high)), wide_splat(0.5F));
    invert(job, job->middle, (wide3){{0}, {0}, {0}}, all, &at);
    job->middle_from = at.at;
    memcpy(job->inverse, at.inverse, sizeof job->inverse);
    wide3 sources[PROBE_GROUPS];
    bool near = wide_bits(largest_part(at.at) < 0.8F);
    for (int group = 0; group < PROBE_GROUPS; group++) {
        wide3 cells = probe_points(group, low, high);
        invert(job, cells, first_guess(job, cells), (wide_int){0}, &at);
        sources[group] = to_source(job, at.at);
        near &= wide_bits(largest_part(at.at) < FARTHEST) == 255;
    }
    int_box cube = int_box_grow(cube_cells(job->warp->lattice->cut.side, job->piece->cube), 1);
    int_box probed = cells_around(bounds_of(sources), int3_to_vec3(job->out->first), 2);
    if (!int_box_overlaps(cube, probed)) {
        return CELL_EMPTY;
    }
    int3 size = int_box_size(probed);
    near &= int_max(size.x, int_max(size.y, size.z)) <= TILE_SPAN;
    int_box needed = near ? probed : int_box_intersect(cube, probed);
    const brick *only = cell_tile_only_brick(&job->from->grid, needed);
    if (only == &brick_empty || (only == &brick_solid && near && !job->shared)) {
        return only->cells[0];
    }
    cell_tile_read(&job->tile, &job->from->grid, needed);
    int3 shift = int3_sub(job->out->first, job->tile.first);
    memcpy(job->to_tile, (const float[3]){(float)shift.x, (float)shift.y, (float)shift.z},
           sizeof job->to_tile);
    int32_t sum = 0;
    for (int i = 0; near && i < PROBES; i++) {
        wide3 in_tile = wide3_add(sources[i / WIDE_LANES], wide3_splat(job->to_tile));
        int lane = i % WIDE_LANES;
        sum += (int32_t)cell_tile_linear(
            &job->tile, (const float[3]){in_tile.x[lane], in_tile.y[lane], in_tile.z[lane]});
    }
    return sum == PROBES * CELL_EMPTY                   ? CELL_EMPTY
           : sum == PROBES * CELL_SOLID && !job->shared ? CELL_SOLID
                                                        : 0;
}

void KERNEL(trace_piece)(const warp *w, const clay_state *from, const warp_piece *piece,
                         int_box landing, traced *t) {
    tracing job;
    job.warp = w;
    job.piece = piece;
    job.from = from;
    job.out = t;
    job.box = int_box_intersect(
        (int_box){int3_sub(landing.min, t->first), int3_sub(landing.max, t->first)}, WHOLE_BRICK);
    job.side = (float)w->lattice->cut.side;
    job.shared = warp_first_piece(w, piece->cube)->next >= 0;
    glaise_vec3 target = glaise_vec3_sub(int3_to_vec3(t->first), piece->origin);
    glaise_vec3 center =
        glaise_vec3_sub(cube_center(w->lattice->cut.side, piece->cube), int3_to_vec3(t->first));
    memcpy(job.target, (const float[3]){(float)target.x, (float)target.y, (float)target.z},
           sizeof job.target);
    memcpy(job.center, (const float[3]){(float)center.x, (float)center.y, (float)center.z},
           sizeof job.center);
    int32_t uniform = survey(&job, job.box);
    // Large cubes can vouch for a whole brick, which spares their neighbours the work.
    t->buried = uniform == CELL_SOLID && w->lattice->cut.side >= 2 * BRICK_SIDE &&
                survey(&job, WHOLE_BRICK) == CELL_SOLID;
    job.box = t->buried ? WHOLE_BRICK : job.box;
    wide_int wanted = (wide_lane_numbers() >= (float)job.box.min.x) &
                      (wide_lane_numbers() <= (float)job.box.max.x);
    if (t->buried && !state_has_layers(from)) {
        return;
    }
    for (int z = job.box.min.z; uniform != CELL_EMPTY && z <= job.box.max.z; z++) {
        for (int y = job.box.min.y; y <= job.box.max.y; y++) {
            if (uniform != CELL_SOLID) {
                trace_row(&job, y, z, wanted);
                continue;
            }
            unsigned lanes =
                wide_bits(wanted & (wide_load(t->nearest + brick_index(0, y, z)) > (float)-BAND));
            if (lanes) {
                offer_row(&job, y, z, lanes, wide_splat(-BAND),
                          to_source(&job, first_guess(&job, row_cells(y, z))), wide_splat(0));
            }
        }
    }
}

void KERNEL(trace_finish)(const traced *t, const int16_t *frozen, int16_t *cells,
                          brick_marks *marks) {
    cell_mask touched = mask_either(t->vacated, t->sources.moved);
    for (int row = 0; row < BRICK_ROWS; row++) {
        int first = row * BRICK_SIDE;
        wide old = wide_from_int(wide_load_shorts(t->old + first));
        wide value = row_quantise(wide_load(t->nearest + first));
        wide_int kept = (wide_load_shorts(frozen + first) == INT16_MAX) |
                        ((wide_load(t->freedom + first) == 0) & (value >= old));
        wide_int changed = wide_mask_from_bits(row_bits(&touched, row)) & ~kept;
        row_set_bits(&marks->changed, row, changed);
        wide_store_shorts(cells + first, wide_to_int(wide_select(changed, value, old)));
        wide_store_shorts(
            marks->upheaval + first,
            wide_to_int(wide_load(t->upheaval + first) * (float)UPHEAVAL_UNIT + 0.99F));
    }
}
