/// A point mass under forces, and its response to a floor.
///
/// Units are millimetres, seconds, kilograms and newtons. Coefficients of drag and stiffness are
/// per metre, as tables give them.
#ifndef GLAISE_DYNAMICS_H
#define GLAISE_DYNAMICS_H

#include <glaise/math.h>

#define GLAISE_GRAVITY 9810.0 ///< mm/s^2
#define GLAISE_NEWTON 1000.0  ///< in kg mm/s^2

/// The most steps that one call takes.
#define GLAISE_MAX_POINT_STEPS 10000000

typedef struct glaise_point_state {
    double time;
    glaise_vec3 position, velocity;
} glaise_point_state;

typedef enum glaise_integrator {
    GLAISE_RK4,                 ///< fourth order, with four force evaluations a step
    GLAISE_SEMI_IMPLICIT_EULER, ///< first order, with one; a spring's energy does not drift
} glaise_integrator;

typedef enum glaise_response {
    GLAISE_NO_FLOOR,
    /// At the instant of impact, the speed into the floor is reversed and scaled by `damping`.
    /// Once a hop is shorter than a step, the point slides.
    GLAISE_BOUNCE,
    /// The floor pushes back with `stiffness` times the depth.
    GLAISE_PENALTY_SPRING,
} glaise_response;

typedef struct glaise_point_def {
    size_t struct_size;
    double mass;
    glaise_vec3 gravity;
    glaise_vec3 force;     ///< constant
    glaise_vec3 wind;      ///< drag acts on the velocity relative to this
    double linear_drag;    ///< N per m/s
    double quadratic_drag; ///< N per (m/s)^2
    /// Any other force, added to the rest. May be NULL.
    glaise_vec3 (*other_force)(void *user, const glaise_point_state *state);
    void *user;
    glaise_integrator integrator;
    double step; ///< the longest step
    glaise_response response;
    glaise_vec3 floor_point, floor_normal; ///< the normal may have any length but 0
    double damping;                        ///< from 0 to 1
    double stiffness;                      ///< N/m
} glaise_point_def;

static inline glaise_point_def glaise_point_defaults(void) {
    glaise_point_def def = {
        sizeof def, 1,     {0, -GLAISE_GRAVITY, 0}, {0, 0, 0}, {0, 0, 0}, 0,   0,  NULL, NULL,
        GLAISE_RK4, 0.001, GLAISE_NO_FLOOR,         {0, 0, 0}, {0, 1, 0}, 0.8, 250};
    return def;
}

/// The sum of all forces on the point, its weight and the spring included.
GLAISE_API glaise_status glaise_point_force(const glaise_point_def *def,
                                            const glaise_point_state *state, glaise_vec3 *force,
                                            glaise_error *error);

/// Moves the point on by `duration`, in equal steps. With GLAISE_BOUNCE, a point that starts under
/// the floor is first lifted onto it. Refuses a step too long for the spring or the drag to be
/// stable, and motion that stops being finite.
GLAISE_API glaise_status glaise_point_advance(const glaise_point_def *def,
                                              glaise_point_state *state, double duration,
                                              glaise_error *error);

#endif
