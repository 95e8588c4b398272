// The surface p.(A p) / 2 + b.p + c = 0 whose gradient best matches some spots' normals.
#pragma once

#include "clay/brushes/dabs/dab.h"

/// The terms are A's xx, yy, zz, xy, xz and yz, then b, then c.
enum { QUADRIC_TERMS = 10 };

/// `size` is about how far the spots spread. False if they have no weight.
bool quadric_fit(const spot *spots, size_t count, double size, double terms[QUADRIC_TERMS]);

static inline double quadric_at(const double terms[QUADRIC_TERMS], glaise_vec3 p,
                                glaise_vec3 *gradient) {
    const double *t = terms;
    glaise_vec3 b = {t[6], t[7], t[8]};
    *gradient = (glaise_vec3){t[0] * p.x + t[3] * p.y + t[4] * p.z + b.x,
                              t[3] * p.x + t[1] * p.y + t[5] * p.z + b.y,
                              t[4] * p.x + t[5] * p.y + t[2] * p.z + b.z};
    return glaise_vec3_dot(p, glaise_vec3_add(*gradient, b)) / 2 + t[9];
}
