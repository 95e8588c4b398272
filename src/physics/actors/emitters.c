#include "base/def.h"
#include "base/error.h"
#include "math/mat3.h"
#include "physics/actors/chance.h"
#include "physics/actors/particles.h"
#include "physics/actors/ranges.h"

glaise_status glaise_particles_emit(glaise_particles *particles, size_t number,
                                    const glaise_emitter_def *def, glaise_error *error) {
    glaise_emitter_def e = glaise_emitter_defaults();
    TRY(DEF_READ(&e, def, error));
    TRY(CHECK_RANGES(error, {"an emitter's number", (double)number, 0, GLAISE_MAX_EMITTERS - 1},
                     range_of_length("an emitter's distance", e.position),
                     range_from_zero("an emitter's radius", e.radius),
                     range_of_length("an emitter's speed", e.velocity),
                     {"an emitter's spread, in radians,", e.spread, 0, GLAISE_PI},
                     range_from_zero("an emitter's rate", e.rate),
                     {"a particle's life", e.life, SMALLEST_SIZE, INFINITY},
                     {"the variation of speed", e.speed_variation, 0, 1},
                     {"the variation of life", e.life_variation, 0, 1}));
    while (particles->emitters.count <= number) {
        if (!ARRAY_PUSH(&particles->emitters, (emitter){.def = glaise_emitter_defaults()})) {
            return fail_memory(error);
        }
    }
    particles->emitters.items[number].def = e;
    return GLAISE_OK;
}

// Evenly over a cap of the sphere, whose area goes with its height.
static glaise_vec3 spray(chance *c, const glaise_emitter_def *def) {
    glaise_vec3 axis = glaise_vec3_normalize(def->velocity);
    glaise_vec3 side = glaise_vec3_normalize(glaise_vec3_cross(axis, chance_in_ball(c)));
    double along = 1 - fabs(chance_signed(c)) * (1 - cos(def->spread));
    double speed = glaise_vec3_norm(def->velocity) * (1 + def->speed_variation * chance_signed(c));
    return vec3_add_scaled(glaise_vec3_scale(axis, speed * along), side,
                           speed * sqrt(1 - along * along));
}

static void add_particle(glaise_particles *p, size_t number, double delay) {
    emitter *e = &p->emitters.items[number];
    chance c = chance_for(p->def.seed, number, e->births++);
    glaise_particle *born = &p->items[p->count];
    p->clearances[p->count++] = 0;
    born->position = vec3_add_scaled(e->def.position, chance_in_ball(&c), e->def.radius);
    born->velocity = spray(&c, &e->def);
    born->age = -delay;
    born->life = e->def.life * fmax(1 + e->def.life_variation * chance_signed(&c), 1e-9);
    born->id = p->next_id++;
}

void particles_give_birth(glaise_particles *p, double seconds) {
    for (size_t number = 0; number < p->emitters.count; number++) {
        emitter *e = &p->emitters.items[number];
        for (size_t i = 0; i < e->def.burst && p->count < p->def.capacity; i++) {
            add_particle(p, number, 0);
        }
        e->def.burst = 0;
        // The margin keeps a birth at the very end of a step from being lost to rounding.
        size_t due = (size_t)(e->owed + e->def.rate * seconds + 1e-9);
        for (size_t i = 1; i <= due && p->count < p->def.capacity; i++) {
            add_particle(p, number, fmin(((double)i - e->owed) / e->def.rate, seconds));
        }
        e->owed += e->def.rate * seconds - (double)due;
    }
}
