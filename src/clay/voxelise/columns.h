// The closed faces sorted into columns along x, to tell whether any one point is inside the skin.
#pragma once

#include "clay/voxelise/skin.h"

typedef struct columns {
    const skin *skin;
    glaise_bounds bounds;
    double side;
    size_t across_y, across_z;
    size_t *starts;
    struct strip *strips; ///< around each face's shadow
    uint32_t *faces;
} columns;

/// The skin is in cells. Release the result even if this gives false, for lack of memory.
bool columns_build(columns *c, const skin *s);

/// How many times the skin winds around a point. `weights`, unless NULL, has a factor per shell.
int columns_winding(const columns *c, glaise_vec3 point, const int8_t *weights);

void columns_release(columns *c);
