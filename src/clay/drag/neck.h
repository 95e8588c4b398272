// Necking and tearing. Evenly stretched clay would only draw into a thread, so the most stretched
// section is weakened, and it parts when it has thinned enough. Lengths are in cells.
#pragma once

#include "clay/drag/body.h"

typedef struct neck {
    double stretch; ///< how many times the section has lengthened in all; 0 if there is no neck
    glaise_vec3 center, axis;
    double radius;
} neck;

/// Follows the neck to where the body has stretched most, or gives it up. Call it before
/// resampling. False if memory ran out.
bool neck_follow(neck *n, const body *b, chunk_walk *walk);

bool neck_is_due_to_tear(const neck *n);

/// Softens the cells of a new lattice around the neck.
void neck_weaken(const neck *n, lattice *l);

/// A tear changes nothing further from the centre than this.
double neck_extent(const neck *n);

/// How deep a point lies in the gap that a tear opens; negative outside it.
double neck_gap_depth(const neck *n, glaise_vec3 point);
