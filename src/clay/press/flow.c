// The clay that a tool has cut into is pushed out to the tool's face, and slides along it.
#include "clay/press/flow.h"

#include "clay/layers/layers.h"
#include "clay/site/stored.h"

// In cells: this much clay moves as one with the face. A thinner skin would wear through.
static const double RIGID_DEPTH = 1.5;
// Below the skin, the motion dies away over a tool's radius, within these bounds.
static const double LEAST_FADE = 3, MOST_FADE = 6;
// The share of the tool's sliding that the clay takes part in.
static const double FRICTION = 0.3;
static const double CLOSE_ENOUGH = 0.05;
enum { MOST_PROBES = 16 };

static double fade_depth(const contact *c) {
    return fmin(fmax(c->radius, LEAST_FADE), MOST_FADE);
}

static bool tool_reaches(const contact *c, const site *s, int3 at) {
    return c->share > 0 && KERNEL_FOR(s->grid->context, sweep_clearance)(
                               &c->sweep, bricks_center((int_box){at, at})) <
                               BRICK_RADIUS + RIGID_DEPTH + fade_depth(c);
}

static bool reaches(const void *user, const site *s, int3 at) {
    const contacts *tools = user;
    bool any = false;
    for (size_t i = 0; i < tools->count && !any; i++) {
        any = tool_reaches(&tools->items[i], s, at);
    }
    return any;
}

// How far the old clay went on into the tool, from a point of its face that lay `depth` deep.
static double penetration(const site *s, glaise_vec3 face, glaise_vec3 out, double depth,
                          double most) {
    double length = 0;
    for (int probe = 0; probe < MOST_PROBES && depth > 0 && length < most; probe++) {
        length += depth;
        depth = depth < CLOSE_ENOUGH
                    ? 0
                    : -site_stored_distance(
                          s, glaise_vec3_sub(face, glaise_vec3_scale(out, length)), NULL);
    }
    return length < most ? length : most;
}

static glaise_vec3 motion_at_face(const contact *c, const site *s, glaise_vec3 face,
                                  glaise_vec3 out) {
    double depth = -site_stored_distance(s, face, NULL);
    if (depth <= -1) {
        return (glaise_vec3){0, 0, 0};
    }
    glaise_vec3 moved = glaise_vec3_sub(c->sweep.to.center, c->sweep.from.center);
    glaise_vec3 slid = glaise_vec3_sub(moved, glaise_vec3_scale(out, glaise_vec3_dot(moved, out)));
    double touch = layer_ease(depth + 1);
    return glaise_vec3_add(glaise_vec3_scale(out, penetration(s, face, out, depth, c->radius)),
                           glaise_vec3_scale(slid, FRICTION * touch));
}

static void add_tool(const contact *c, const site *s, int3 at, glaise_vec3 shifts[BRICK_CELLS]) {
    contact_field field;
    KERNEL_FOR(s->grid->context, contact_measure)(c, at, &field);
    size_t slot = site_slot_at(s, at);
    double per_fade = 1 / fade_depth(c);
    for (int cell = 0; cell < BRICK_CELLS; cell++) {
        double distance = field.distances[cell];
        double share = 1 - layer_ease((distance - RIGID_DEPTH) * per_fade);
        if (share == 0 || s->slots[slot].cells[cell] > SITE_LAYER_HEIGHT ||
            mask_has(&s->masks[0][slot], cell)) {
            continue;
        }
        glaise_vec3 out = {field.normals[0][cell], field.normals[1][cell], field.normals[2][cell]};
        glaise_vec3 face =
            glaise_vec3_sub(site_point(s, at, cell), glaise_vec3_scale(out, distance));
        shifts[cell] = glaise_vec3_add(shifts[cell],
                                       glaise_vec3_scale(motion_at_face(c, s, face, out), share));
    }
}

static void find_shifts(const void *user, const site *s, int3 at, glaise_vec3 shifts[BRICK_CELLS]) {
    const contacts *tools = user;
    memset(shifts, 0, BRICK_CELLS * sizeof *shifts);
    for (size_t i = 0; i < tools->count; i++) {
        if (tool_reaches(&tools->items[i], s, at)) {
            add_tool(&tools->items[i], s, at, shifts);
        }
    }
}

site_flow press_flow(const contacts *tools) {
    return (site_flow){reaches, find_shifts, tools};
}
