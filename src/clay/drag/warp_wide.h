// Evaluating and inverting one piece of a warp at eight points, for kernels.
#pragma once

#include "base/wide.h"
#include "clay/drag/warp.h"

typedef struct warped {
    wide3 position; ///< relative to the piece's origin
    wide3 along[3]; ///< its derivatives by u, v and w
} warped;

typedef struct parabola {
    wide value, slope;
} parabola;

WIDE_INLINE parabola parabola_at(wide constant, wide linear, wide square, wide t) {
    wide rising = square * t;
    wide inner = linear + rising;
    return (parabola){constant + inner * t, inner + rising};
}

/// One coordinate, and its three derivatives.
WIDE_INLINE void warp_coordinate(const warp_piece *piece, int axis, wide3 at, wide out[4]) {
    wide value[3];
    wide by_u[3];
    wide by_v[3];
#pragma GCC unroll 3
    for (int k = 0; k < 3; k++) {
        parabola rows[3];
#pragma GCC unroll 3
        for (int j = 0; j < 3; j++) {
            const float(*terms)[3] = piece->terms + 3 * j + 9 * k;
            rows[j] = parabola_at(wide_splat(terms[0][axis]), wide_splat(terms[1][axis]),
                                  wide_splat(terms[2][axis]), at.x);
        }
        parabola slice = parabola_at(rows[0].value, rows[1].value, rows[2].value, at.y);
        value[k] = slice.value;
        by_v[k] = slice.slope;
        by_u[k] = parabola_at(rows[0].slope, rows[1].slope, rows[2].slope, at.y).value;
    }
    parabola whole = parabola_at(value[0], value[1], value[2], at.z);
    out[0] = whole.value;
    out[1] = parabola_at(by_u[0], by_u[1], by_u[2], at.z).value;
    out[2] = parabola_at(by_v[0], by_v[1], by_v[2], at.z).value;
    out[3] = whole.slope;
}

WIDE_INLINE warped warp_evaluate(const warp_piece *piece, wide3 at) {
    wide v[3][4];
    for (int axis = 0; axis < 3; axis++) {
        warp_coordinate(piece, axis, at, v[axis]);
    }
    return (warped){
        {v[0][0], v[1][0], v[2][0]},
        {{v[0][1], v[1][1], v[2][1]}, {v[0][2], v[1][2], v[2][2]}, {v[0][3], v[1][3], v[2][3]}}};
}

WIDE_INLINE wide3 wide3_cross(wide3 a, wide3 b) {
    return (wide3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// The rows of the derivative's inverse, times its determinant. As columns, they carry a normal.
WIDE_INLINE void warp_cofactors(const warped *w, wide3 cofactors[3]) {
    cofactors[0] = wide3_cross(w->along[1], w->along[2]);
    cofactors[1] = wide3_cross(w->along[2], w->along[0]);
    cofactors[2] = wide3_cross(w->along[0], w->along[1]);
}

WIDE_INLINE wide3 wide3_mix(const wide3 columns[3], wide3 by) {
    return wide3_add(wide3_add(wide3_scale(columns[0], by.x), wide3_scale(columns[1], by.y)),
                     wide3_scale(columns[2], by.z));
}
