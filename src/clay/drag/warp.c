#include "clay/drag/warp.h"

#include "base/pool.h"

#include <string.h>

enum { PIECES_PER_TASK = 256 };

// In cells. A control that moved less than this stays still, so that the clay around it keeps its
// very bits. Up to twice this, it catches up smoothly.
static const double STILL = 0.01;

static bool add_piece(warp *w, int3 cube, int chunk_index, int control) {
    uint32_t *first = brick_map_insert(&w->first_piece, cube);
    if (!first) {
        return false;
    }
    warp_piece piece = {
        .cube = cube, .chunk = chunk_index, .next = *first == BRICK_MAP_ABSENT ? -1 : (int)*first};
    for (int i = 0; i < AROUND; i++) {
        piece.controls[i] =
            chunk_index == NO_CHUNK ? -1 : w->lattice->cells[chunk_index].controls[i];
    }
    piece.controls[AROUND_SELF] = control;
    *first = (uint32_t)w->pieces.count;
    return ARRAY_PUSH(&w->pieces, piece);
}

// A piece beside the clay learns its controls from the chunks around it.
static void lend_controls(warp *w, int chunk_index, const int *piece_of_control) {
    const int *controls = w->lattice->cells[chunk_index].controls;
    for (int i = 0; i < AROUND; i++) {
        if (w->lattice->controls[controls[i]].chunk != NO_CHUNK) {
            continue;
        }
        warp_piece *piece = &w->pieces.items[piece_of_control[controls[i]]];
        for (int j = 0; j < AROUND; j++) {
            int index = around_index(int3_sub(around_offset(j), around_offset(i)));
            if (index >= 0 && piece->controls[index] < 0) {
                piece->controls[index] = controls[j];
            }
        }
    }
}

bool warp_create(warp *w, glaise_context *context, const lattice *l) {
    *w = (warp){.lattice = l,
                .layout = atomic_fetch_add(&context->serial, 1) + 1,
                .cubes = int_box_none(),
                .controls = array_allocate((size_t)l->control_count, sizeof *w->controls),
                .slopes = calloc((size_t)l->cell_count + 1, sizeof *w->slopes)};
    int *piece_of_control = calloc((size_t)l->control_count + 1, sizeof *piece_of_control);
    bool made = w->controls && w->slopes && piece_of_control &&
                ARRAY_RESERVE(&w->pieces, (size_t)l->control_count);
    for (int c = 0; made && c < l->cell_count; c++) {
        int3 cube = l->cut.chunks.items[c].cube;
        made = add_piece(w, cube, c, l->cells[c].controls[AROUND_SELF]);
        w->cubes = l->cells[c].live ? int_box_join(w->cubes, int_box_grow((int_box){cube, cube}, 3))
                                    : w->cubes;
    }
    for (int control = 0; made && control < l->control_count; control++) {
        piece_of_control[control] = (int)w->pieces.count;
        made = l->controls[control].chunk != NO_CHUNK ||
               add_piece(w, l->controls[control].cube, NO_CHUNK, control);
    }
    for (int c = 0; made && c < l->cell_count; c++) {
        lend_controls(w, c, piece_of_control);
    }
    free(piece_of_control);
    return made;
}

void warp_release(warp *w) {
    free(w->controls);
    free(w->slopes);
    free(w->pieces.items);
    brick_map_release(&w->first_piece);
    *w = (warp){0};
}

// A control in the clay sits at its cube's centre. One beside it is extrapolated from the chunks
// around, to second order where there is a chunk behind.
static void vote(warp *w, const body *b, int chunk_index) {
    static const double by_distance[4] = {1, 1, 0.1, 0.01};
    const lattice *l = w->lattice;
    const chunk *c = &l->cut.chunks.items[chunk_index];
    bool live = l->cells[chunk_index].live;
    glaise_vec3 center = cube_center(l->cut.side, c->cube);
    glaise_vec3 shift =
        live ? glaise_vec3_sub(body_carry(b, chunk_index, center), center) : (glaise_vec3){0, 0, 0};
    for (int i = 0; i < AROUND; i++) {
        if (i != AROUND_SELF && lattice_neighbour(l, chunk_index, i) != NO_CHUNK) {
            continue;
        }
        int3 offset = around_offset(i);
        double weight =
            (c->fill + 0.05) * by_distance[abs(offset.x) + abs(offset.y) + abs(offset.z)];
        warp_control *control = &w->controls[l->cells[chunk_index].controls[i]];
        control->weight += weight;
        if (live) {
            int behind = lattice_neighbour(l, chunk_index, AROUND - 1 - i);
            mat3 slope = w->slopes[chunk_index];
            slope = behind == NO_CHUNK
                        ? slope
                        : mat3_add_scaled(mat3_scale(slope, 1.5), w->slopes[behind], -0.5);
            control->shift = vec3_add_scaled(
                control->shift, glaise_vec3_add(shift, mat3_apply(slope, int3_to_vec3(offset))),
                weight);
            control->slope = mat3_add_scaled(control->slope, slope, weight);
        }
    }
}

