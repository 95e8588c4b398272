/// Mass and inertia from a shape, and the impulse of one impact between two rigid bodies.
#ifndef GLAISE_MASS_H
#define GLAISE_MASS_H

#include <glaise/collide.h>
#include <glaise/dynamics.h>
#include <glaise/matrix.h>

/// A body's density unless it is given one, in kg/m^3: about that of modelling clay.
#define GLAISE_CLAY_DENSITY 1600.0

/// In the collider's frame.
typedef struct glaise_mass {
    double mass; ///< kg
    glaise_vec3 center;
    glaise_mat3 inertia; ///< about the centre, in kg mm^2
} glaise_mass;

/// Of a uniform solid, with `density` in kg/m^3. Exact for shapes, hulls and closed meshes, which
/// may be inside out; within 0.1% for rounded cylinders and cones. Clay counts as its mesh. Refuses
/// a plane, an open or flat mesh, and a field with no surface.
GLAISE_API glaise_status glaise_mass_of(const glaise_collider *collider, double density,
                                        glaise_mass *mass, glaise_error *error);

/// The same solid, of whatever density gives it this many kilograms.
static inline glaise_mass glaise_mass_scaled_to(glaise_mass mass, double kilograms) {
    glaise_mass scaled = {kilograms, mass.center,
                          glaise_mat3_scale(mass.inertia, kilograms / mass.mass)};
    return scaled;
}

typedef struct glaise_body_state {
    glaise_pose pose;     ///< of the collider's frame
    glaise_vec3 velocity; ///< of the centre of mass; for a fixed body, of its frame's origin
    glaise_vec3 spin;     ///< in the world's axes, in radians per second
} glaise_body_state;

typedef struct glaise_strike {
    glaise_vec3 point;
    glaise_vec3 normal; ///< from a towards b, of any length but 0
    double restitution; ///< the rebound's impulse as a share of the impulse that stops them
    double friction;    ///< Coulomb's coefficient
} glaise_strike;

/// Changes the velocities and spins of two bodies, posed at the instant of their impact, which
/// glaise_collide_sweep finds. One mass may be NULL, for a body that nothing moves. `impulse`,
/// which may be NULL, gets what `b` received, in N s: zero if they were parting already.
GLAISE_API glaise_status glaise_impulse_apply(const glaise_mass *mass_a, glaise_body_state *a,
                                              const glaise_mass *mass_b, glaise_body_state *b,
                                              glaise_strike strike, glaise_vec3 *impulse,
                                              glaise_error *error);

#endif
