/// Flocks and autonomous actors, which steer themselves as in Reynolds's boids. The same seed and
/// calls give the same bytes for any number of threads.
#ifndef GLAISE_ACTORS_H
#define GLAISE_ACTORS_H

#include <glaise/curves.h>
#include <glaise/particles.h>

#define GLAISE_MAX_ACTORS 10000000
#define GLAISE_MAX_ROLES 4096

/// An actor heeds no more neighbours than this, so that a crush costs no more than a crowd.
#define GLAISE_MAX_NEIGHBOURS 64

/// How some actors behave. Each urge has a weight: 0 turns it off, and 1 is usual.
typedef struct glaise_role {
    size_t struct_size;
    double radius;               ///< which obstacles keep out; 1 by default
    double min_speed, max_speed; ///< 0 and 100 by default
    double max_acceleration;     ///< 400 by default
    double sight;                ///< how far it sees its neighbours; 20 by default
    double space;                ///< how far it keeps from them; 8 by default
    double separation;           ///< from actors of any role
    double alignment, cohesion;  ///< with those of its own
    double seek, arrive;         ///< to pass through `target`, or to stop there
    glaise_vec3 target;
    double flee; ///< from `threat`, while within `panic` of it
    glaise_vec3 threat;
    double panic; ///< 100 by default
    double wander;
    double follow;            ///< along `path`, from its nearest point. It stops at an open end
    const glaise_curve *path; ///< keep it while the role uses it
    double avoid;             ///< to turn before it meets an obstacle; 1 by default
} glaise_role;

static inline glaise_role glaise_role_defaults(void) {
    glaise_role role = {sizeof role, 1, 0,         100, 400,       20,  8, 0, 0,    0,
                        0,           0, {0, 0, 0}, 0,   {0, 0, 0}, 100, 0, 0, NULL, 1};
    return role;
}

typedef struct glaise_actor {
    glaise_vec3 position, velocity;
    size_t role;
} glaise_actor;

typedef struct glaise_actors_def {
    size_t struct_size;
    uint64_t seed;
    size_t capacity; ///< 10,000 by default
} glaise_actors_def;

static inline glaise_actors_def glaise_actors_defaults(void) {
    glaise_actors_def def = {sizeof def, 0, 10000};
    return def;
}

typedef struct glaise_actors glaise_actors;

/// Takes the memory for its whole capacity. Here and below, numbers must lie within 1e12 of 0.
GLAISE_API glaise_status glaise_actors_create(glaise_context *context, const glaise_actors_def *def,
                                              glaise_actors **actors, glaise_error *error);

GLAISE_API void glaise_actors_destroy(glaise_actors *actors);

/// Sets or changes the role of that number, from 0. One that was never set has the defaults.
GLAISE_API glaise_status glaise_actors_set_role(glaise_actors *actors, size_t number,
                                                const glaise_role *role, glaise_error *error);

/// Adds `count` like `actor`, scattered at random in a ball of radius `scatter` around it.
GLAISE_API glaise_status glaise_actors_add(glaise_actors *actors, glaise_actor actor, size_t count,
                                           double scatter, glaise_error *error);

/// Replaces the obstacles, and shares their colliders. An actor that meets one slides along it.
GLAISE_API glaise_status glaise_actors_set_obstacles(glaise_actors *actors,
                                                     const glaise_obstacle *obstacles, size_t count,
                                                     glaise_error *error);

/// From 0 to 60 seconds. All decide from the same moment, and then all move. Steps of a twentieth
/// of a second or less steer well.
GLAISE_API glaise_status glaise_actors_step(glaise_actors *actors, double seconds,
                                            glaise_error *error);

/// In the order that they were added, valid until the actors are destroyed.
GLAISE_API const glaise_actor *glaise_actors_list(const glaise_actors *actors, size_t *count);

#endif
