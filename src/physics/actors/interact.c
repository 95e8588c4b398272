// Particles bouncing off each other. All pairs act at once, each weakened by the busier one's
// number of contacts, which keeps momentum and adds no energy.
#include "base/pool.h"
#include "math/mat3.h"
#include "physics/actors/particles.h"

enum { AHEAD = 16 };

static void count_contacts(void *user, size_t begin, size_t end, int worker) {
    (void)worker;
    glaise_particles *p = user;
    const neighbour *found[GLAISE_MAX_NEIGHBOURS];
    for (size_t i = begin; i < end; i++) {
        p->contacts[i] =
            (uint8_t)neighbours_find(&p->grid, &p->grid.items[i], 2 * p->def.radius, found);
    }
}

static void part_one(glaise_particles *p, size_t slot) {
    const neighbour *self = &p->grid.items[slot];
    const neighbour *found[GLAISE_MAX_NEIGHBOURS];
    size_t count = neighbours_find(&p->grid, self, 2 * p->def.radius, found);
    glaise_particle *particle = &p->items[self->index];
    glaise_vec3 shift = {0, 0, 0};
    for (size_t i = 0; i < count; i++) {
        double distance;
        glaise_vec3 away = neighbours_away(self, found[i], p->def.seed, &distance);
        double share = 0.5 / int_max(p->contacts[slot], p->contacts[found[i] - p->grid.items]);
        double approach =
            glaise_vec3_dot(glaise_vec3_sub(found[i]->velocity, self->velocity), away);
        shift = vec3_add_scaled(shift, away, share * (2 * p->def.radius - distance));
        particle->velocity = vec3_add_scaled(particle->velocity, away,
                                             share * (1 + p->def.bounce) * fmax(approach, 0));
    }
    // The shift is a flight of its own, so that it cannot lead into an obstacle.
    flight slide = {.obstacles = &p->obstacles, .radius = p->def.radius};
    flier ball = {particle->position, shift, p->clearances[self->index]};
    flight_advance(&slide, &ball, 1);
    particle->position = ball.position;
    p->clearances[self->index] = ball.clearance;
}

static void part(void *user, size_t begin, size_t end, int worker) {
    (void)worker;
    glaise_particles *p = user;
    for (size_t i = begin; i < end; i++) {
        if (i + AHEAD < end && p->contacts[i + AHEAD]) { // the grid's order is not the particles'
            __builtin_prefetch(&p->items[p->grid.items[i + AHEAD].index], 1);
            __builtin_prefetch(&p->clearances[p->grid.items[i + AHEAD].index], 1);
        }
        if (p->contacts[i]) {
            part_one(p, i);
        }
    }
}

void particles_interact(glaise_particles *p) {
    neighbours_sort(&p->grid, p->items, sizeof *p->items, p->count, 2 * p->def.radius);
    parallel_for(p->context, p->count, PARTICLES_PER_TASK, count_contacts, p);
    parallel_for(p->context, p->count, PARTICLES_PER_TASK, part, p);
}
