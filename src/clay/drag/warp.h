// The warp: a smooth map of the clay and its band, as the quadratic B-spline of the lattice's
// controls. It is made of one polynomial patch for each chunk, and for each control beside the
// clay.
#pragma once

#include "clay/drag/body.h"

typedef struct warp_piece {
    int3 cube;
    int chunk;            ///< NO_CHUNK beside the clay
    int controls[AROUND]; ///< -1 where there is none
    int next;             ///< another piece in the same cube, or -1
    bool moving;
    glaise_vec3 origin;     ///< the polynomial gives positions relative to this
    float terms[AROUND][3]; ///< of u^i v^j w^k at `i + 3 j + 9 k`, where u, v and w are 0 at the
                            ///< cube's centre and one half at its faces
} warp_piece;

typedef struct warp_control {
    glaise_vec3 shift;
    mat3 slope; ///< of the shift, for each cube of distance
    double weight;
} warp_control;

typedef struct warp {
    const lattice *lattice;
    uint64_t layout;  ///< differs between any two warps of one context
    uint64_t version; ///< counts the updates
    warp_control *controls;
    mat3 *slopes;             ///< for each chunk
    ARRAY(warp_piece) pieces; ///< the chunks' come first, in their order
    brick_map first_piece;    ///< by cube
    int_box cubes;            ///< around all the pieces that may move
} warp;

/// Release it even on failure. False if memory ran out.
bool warp_create(warp *w, glaise_context *context, const lattice *l);

void warp_release(warp *w);

/// Follows the body's nodes. Returns whether any piece is moving.
bool warp_update(warp *w, const body *b);

/// The bricks that it may move.
int_box warp_bricks(const warp *w);

/// NULL if there is none.
static inline const warp_piece *warp_first_piece(const warp *w, int3 cube) {
    uint32_t index = brick_map_find(&w->first_piece, cube);
    return index == BRICK_MAP_ABSENT ? NULL : &w->pieces.items[index];
}

static inline const warp_piece *warp_next_piece(const warp *w, const warp_piece *piece) {
    return piece->next < 0 ? NULL : &w->pieces.items[piece->next];
}

/// Whether a piece maps the clay of a chunk, and the band around it.
bool warp_piece_serves(const warp *w, const warp_piece *piece, int chunk_index);

/// The piece that maps a point, or NULL. `foot` is a point just inside the clay that it belongs to.
const warp_piece *warp_piece_at(const warp *w, glaise_vec3 point, glaise_vec3 foot);

/// Where a point goes, and the map's derivative there.
KERNEL_DECLARE(glaise_vec3, warp_point, const warp *w, const warp_piece *piece, glaise_vec3 point,
               mat3 *derivative);
