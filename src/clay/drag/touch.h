// Where a tool has run into the clay. Lengths are in cells.
#pragma once

#include "clay/grid.h"
#include "clay/shapes/solid.h"

typedef struct touch {
    double depth;       ///< 0 if it does not touch
    glaise_vec3 point;  ///< on the clay's surface, amid the contact
    glaise_vec3 inward; ///< the direction in which it pushes
} touch;

touch touch_measure(const grid *g, const solid *tool);
