// A small ball's flight among obstacles.
#pragma once

#include <glaise/particles.h>

typedef struct obstacle {
    glaise_collider *collider;
    glaise_pose pose, inverse;
    glaise_bounds bounds;
} obstacle;

typedef struct obstacle_set {
    obstacle *items;
    size_t count;
} obstacle_set;

glaise_status obstacles_replace(obstacle_set *set, const glaise_obstacle *given, size_t count,
                                glaise_error *error);

void obstacles_release(obstacle_set *set);

/// The distance to the nearest, and the way out of it. Beyond `reach` it may give less than the
/// true distance, but no less than `reach`, and no normal.
double obstacles_distance(const obstacle_set *set, glaise_vec3 point, double reach,
                          glaise_vec3 *normal);

typedef struct flight {
    const obstacle_set *obstacles;
    double radius, drag, bounce, friction;
    glaise_vec3 force; ///< the acceleration at rest: gravity, and the wind's drag
} flight;

typedef struct flier {
    glaise_vec3 position, velocity;
    double clearance; ///< how far it is known to be from every obstacle. Start it at 0
} flier;

void flight_advance(const flight *f, flier *ball, double seconds);
