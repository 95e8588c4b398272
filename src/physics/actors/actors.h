#pragma once

#include "base/array.h"
#include "physics/actors/flight.h"
#include "physics/actors/neighbours.h"

/// What an actor remembers from step to step.
typedef struct mind {
    double clearance; ///< as in a flier
    glaise_vec3 whim; ///< the direction in which it wanders
    bool on_path;
    double progress; ///< along its path
} mind;

struct glaise_actors {
    glaise_context *context;
    glaise_actors_def def;
    obstacle_set obstacles;
    ARRAY(glaise_role) roles;
    glaise_actor *items;
    mind *minds;
    size_t count;
    neighbour_grid grid;
    uint64_t steps; ///< so far
    double seconds; ///< of this one
};

static inline bool role_is_social(const glaise_role *role) {
    return role->separation > 0 || role->alignment > 0 || role->cohesion > 0;
}

/// The velocity that an actor of the grid chooses for this step. Writes only to its own mind.
glaise_vec3 steer(const glaise_actors *a, const neighbour *self);
