// Collects contacts as they are found, and keeps the few that describe them best.
#pragma once

#include "physics/collide/convex.h"

enum { GATHER_ROOM = 128 };

typedef struct gather {
    double limit;      ///< farther contacts are not wanted
    bool nearest_only; ///< keeps one contact, and lowers the limit to it
    double size;       ///< of the smaller collider
    size_t count;
    glaise_contact contacts[GATHER_ROOM];
} gather;

void gather_add(gather *g, glaise_vec3 on_a, glaise_vec3 normal, double distance);

/// Leaves GLAISE_MAX_CONTACTS at most, the deepest first.
void gather_reduce(gather *g);

/// Takes the contacts to another frame, and makes a into b if `swap`.
void gather_move(gather *g, const placing *by, bool swap);

/// Adds the points at which two forms lie together, around their `nearest` contact.
void gather_faces(gather *g, const convex *a, const convex *b, const glaise_contact *nearest);
