// A point of contact as three rows of the Jacobian, solved by projected Gauss-Seidel.
#pragma once

#include "physics/bodies/body.h"

enum { NORMAL, TANGENT, BITANGENT, TOUCH_ROWS };

typedef struct touch {
    row rows[TOUCH_ROWS]; ///< a positive impulse pushes a away from b
    double normal_mass, sliding_mass;
    double impulses[TOUCH_ROWS]; ///< so far, in this substep or impact
    double forces[TOUCH_ROWS];   ///< of the last substep, from which the next one starts
    double gap;                  ///< negative in an overlap
    double closing;              ///< the speed at which an impact came; 0 for none
    double least;                ///< the normal impulse that the rebound needs
    bool ignored;                ///< in this pass of the solver
    glaise_vec3 point;
    glaise_vec3 own_points[2]; ///< in each body's axes, by which it is known again
    glaise_vec3 own_normal;    ///< in b's axes
    double first_gap;
} touch;

/// `normal` points from a to b, as a glaise_contact's does.
touch touch_make(const body *a, const body *b, glaise_vec3 point, glaise_vec3 normal, double gap);

/// The same two points of the bodies as they now stand, with no load. False if they have moved more
/// than `drift` apart.
bool touch_follow(const touch *old, const body *a, const body *b, double drift, touch *now);

/// Pushes until the bodies part at `rate` or faster, and resists sliding within Coulomb's cone.
/// Gives the change that it made, as a speed.
double touch_solve(touch *t, body *a, body *b, double rate, double friction);

/// The sum of one amount along each row.
glaise_vec3 touch_vector(const touch *t, const double amounts[TOUCH_ROWS]);

/// An impact is solved until a round changes speeds by less than this share of its own speed.
#define IMPACT_PRECISION 1e-9
enum { IMPACT_ROUNDS = 200 };
