/// Particles: small balls that are emitted, fly, bounce and die. The same seed and calls give the
/// same bytes for any number of threads.
#ifndef GLAISE_PARTICLES_H
#define GLAISE_PARTICLES_H

#include <glaise/collide.h>
#include <glaise/dynamics.h>

#define GLAISE_MAX_PARTICLES 100000000
#define GLAISE_MAX_EMITTERS 4096
#define GLAISE_MAX_OBSTACLES 256

/// Something that particles and actors cannot enter, such as glaise_collider_from_clay's.
typedef struct glaise_obstacle {
    const glaise_collider *collider;
    glaise_pose pose;
} glaise_obstacle;

typedef struct glaise_particles_def {
    size_t struct_size;
    uint64_t seed;
    size_t capacity;     ///< while this many live, no more are born; 100,000 by default
    double radius;       ///< 0.5 by default
    glaise_vec3 gravity; ///< in mm/s^2; 9,810 down by default
    glaise_vec3 wind;
    double drag;      ///< a velocity nears the wind's at this rate, per second
    double bounce;    ///< the share of its speed of approach that a particle keeps; 0.5 by default
    double friction;  ///< Coulomb's, against obstacles; 0.3 by default
    bool interacting; ///< particles that overlap after a step bounce off each other
} glaise_particles_def;

static inline glaise_particles_def glaise_particles_defaults(void) {
    glaise_particles_def def = {sizeof def, 0, 100000, 0.5, {0, -GLAISE_GRAVITY, 0},
                                {0, 0, 0},  0, 0.5,    0.3, false};
    return def;
}

typedef struct glaise_emitter_def {
    size_t struct_size;
    glaise_vec3 position;
    double radius;        ///< of the ball in which particles start
    glaise_vec3 velocity; ///< along the middle of the jet
    double spread;        ///< the angle from the jet's middle to its edge, up to pi
    double rate;          ///< births a second, at even times whatever the steps
    size_t burst;         ///< births at the start of the next step
    double life;          ///< in seconds; infinite by default
    double speed_variation, life_variation; ///< each varies by up to this share either way
} glaise_emitter_def;

static inline glaise_emitter_def glaise_emitter_defaults(void) {
    glaise_emitter_def def = {sizeof def, {0, 0, 0}, 0, {0, 0, 0}, 0, 0, 0, INFINITY, 0, 0};
    return def;
}

typedef struct glaise_particle {
    glaise_vec3 position, velocity;
    double age, life;
    uint64_t id; ///< counts the births, from 0
} glaise_particle;

typedef struct glaise_particles glaise_particles;

/// Takes the memory for its whole capacity, so that a step allocates nothing. Here and below,
/// numbers must lie within 1e12 of 0.
GLAISE_API glaise_status glaise_particles_create(glaise_context *context,
                                                 const glaise_particles_def *def,
                                                 glaise_particles **particles, glaise_error *error);

GLAISE_API void glaise_particles_destroy(glaise_particles *particles);

/// Sets or changes the emitter of that number, from 0.
GLAISE_API glaise_status glaise_particles_emit(glaise_particles *particles, size_t emitter,
                                               const glaise_emitter_def *def, glaise_error *error);

/// Replaces the obstacles, and shares their colliders. Particles inside one are pushed out.
GLAISE_API glaise_status glaise_particles_set_obstacles(glaise_particles *particles,
                                                        const glaise_obstacle *obstacles,
                                                        size_t count, glaise_error *error);

/// From 0 to 60 seconds. Free flight is exact for any step. A particle that moves less than 256
/// radii in a step passes through no obstacle, however thin.
GLAISE_API glaise_status glaise_particles_step(glaise_particles *particles, double seconds,
                                               glaise_error *error);

/// The living particles in the order of their ids, valid until the next step.
GLAISE_API const glaise_particle *glaise_particles_list(const glaise_particles *particles,
                                                        size_t *count);

#endif