static void settle_control(warp_control *control) {
    double t = fmin(fmax(glaise_vec3_norm(control->shift) / control->weight / STILL - 1, 0), 1);
    double share = t * t * (3 - 2 * t) / control->weight;
    control->shift = glaise_vec3_scale(control->shift, share);
    control->slope = mat3_scale(control->slope, share);
}

// From three control values to the coefficients of 1, u and u^2, along one axis.
static void to_powers(float terms[AROUND][3], int stride) {
    for (int i = 0; i < AROUND; i++) {
        for (int axis = 0; i / stride % 3 == 0 && axis < 3; axis++) {
            float a = terms[i][axis];
            float b = terms[i + stride][axis];
            float c = terms[i + 2 * stride][axis];
            terms[i][axis] = (a + 6 * b + c) / 8;
            terms[i + stride][axis] = (c - a) / 2;
            terms[i + 2 * stride][axis] = (a - 2 * b + c) / 2;
        }
    }
}

static void fit_piece(const warp *w, warp_piece *piece) {
    int side = w->lattice->cut.side;
    const warp_control *own = &w->controls[piece->controls[AROUND_SELF]];
    piece->moving = false;
#pragma GCC unroll 27
    for (int i = 0; i < AROUND; i++) {
        glaise_vec3 shift =
            piece->controls[i] >= 0
                ? w->controls[piece->controls[i]].shift
                : glaise_vec3_add(own->shift,
                                  mat3_apply(own->slope, int3_to_vec3(around_offset(i))));
        piece->moving |= glaise_vec3_dot(shift, shift) > 0;
        shift = glaise_vec3_sub(shift, own->shift);
        piece->terms[i][0] = (float)shift.x;
        piece->terms[i][1] = (float)shift.y;
        piece->terms[i][2] = (float)shift.z;
    }
    if (piece->moving) {
        to_powers(piece->terms, 1);
        to_powers(piece->terms, 3);
        to_powers(piece->terms, 9);
    }
    piece->origin = glaise_vec3_add(cube_center(side, piece->cube), own->shift);
    piece->terms[1][0] += (float)side;
    piece->terms[3][1] += (float)side;
    piece->terms[9][2] += (float)side;
}

static void fit_pieces(void *user, size_t begin, size_t end, int worker) {
    (void)worker;
    warp *w = user;
    for (warp_piece *piece = w->pieces.items + begin; piece < w->pieces.items + end; piece++) {
        if (w->version == 1 || int_box_contains(w->cubes, (int_box){piece->cube, piece->cube})) {
            fit_piece(w, piece);
        }
    }
}

bool warp_update(warp *w, const body *b) {
    const lattice *l = w->lattice;
    w->version++;
    memset(w->controls, 0, (size_t)l->control_count * sizeof *w->controls);
    for (const element *el = b->elements; el < b->elements + b->element_count; el++) {
        w->slopes[el->chunk] = mat3_scale(
            mat3_add_scaled(body_deformation(b, el->chunk), mat3_identity(), -1), l->cut.side);
    }
    for (int c = 0; c < l->cell_count; c++) {
        vote(w, b, c);
    }
    bool moving = false;
    for (int i = 0; i < l->control_count; i++) {
        settle_control(&w->controls[i]);
        moving |= glaise_vec3_dot(w->controls[i].shift, w->controls[i].shift) > 0;
    }
    parallel_for(b->context, w->pieces.count, PIECES_PER_TASK, fit_pieces, w);
    return moving;
}

bool warp_piece_serves(const warp *w, const warp_piece *piece, int chunk_index) {
    int index = around_index(int3_sub(piece->cube, w->lattice->cut.chunks.items[chunk_index].cube));
    return index == AROUND_SELF ? piece->chunk == chunk_index
                                : index >= 0 && w->lattice->cells[chunk_index].controls[index] ==
                                                    piece->controls[AROUND_SELF];
}

const warp_piece *warp_piece_at(const warp *w, glaise_vec3 point, glaise_vec3 foot) {
    int3 cell = int3_floor(glaise_vec3_add(point, (glaise_vec3){0.5, 0.5, 0.5}));
    const warp_piece *first = warp_first_piece(w, cube_of_cell(w->lattice->cut.side, cell));
    int owner = first && first->next >= 0 ? chunk_near_point(&w->lattice->cut, foot) : NO_CHUNK;
    for (const warp_piece *piece = first; owner != NO_CHUNK && piece;
         piece = warp_next_piece(w, piece)) {
        if (warp_piece_serves(w, piece, owner)) {
            return piece;
        }
    }
    // Clay that no chunk knows, such as a new rim, goes with the piece of the most clay.
    const warp_piece *best = first;
    for (const warp_piece *piece = first; piece; piece = warp_next_piece(w, piece)) {
        double weight = w->controls[piece->controls[AROUND_SELF]].weight;
        best = weight > w->controls[best->controls[AROUND_SELF]].weight ? piece : best;
    }
    return best;
}

int_box warp_bricks(const warp *w) {
    int side = w->lattice->cut.side;
    return int_box_is_empty(w->cubes)
               ? w->cubes
               : (int_box){brick_of_cell(cube_cells(side, w->cubes.min).min),
                           brick_of_cell(cube_cells(side, w->cubes.max).max)};
}
