// Relaxing a body by L-BFGS, guided by its factored stiffness (Liu, Bouaziz and Kavan, 2017).
#pragma once

#include "clay/drag/body.h"

enum { SOLVER_MEMORY = 10 };

/// Holds a weighted mean of the free nodes in place.
typedef struct constraint {
    double *weights;
    double *response; ///< the nodes' displacements that move that mean by 1, and no earlier one's
} constraint;

typedef struct solver {
    body *body;
    int count; ///< of free nodes
    glaise_vec3 *gradient, *direction, *start;
    glaise_vec3 *steps[SOLVER_MEMORY],
        *changes[SOLVER_MEMORY]; ///< of position and of gradient, oldest first
    double curvatures[SOLVER_MEMORY];
    int remembered;
    constraint *constraints;
    size_t constraint_count;
    double *constraint_memory;
} solver;

/// Release it even on failure. False if memory ran out.
bool solver_create(solver *s, body *b, size_t most_constraints);

void solver_release(solver *s);

/// Stops early once no node moves by `tolerance` cells. Returns how far any node moved in all.
double solver_relax(solver *s, int most_iterations, double tolerance);

/// Drops the constraints, and what was learned under them.
void solver_free_constraints(solver *s);

/// Starts from the body's last flow, as far as that meets the constraints. Slow motions, such as a
/// long bar's bending, then converge over several steps.
void solver_resume_flow(solver *s);

/// Teaches it how easily the body turns as a whole, which the guiding matrix cannot tell it. Call
/// it once the constraints are set.
void solver_learn_turning(solver *s);

/// Zeroed weights for the next constraint, one for each free node.
double *solver_next_weights(solver *s);

/// Puts that constraint's mean at `shift` from its relaxed place, and holds it there.
void solver_constrain(solver *s, glaise_vec3 shift);
