// Adding, reading and removing a world's links.
#include "physics/bodies/world.h"

#include "base/def.h"

static const char *fault_of(const glaise_link_def *def, const body *bodies) {
    if ((unsigned)def->kind > GLAISE_HINGE_LINK) {
        return "there is no such kind of link";
    }
    if (def->a == def->b || (bodies[def->a].def.fixed && bodies[def->b].def.fixed)) {
        return "a link needs two bodies, of which one or both are not fixed";
    }
    if (!isfinite(norm(def->anchor) + norm(def->other_anchor)) || !is_amount(def->length)) {
        return "a link's anchors must be finite, and its length 0 or more";
    }
    if (def->kind == GLAISE_DISTANCE_LINK && def->length == 0 &&
        norm(sub(def->anchor, def->other_anchor)) == 0) {
        return "a distance of 0 has no direction: use a ball joint";
    }
    return def->kind == GLAISE_HINGE_LINK && !is_positive(norm(def->axis))
               ? "a hinge needs a finite axis other than 0"
               : NULL;
}

static void note_change(glaise_world *world, const link *l) {
    world->links.arranged = false;
    for (int i = 0; i < 2; i++) {
        body *b = &world->bodies.items[l->bodies[i]];
        b->still_time = 0;
        b->asleep = false;
    }
}

glaise_status glaise_world_link(glaise_world *world, const glaise_link_def *given,
                                glaise_link *added, glaise_error *error) {
    glaise_link_def def = glaise_link_defaults(GLAISE_BALL_LINK, 0, 0, (glaise_vec3){0, 0, 0});
    TRY(DEF_READ(&def, given, error));
    TRY(world_check_body(world, def.a, error));
    TRY(world_check_body(world, def.b, error));
    const char *fault = fault_of(&def, world->bodies.items);
    if (fault) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "%s", fault);
    }
    if (world->links.links.count >= GLAISE_MAX_LINKS) {
        return FAIL(error, GLAISE_ERROR_LIMIT, "a world may be given %d links", GLAISE_MAX_LINKS);
    }
    link made = link_make(&def, world->bodies.items);
    if (!ARRAY_PUSH(&world->links.links, made)) {
        return fail_memory(error);
    }
    note_change(world, &made);
    if (added) {
        *added = (glaise_link)world->links.links.count;
    }
    return GLAISE_OK;
}

static glaise_status check_link(const glaise_world *world, glaise_link which, glaise_error *error) {
    bool known = which >= 1 && which <= world->links.links.count;
    if (!known || world->links.links.items[which - 1].removed) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "link %u %s", which,
                    known ? "has been removed" : "is not in this world");
    }
    return GLAISE_OK;
}

glaise_status glaise_world_unlink(glaise_world *world, glaise_link which, glaise_error *error) {
    TRY(check_link(world, which, error));
    world->links.links.items[which - 1].removed = true;
    note_change(world, &world->links.links.items[which - 1]);
    return GLAISE_OK;
}

glaise_status glaise_world_link_force(const glaise_world *world, glaise_link which,
                                      glaise_vec3 *force, glaise_error *error) {
    TRY(check_link(world, which, error));
    *force = world->links.links.items[which - 1].force;
    return GLAISE_OK;
}
