// Impacts are resolved at their instant, all at once with the contacts and links that they jolt.
// The rebound is Poisson's: a share of the impulse that stopped the approach.
#include "physics/bodies/world.h"

static const double JOULE = 1e6; // kg mm^2/s^2

// A heap never converges to the last digit, and its substeps take up what is left.
enum { CROWD = 64, CROWD_ROUNDS = 12 };

// As if all of gravity helped, so it errs early, and each window comes quadratically nearer.
static double time_to_impact(const glaise_world *world, const touch *t, double speed) {
    if (t->gap <= world->def.tolerance) {
        return 0;
    }
    return 2 * t->gap / (speed + sqrt(speed * speed + 2 * norm(world->def.gravity) * t->gap));
}

// Gives the fastest approach of the impacts that are due.
static double mark_due(glaise_world *world, double early) {
    double fastest = 0;
    for (size_t i = 0; i < world->now.pairs.count; i++) {
        const pair *p = &world->now.pairs.items[i];
        touch *t = world->now.touches.items + p->first;
        for (const touch *end = t + p->count; t < end; t++) {
            double speed = closing_speed(world, p, t);
            t->closing = speed > 0 && time_to_impact(world, t, speed) <= early ? speed : 0;
            t->ignored = !pair_is_active(p, world->bodies.items) ||
                         (t->closing == 0 && t->gap > world->def.tolerance);
            t->impulses[NORMAL] = t->impulses[TANGENT] = t->impulses[BITANGENT] = 0;
            fastest = fmax(fastest, t->closing);
        }
    }
    return fastest;
}

static void settle(glaise_world *world, double speed) {
    body *bodies = world->bodies.items;
    int rounds = world->now.touches.count > CROWD ? CROWD_ROUNDS : IMPACT_ROUNDS;
    double change = INFINITY;
    for (int round = 0; round < rounds && change > IMPACT_PRECISION * speed; round++) {
        change = 0;
        for (size_t i = 0; i < world->now.pairs.count; i++) {
            const pair *p = &world->now.pairs.items[i];
            touch *t = world->now.touches.items + p->first;
            for (const touch *end = t + p->count; t < end; t++) {
                if (!t->ignored) {
                    change += touch_solve(t, &bodies[p->a], &bodies[p->b], 0, p->friction);
                }
            }
        }
        change += links_hold(&world->links, bodies);
    }
}

// Sets the rebound that each of a pair's impacts is owed, and describes them as one.
static glaise_blow start_rebound(glaise_world *world, const pair *p) {
    glaise_blow blow = {.a = p->a, .b = p->b, .time = world->time};
    double total = 0;
    touch *t = world->now.touches.items + p->first;
    for (const touch *end = t + p->count; t < end; t++) {
        double impulse = t->closing > 0 ? t->impulses[NORMAL] : 0;
        t->least = (1 + p->restitution) * impulse;
        total += impulse;
        blow.point = vec3_add_scaled(blow.point, t->point, impulse);
        blow.normal = vec3_add_scaled(blow.normal, t->rows[NORMAL].along, -impulse);
        blow.speed = fmax(blow.speed, t->closing);
        blow.impulse += t->least / GLAISE_NEWTON;
        blow.energy += impulse * t->closing / 2 / JOULE;
    }
    if (total > 0) {
        blow.point = scale(blow.point, 1 / total);
        blow.normal = glaise_vec3_normalize(blow.normal);
        blow.pose_a = body_state(&world->bodies.items[p->a]).pose;
        blow.pose_b = body_state(&world->bodies.items[p->b]).pose;
    }
    return blow;
}

bool impacts_resolve(glaise_world *world, double early, bool *struck) {
    double speed = mark_due(world, early);
    *struck = speed > 0;
    if (!*struck) {
        return true;
    }
    settle(world, speed);
    for (size_t i = 0; i < world->now.pairs.count; i++) {
        glaise_blow blow = start_rebound(world, &world->now.pairs.items[i]);
        if (blow.impulse > 0 && !ARRAY_PUSH(&world->blows, blow)) {
            return false;
        }
    }
    settle(world, speed);
    for (size_t i = 0; i < world->now.touches.count; i++) {
        world->now.touches.items[i].least = 0;
    }
    return true;
}

double impacts_await(glaise_world *world, double time, double least) {
    for (size_t i = 0; i < world->now.pairs.count; i++) {
        const pair *p = &world->now.pairs.items[i];
        touch *t = world->now.touches.items + p->first;
        for (const touch *end = t + p->count; t < end; t++) {
            double speed = closing_speed(world, p, t);
            double due = speed > 0 ? time_to_impact(world, t, speed) : 0;
            t->ignored = due > least;
            time = t->ignored ? fmin(time, due) : time;
        }
    }
    return time;
}
