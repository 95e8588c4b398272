// Judges a mesh as a slicer would, with none of the library's own mesh code.
#pragma once

#include "support/check.h"

typedef struct mesh_facts {
    size_t shells;
    long genus; ///< summed over the shells
    double volume;
} mesh_facts;

/// Welds vertices by exact position. Fails the test unless every edge is run once in each
/// direction and the triangles around every vertex form one fan.
mesh_facts check_watertight(const glaise_mesh *mesh);
