#include "clay/drag/solver.h"

#include <string.h>

enum { MOST_HALVINGS = 8, VECTORS = 3 + 2 * SOLVER_MEMORY };

// A constraint that the earlier ones leave less than this share of its freedom would need huge
// forces.
static const double LEAST_FREEDOM = 1e-5;

static double dot(const solver *s, const glaise_vec3 *a, const glaise_vec3 *b) {
    glaise_vec3 sum = {0, 0, 0};
    for (int i = 0; i < s->count; i++) {
        sum =
            glaise_vec3_add(sum, (glaise_vec3){a[i].x * b[i].x, a[i].y * b[i].y, a[i].z * b[i].z});
    }
    return sum.x + sum.y + sum.z;
}

// to = from + v * factor
static void add_scaled(const solver *s, glaise_vec3 *to, const glaise_vec3 *from,
                       const glaise_vec3 *v, double factor) {
    for (int i = 0; i < s->count; i++) {
        to[i] = vec3_add_scaled(from[i], v[i], factor);
    }
}

static double longest(const solver *s, const glaise_vec3 *vectors) {
    double squared = 0;
    for (int i = 0; i < s->count; i++) {
        double own = glaise_vec3_dot(vectors[i], vectors[i]);
        squared = own > squared ? own : squared;
    }
    return sqrt(squared);
}

static glaise_vec3 mean_of(const solver *s, const constraint *c, const glaise_vec3 *vectors) {
    glaise_vec3 mean = {0, 0, 0};
    for (int i = 0; i < s->count; i++) {
        mean = vec3_add_scaled(mean, vectors[i], c->weights[i]);
    }
    return mean;
}

static void shift_mean(const solver *s, const constraint *c, glaise_vec3 *vectors,
                       glaise_vec3 shift) {
    for (int i = 0; i < s->count; i++) {
        vectors[i] = vec3_add_scaled(vectors[i], shift, c->response[i]);
    }
}

static void project(const solver *s, glaise_vec3 *vectors) {
    for (const constraint *c = s->constraints; c < s->constraints + s->constraint_count; c++) {
        shift_mean(s, c, vectors, glaise_vec3_scale(mean_of(s, c, vectors), -1));
    }
}

// The two-loop recursion. The direction points uphill.
static void find_direction(solver *s) {
    double shares[SOLVER_MEMORY];
    memcpy(s->direction, s->gradient, (size_t)s->count * sizeof *s->direction);
    for (int i = s->remembered - 1; i >= 0; i--) {
        shares[i] = dot(s, s->steps[i], s->direction) / s->curvatures[i];
        add_scaled(s, s->direction, s->direction, s->changes[i], -shares[i]);
    }
    body_respond(s->body, s->direction);
    project(s, s->direction);
    for (int i = 0; i < s->remembered; i++) {
        double back = dot(s, s->changes[i], s->direction) / s->curvatures[i];
        add_scaled(s, s->direction, s->direction, s->steps[i], shares[i] - back);
    }
}

static void forget_oldest(solver *s) {
    glaise_vec3 *step = s->steps[0];
    glaise_vec3 *change = s->changes[0];
    s->remembered--;
    for (int i = 0; i < s->remembered; i++) {
        s->steps[i] = s->steps[i + 1];
        s->changes[i] = s->changes[i + 1];
        s->curvatures[i] = s->curvatures[i + 1];
    }
    s->steps[s->remembered] = step;
    s->changes[s->remembered] = change;
}

// Goes down the direction until the energy falls. Returns how far any node moved.
static double descend(solver *s, double *energy) {
    if (s->remembered == SOLVER_MEMORY) {
        forget_oldest(s);
    }
    glaise_vec3 *positions = s->body->positions;
    glaise_vec3 *step = s->steps[s->remembered];
    glaise_vec3 *change = s->changes[s->remembered];
    size_t bytes = (size_t)s->count * sizeof *step;
    memcpy(step, positions, bytes);
    memcpy(change, s->gradient, bytes);
    double length = longest(s, s->direction);
    double share = fmin(1, 2 * s->body->lattice->cut.side / (length + 1e-30));
    for (int halvings = 0; halvings < MOST_HALVINGS; halvings++) {
        add_scaled(s, positions, step, s->direction, -share);
        double lower = body_energy(s->body, s->gradient);
        if (lower < *energy) {
            *energy = lower;
            add_scaled(s, step, positions, step, -1);
            add_scaled(s, change, s->gradient, change, -1);
            s->curvatures[s->remembered] = dot(s, step, change);
            s->remembered += s->curvatures[s->remembered] > 0;
            return share * length;
        }
        share /= 3;
    }
    memcpy(positions, step, bytes);
    s->remembered = 0;
    return 0;
}

