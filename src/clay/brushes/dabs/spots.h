// Finding the surface under a dab.
#pragma once

#include "clay/brushes/dabs/dab.h"

/// A cell of the band, and its nearest point of the surface. Every cell moves as that point does,
/// so the band stays a distance.
typedef struct foot {
    int cell;
    double height; ///< of the cell above the surface
    glaise_vec3 point, normal;
} foot;

/// The feet of a brick's `wanted` cells that lie within `depth` of the surface. Returns how many.
size_t find_feet(const site *s, int3 at, cell_mask wanted, double depth, foot feet[BRICK_CELLS]);

/// False if it lies beyond the rule's reach, or on the far side of the clay.
bool spot_of(const dab_rule *rule, const dab *d, const foot *f, spot *s);

/// From the dab's centre to the tool's farthest point.
double dab_extent(const dab *d);

/// How far from the dab's centre a spot can lie.
double dab_reach(const dab_rule *rule, const dab *d);

/// The cells of a brick within `radius` of a point.
cell_mask cells_within(int3 at, glaise_vec3 center, double radius);

/// The stored value of a cell, or CELL_SOLID outside the site.
static inline int site_cell(const site *s, int3 cell) {
    int3 at = brick_of_cell(cell);
    return int_box_contains(s->box, (int_box){at, at})
               ? s->slots[site_slot_at(s, at)]
                     .cells[brick_index(cell.x & 7, cell.y & 7, cell.z & 7)]
               : CELL_SOLID;
}
