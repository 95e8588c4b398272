// The joints of a world, solved all at once through their Jacobian J. The matrix J M^-1 J^T is
// factored directly, so a long chain or a heavy load needs no more rounds than a pendulum.
#pragma once

#include "base/array.h"
#include "physics/bodies/body.h"

/// Overlaps and broken joints are mended no faster than this, in mm/s.
#define MENDING_SPEED 100.0

enum { MOST_LINK_ROWS = 5 };

typedef struct link {
    glaise_link_kind kind;
    glaise_body bodies[2];
    glaise_vec3 anchors[2]; ///< from each centre of mass, in its body's axes
    glaise_vec3 axis;       ///< a hinge's, in the first body's axes
    glaise_vec3 square[2];  ///< at right angles to it, in the second body's
    double length;          ///< a distance; for a hinge, the lever that turns angles into mm
    bool collide, removed;
    glaise_vec3 impulse; ///< on the first body, in this substep
    glaise_vec3 force;   ///< N
} link;

typedef struct link_row {
    row row;
    size_t link;
    int part;      ///< which of its link's rows it is
    size_t first;  ///< the first row that shares a body with it
    size_t start;  ///< of its entries in the factor
    double goal;   ///< the error that may remain after this substep
    double amount; ///< an error, then a change of rate, then an impulse
    double pushed; ///< the last impulse
} link_row;

typedef struct link_system {
    ARRAY(link) links;
    ARRAY(link_row) rows;
    ARRAY(double) factor;
    bool arranged; ///< cleared when links come or go
    bool active;   ///< some linked body is awake
} link_system;

/// The def has been checked.
link link_make(const glaise_link_def *def, const body *bodies);

static inline int link_row_count(const link *l) {
    return l->kind == GLAISE_DISTANCE_LINK ? 1 : l->kind == GLAISE_BALL_LINK ? 3 : MOST_LINK_ROWS;
}

static inline bool link_is_active(const link *l, const body *bodies) {
    return body_is_active(&bodies[l->bodies[0]]) || body_is_active(&bodies[l->bodies[1]]);
}

/// How far each row is from being met, in mm, with the centres of mass at these poses.
void link_errors(const link *l, const glaise_pose poses[2], double errors[MOST_LINK_ROWS]);

/// The derivatives of those errors.
void link_jacobian(const link *l, const body *bodies, row rows[MOST_LINK_ROWS]);

/// Orders the rows and makes room for the factor, if links have changed. False if memory ran out.
bool links_arrange(link_system *system, const body *bodies);

/// The longest substep in which links under their present loads do not shake themselves apart.
double links_stable_step(const link_system *system, const body *bodies);

/// Call it whenever the bodies have moved or woken.
void links_factor(link_system *system, const body *bodies);

/// Changes velocities so that the joints will hold after a drift of `h`.
void links_aim(link_system *system, body *bodies, double h);

/// Changes velocities so that no joint is coming apart. Gives the fastest rate that it stopped.
double links_hold(link_system *system, body *bodies);