double solver_relax(solver *s, int most_iterations, double tolerance) {
    memcpy(s->start, s->body->positions, (size_t)s->count * sizeof *s->start);
    double energy = body_energy(s->body, s->gradient);
    // One short step proves little: L-BFGS often takes one before a long one.
    for (int i = 0, short_steps = 0; i < most_iterations && short_steps < 3; i++) {
        find_direction(s);
        double moved = longest(s, s->direction) > tolerance / 100 ? descend(s, &energy) : 0;
        short_steps = moved == 0 ? 3 : moved < tolerance ? short_steps + 1 : 0;
    }
    add_scaled(s, s->start, s->start, s->body->positions, -1);
    return longest(s, s->start);
}

void solver_resume_flow(solver *s) {
    const body *b = s->body;
    add_scaled(s, s->start, b->positions, b->relaxed, -1);
    double agreement = 0;
    double size = 1e-12;
    for (const constraint *c = s->constraints; c < s->constraints + s->constraint_count; c++) {
        glaise_vec3 before = mean_of(s, c, b->flow);
        agreement += glaise_vec3_dot(before, mean_of(s, c, s->start));
        size += glaise_vec3_dot(before, before);
    }
    double share = fmin(fmax(agreement / size, 0), 2);
    add_scaled(s, s->start, s->start, b->flow, -share);
    add_scaled(s, b->positions, b->relaxed, b->flow, share);
    for (const constraint *c = s->constraints; c < s->constraints + s->constraint_count; c++) {
        glaise_vec3 missing = mean_of(s, c, s->start);
        shift_mean(s, c, b->positions, missing);
        shift_mean(s, c, s->start, glaise_vec3_scale(missing, -1));
    }
}

void solver_learn_turning(solver *s) {
    const double nudge = 1e-6; // radians: small enough for a turn to be a straight line
    glaise_vec3 *positions = s->body->positions;
    memcpy(s->start, positions, (size_t)s->count * sizeof *positions);
    body_energy(s->body, s->gradient);
    for (int axis = 0; axis < 3 && s->remembered < SOLVER_MEMORY; axis++) {
        glaise_vec3 *step = s->steps[s->remembered];
        glaise_vec3 *change = s->changes[s->remembered];
        glaise_vec3 turn = glaise_vec3_scale(int3_to_vec3(corner_offset(1 << axis)), nudge);
        for (int i = 0; i < s->count; i++) {
            step[i] = glaise_vec3_cross(turn, glaise_vec3_sub(s->start[i], s->start[0]));
        }
        project(s, step);
        for (int i = 0; i < s->remembered; i++) {
            add_scaled(s, step, step, s->steps[i], -dot(s, step, s->changes[i]) / s->curvatures[i]);
        }
        add_scaled(s, positions, s->start, step, 1);
        body_energy(s->body, change);
        add_scaled(s, change, change, s->gradient, -1);
        s->curvatures[s->remembered] = dot(s, step, change);
        s->remembered += s->curvatures[s->remembered] > 0;
    }
    memcpy(positions, s->start, (size_t)s->count * sizeof *positions);
}

void solver_free_constraints(solver *s) {
    s->constraint_count = 0;
    s->remembered = 0;
}

double *solver_next_weights(solver *s) {
    double *weights = s->constraint_memory + 2 * s->constraint_count * (size_t)s->count;
    s->constraints[s->constraint_count] = (constraint){weights, weights + s->count};
    return memset(weights, 0, (size_t)s->count * sizeof *weights);
}

void solver_constrain(solver *s, glaise_vec3 shift) {
    constraint *c = &s->constraints[s->constraint_count];
    for (int i = 0; i < s->count; i++) {
        s->direction[i] = (glaise_vec3){c->weights[i], 0, 0};
    }
    body_respond(s->body, s->direction);
    double alone = mean_of(s, c, s->direction).x;
    project(s, s->direction);
    double left = mean_of(s, c, s->direction).x;
    if (!(left > LEAST_FREEDOM * alone)) {
        return;
    }
    for (int i = 0; i < s->count; i++) {
        c->response[i] = s->direction[i].x / left;
    }
    glaise_vec3 goal = glaise_vec3_add(mean_of(s, c, s->body->relaxed), shift);
    shift_mean(s, c, s->body->positions, glaise_vec3_sub(goal, mean_of(s, c, s->body->positions)));
    s->constraint_count++;
}

bool solver_create(solver *s, body *b, size_t most_constraints) {
    size_t count = (size_t)b->lattice->free_count;
    *s = (solver){.body = b,
                  .count = (int)count,
                  .gradient = array_allocate(VECTORS * count, sizeof *s->gradient),
                  .constraints = array_allocate(most_constraints, sizeof *s->constraints),
                  .constraint_memory =
                      array_allocate(2 * most_constraints * count, sizeof *s->constraint_memory)};
    if (!s->gradient || !s->constraints || !s->constraint_memory) {
        return false;
    }
    s->direction = s->gradient + count;
    s->start = s->direction + count;
    for (size_t i = 0; i < SOLVER_MEMORY; i++) {
        s->steps[i] = s->start + (1 + 2 * i) * count;
        s->changes[i] = s->steps[i] + count;
    }
    return true;
}

void solver_release(solver *s) {
    free(s->gradient);
    free(s->constraints);
    free(s->constraint_memory);
    *s = (solver){0};
}
