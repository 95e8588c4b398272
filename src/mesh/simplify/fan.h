// The triangles that an edge collapse reshapes.
#pragma once

#include "mesh/simplify/simplifier.h"

/// A larger fan waits until collapses along its rim have thinned it.
enum { MAX_FAN = 64 };

/// The triangles around both ends of an edge, less the two on it. Positions are from its start.
typedef struct fan {
    int count;
    int start_count;              ///< the first so many are around the edge's start
    uint32_t spokes[MAX_FAN];     ///< each triangle's half-edge from the edge to the rim
    glaise_vec3 rim[MAX_FAN + 1]; ///< triangle i spans rim[i] and rim[i + 1]
    glaise_vec3 origin, end;
} fan;

/// What the triangles' shapes add to the cost of joining them at `place`, in the units of a
/// quadric. Infinity if one would flip or vanish.
double fan_penalty(const fan *f, const simplifier *s, glaise_vec3 place);
