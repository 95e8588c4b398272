// The exact distance to an ellipsoid, for kernels.
#pragma once

#include "base/wide.h"

/// `p` is in the ellipsoid's frame. The closest point is r^2 p / (r^2 + t) on each axis, for the t
/// that puts it on the surface. Newton's method finds t from below, on a form that is nearly
/// linear (the secular equation of More and Sorensen, 1983).
WIDE_INLINE wide ellipsoid_distance(wide3 p, const float radii[3]) {
    enum { NEWTON_STEPS = 6 };
    const float off_the_planes = 1e-3F; // on a plane of symmetry the closest point is not unique
    float least = radii[0] < radii[1] ? radii[0] : radii[1];
    least = least < radii[2] ? least : radii[2];
    wide at[3] = {p.x, p.y, p.z};
    float gap[3];
    wide shifted = wide_splat(0); // t + least^2, which keeps its precision deep inside
    for (int i = 0; i < 3; i++) {
        at[i] = wide_at_least(wide_abs(at[i]), off_the_planes);
        gap[i] = radii[i] * radii[i] - least * least;
        shifted = wide_max(shifted, at[i] * radii[i] - gap[i]);
    }
    for (int step = 0; step < NEWTON_STEPS; step++) {
        wide sum = wide_splat(0);
        wide slope = wide_splat(0);
        for (int i = 0; i < 3; i++) {
            wide inverse = 1.0F / (shifted + gap[i]);
            wide term = at[i] * radii[i] * inverse;
            sum += term * term;
            slope += term * term * inverse;
        }
        shifted += wide_at_least(sum * (wide_sqrt(sum) - 1.0F) / slope, 0);
    }
    wide3 normal = {at[0] / (shifted + gap[0]), at[1] / (shifted + gap[1]),
                    at[2] / (shifted + gap[2])};
    return (shifted - least * least) * wide3_norm(normal);
}
