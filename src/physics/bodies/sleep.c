// Bodies that touch or are linked fall asleep together, and wake together.
#include "physics/bodies/world.h"

#include "base/sets.h"

static const double DOZE_TIME = 0.5; // s

void world_disturb(glaise_world *world, glaise_body which) {
    body *bodies = world->bodies.items;
    bodies[which].still_time = 0;
    bodies[which].asleep = false;
    for (size_t i = 0; i < world->now.pairs.count; i++) {
        pair *p = &world->now.pairs.items[i];
        if (p->a == which || p->b == which) {
            bodies[p->a].still_time = bodies[p->b].still_time = 0;
            p->count = 0;
            p->margin = 0;
        }
    }
}

// A fixed body joins no group, but one that has moved stirs what it touches.
static void join(glaise_world *world, glaise_body first, glaise_body second) {
    body *a = &world->bodies.items[first];
    body *b = &world->bodies.items[second];
    if (!a->def.fixed && !b->def.fixed) {
        sets_join(world->groups.items, first, second);
    } else if ((a->def.fixed ? a : b)->moved) {
        a->still_time = b->still_time = 0;
    }
}

void sleep_decide(glaise_world *world) {
    body *bodies = world->bodies.items;
    uint32_t *groups = world->groups.items;
    sets_start(groups, world->bodies.count);
    for (size_t i = 0; i < world->now.pairs.count; i++) {
        const pair *p = &world->now.pairs.items[i];
        if (p->count > 0) {
            join(world, p->a, p->b);
        }
    }
    for (size_t i = 0; i < world->links.links.count; i++) {
        const link *l = &world->links.links.items[i];
        if (!l->removed) {
            join(world, l->bodies[0], l->bodies[1]);
        }
    }
    // A group's lowest member stands for it, and comes first.
    for (uint32_t i = 0; i < world->bodies.count; i++) {
        bodies[i].asleep = true;
        bodies[sets_find(groups, i)].asleep &= bodies[i].still_time >= DOZE_TIME;
    }
    for (uint32_t i = 0; i < world->bodies.count; i++) {
        body *b = &bodies[i];
        b->asleep = bodies[sets_find(groups, i)].asleep;
        b->moved = false;
        if (b->asleep) {
            b->velocity = b->spin = (glaise_vec3){0, 0, 0};
        }
    }
}

void sleep_watch(glaise_world *world, double time) {
    for (size_t i = 0; i < world->bodies.count; i++) {
        body *b = &world->bodies.items[i];
        if (body_is_active(b)) {
            double speed = norm(b->velocity) + norm(b->spin) * fmax(b->reach, b->thickness / 2);
            b->still_time = speed < world->def.sleep_speed ? b->still_time + time : 0;
        }
    }
}
