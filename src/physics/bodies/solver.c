// One substep: half a kick, the constraints, a drift, half a kick, and the constraints again. Many
// small substeps of one round each converge better than many rounds (Macklin and others, "Small
// steps in physics simulation", 2019). The second round takes back any speed that the first added
// to mend an overlap.
#include "physics/bodies/world.h"

// Each substep mends a share of an overlap and lets go a share of its impulse, which together make
// a stiff, damped spring. Mending alone would feed the sway of a stack, and so would more than
// about twice as much mending as letting go.
static const double MENDED_SHARE = 0.04;
static const double RELEASED_SHARE = 0.03;

typedef void pair_action(glaise_world *world, pair *p, double h);

static inline void each_pair(glaise_world *world, pair_action *act, double h) {
    for (size_t i = 0; i < world->now.pairs.count; i++) {
        pair *p = &world->now.pairs.items[i];
        if (pair_is_active(p, world->bodies.items)) {
            act(world, p, h);
        }
    }
}

static void twist(body *a, body *b, glaise_vec3 impulse) {
    a->spin = add(a->spin, mat3_apply(a->inverse_inertia, impulse));
    b->spin = sub(b->spin, mat3_apply(b->inverse_inertia, impulse));
}

static void expect_loads(glaise_world *world, pair *p, double h) {
    touch *t = world->now.touches.items + p->first;
    for (const touch *end = t + p->count; t < end; t++) {
        for (int i = 0; i < TOUCH_ROWS; i++) {
            t->impulses[i] = t->forces[i] * h;
        }
    }
    p->rolling_impulse = scale(p->rolling_torque, h);
}

static void apply_loads(glaise_world *world, pair *p, double h) {
    body *a = &world->bodies.items[p->a];
    body *b = &world->bodies.items[p->b];
    const touch *t = world->now.touches.items + p->first;
    for (const touch *end = t + p->count; t < end; t++) {
        for (int i = 0; i < TOUCH_ROWS && t->forces[NORMAL] > 0; i++) {
            row_push(&t->rows[i], a, b, t->forces[i] * h);
        }
    }
    twist(a, b, scale(p->rolling_torque, h));
}

// A very short substep says little about the forces.
static double trust_in(const glaise_world *world, double h) {
    return fmin(2 * h / world_substep(world), 1);
}

static void remember_loads(glaise_world *world, pair *p, double h) {
    double trust = trust_in(world, h);
    touch *t = world->now.touches.items + p->first;
    for (const touch *end = t + p->count; t < end; t++) {
        for (int i = 0; i < TOUCH_ROWS; i++) {
            t->forces[i] = (1 - trust) * t->forces[i] + trust / h * t->impulses[i];
        }
    }
    p->rolling_torque =
        glaise_vec3_lerp(p->rolling_torque, scale(p->rolling_impulse, 1 / h), trust);
}

static void resist_rolling(pair *p, body *a, body *b, double load) {
    glaise_vec3 wanted =
        vec3_add_scaled(p->rolling_impulse, sub(b->spin, a->spin), p->rolling_mass);
    double most = p->lever * load;
    if (dot(wanted, wanted) > most * most) {
        wanted = scale(wanted, most / norm(wanted));
    }
    twist(a, b, sub(wanted, p->rolling_impulse));
    p->rolling_impulse = wanted;
}

// A gap may close within the substep, and no more.
static void solve_pair(glaise_world *world, pair *p, double h, bool mends) {
    body *a = &world->bodies.items[p->a];
    body *b = &world->bodies.items[p->b];
    double load = 0;
    touch *t = world->now.touches.items + p->first;
    for (const touch *end = t + p->count; t < end; t++) {
        double rate = t->gap > 0 ? -t->gap / h : 0;
        if (mends && t->gap <= 0) {
            double mend = -t->gap * MENDED_SHARE / world_substep(world);
            rate = (mend < MENDING_SPEED ? mend : MENDING_SPEED) -
                   RELEASED_SHARE * t->impulses[NORMAL] / t->normal_mass * world_substep(world) / h;
        }
        if (!t->ignored) {
            touch_solve(t, a, b, rate, p->friction);
            load += t->impulses[NORMAL];
        }
    }
    resist_rolling(p, a, b, load);
}

static void part(glaise_world *world, pair *p, double h) {
    solve_pair(world, p, h, true);
}

static void relax(glaise_world *world, pair *p, double h) {
    solve_pair(world, p, h, false);
}

static void track_gaps(glaise_world *world, pair *p, double h) {
    const body *bodies = world->bodies.items;
    touch *t = world->now.touches.items + p->first;
    for (const touch *end = t + p->count; t < end; t++) {
        t->gap += h * row_rate(&t->rows[NORMAL], &bodies[p->a], &bodies[p->b]);
    }
}

static void kick(glaise_world *world, double h) {
    for (size_t i = 0; i < world->bodies.count; i++) {
        body *b = &world->bodies.items[i];
        if (body_is_active(b)) {
            double kept = 1 / (1 + h * b->def.damping);
            glaise_vec3 gain = vec3_add_scaled(world->def.gravity, b->force, b->inverse_mass);
            b->velocity = vec3_add_scaled(scale(b->velocity, kept), gain, h);
            b->spin =
                vec3_add_scaled(scale(b->spin, kept), mat3_apply(b->inverse_inertia, b->torque), h);
        }
    }
    each_pair(world, apply_loads, h);
}

static void drift(glaise_world *world, double h) {
    each_pair(world, track_gaps, h);
    sleep_watch(world, h);
    for (size_t i = 0; i < world->bodies.count; i++) {
        if (body_is_moving(&world->bodies.items[i])) {
            body_drift(&world->bodies.items[i], h);
        }
    }
}

void solver_substep(glaise_world *world, double h) {
    link_system *links = &world->links;
    body *bodies = world->bodies.items;
    bool touching = world->now.touches.count > 0;
    for (size_t i = 0; i < links->links.count; i++) {
        links->links.items[i].impulse = (glaise_vec3){0, 0, 0};
    }
    each_pair(world, expect_loads, h);

    kick(world, h / 2);
    if (touching) {
        links_hold(links, bodies);
        each_pair(world, part, h);
    }
    links_aim(links, bodies, h);
    drift(world, h);
    links_factor(links, bodies);
    kick(world, h / 2);
    if (touching) {
        links_hold(links, bodies);
        each_pair(world, relax, h);
    }
    links_hold(links, bodies);

    each_pair(world, remember_loads, h);
    for (size_t i = 0; i < links->links.count; i++) {
        link *l = &links->links.items[i];
        if (link_is_active(l, bodies)) {
            l->force = glaise_vec3_lerp(l->force, scale(l->impulse, 1 / (h * GLAISE_NEWTON)),
                                        trust_in(world, h));
        }
    }
}
