#pragma once

#include "base/array.h"
#include "physics/actors/flight.h"
#include "physics/actors/neighbours.h"

typedef struct emitter {
    glaise_emitter_def def;
    double owed;     ///< the share of a birth that has built up
    uint64_t births; ///< so far
} emitter;

struct glaise_particles {
    glaise_context *context;
    glaise_particles_def def;
    flight flight;
    obstacle_set obstacles;
    ARRAY(emitter) emitters;
    glaise_particle *items;
    double *clearances; ///< for each, as in a flier
    uint8_t *contacts;  ///< for each, how many others it overlaps
    size_t count;
    uint64_t next_id;
    neighbour_grid grid; ///< only if they interact
};

enum { PARTICLES_PER_TASK = 2048 };

/// Adds those that are born in a step. Each has minus the time until its birth for an age.
void particles_give_birth(glaise_particles *p, double seconds);

/// Parts the particles that overlap, and bounces them.
void particles_interact(glaise_particles *p);
