// Where rays along x cross a triangle. A point is inside the clay when the crossings before it do
// not sum to zero.
#pragma once

#include "clay/voxelise/skin.h"

// The side of edge a-b on which a ray passes. A ray that meets the edge counts as moved a hair
// along y and far less along z, so of two faces that share an edge or a corner only one is crossed.
static inline bool shadow_passes_left(double side, glaise_vec3 a, glaise_vec3 b) {
    if (side != 0) {
        return side > 0;
    }
    return a.z != b.z ? a.z > b.z : b.y > a.y;
}

static inline double shadow_side(glaise_vec3 a, glaise_vec3 b, double y, double z) {
    return (b.y - a.y) * (z - a.z) - (b.z - a.z) * (y - a.y);
}

/// 1 if the ray through (y, z) enters by the triangle's front, -1 if by its back, 0 if it misses.
/// Exact for snapped coordinates within the skin's bounds.
static inline int shadow_crossing(const triangle *t, double y, double z, double *x) {
    const glaise_vec3 *c = t->corners;
    double across_0 = shadow_side(c[1], c[2], y, z);
    double across_1 = shadow_side(c[2], c[0], y, z);
    double across_2 = shadow_side(c[0], c[1], y, z);
    bool left = shadow_passes_left(across_0, c[1], c[2]);
    double whole = across_0 + across_1 + across_2;
    if (left != shadow_passes_left(across_1, c[2], c[0]) ||
        left != shadow_passes_left(across_2, c[0], c[1]) || whole == 0) {
        return 0;
    }
    *x = c[0].x + (across_1 * (c[1].x - c[0].x) + across_2 * (c[2].x - c[0].x)) / whole;
    return left ? -1 : 1;
}

static inline bool shadow_is_empty(const triangle *t) {
    return shadow_side(t->corners[0], t->corners[1], t->corners[2].y, t->corners[2].z) == 0;
}

typedef struct span {
    double low, high;
} span;

/// The y that the triangle covers between two z, a little widened. Reversed if there is none.
static inline span shadow_span(const triangle *t, double z_low, double z_high) {
    const double rounding = 1e-6;
    span covered = {1e9, -1e9};
    for (int i = 0; i < 3; i++) {
        glaise_vec3 a = t->corners[i];
        glaise_vec3 b = t->corners[i == 2 ? 0 : i + 1];
        if (a.z == b.z || (a.z < z_low && b.z < z_low) || (a.z > z_high && b.z > z_high)) {
            continue;
        }
        double slope = (b.y - a.y) / (b.z - a.z);
        const double ends[2] = {a.z, b.z};
        for (int end = 0; end < 2; end++) {
            double z = ends[end] < z_low ? z_low : ends[end] > z_high ? z_high : ends[end];
            double y = a.y + slope * (z - a.z);
            covered.low = y < covered.low ? y : covered.low;
            covered.high = y > covered.high ? y : covered.high;
        }
    }
    return (span){covered.low - rounding, covered.high + rounding};
}
