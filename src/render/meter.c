#include "render/meter.h"

#include <glaise/matrix.h>

static const double GOLDEN_ANGLE = 2.39996322972865332;

// Without bounces: clay is taken to give back this share of the hidden sky's light, and this much
// more for each unit of its mean colour.
static const double GUESSED_BOUNCE = 0.03, GUESSED_BOUNCE_PER_COLOUR = 0.46;
// Without bounces: the floor is taken to be dark under the clay, and half lit this far from where
// the ray left, in radii of the piece.
static const double GUESSED_SHADOW_REACH = 0.22;
// A white floor under a key light would be brighter than the sky, and flatten the form.
static const double FLOOR_BOUNCE = 1.15;

// A smooth normal may lean a little away from a ray that grazes; past this, the ray is inside.
static const double INSIDE_COSINE = 0.5;

// Point `index` of `count` that cover the unit disc evenly, lifted onto the hemisphere above it.
static glaise_vec3 spiral(int index, int count, double radius) {
    double out = radius * sqrt((index + 0.5) / count);
    double angle = GOLDEN_ANGLE * index;
    return (glaise_vec3){out * cos(angle), out * sin(angle), sqrt(1 - out * out)};
}

// Its one seam is where the normal points away from the camera.
static glaise_mat3 frame_about(const meter *m, glaise_vec3 normal) {
    const double seam = 1e-6;
    double lean = 1 + glaise_vec3_dot(normal, m->back);
    double turn = lean > seam ? glaise_vec3_dot(normal, m->right) / lean : 0;
    glaise_vec3 x =
        glaise_vec3_sub(m->right, glaise_vec3_scale(glaise_vec3_add(normal, m->back), turn));
    return (glaise_mat3){x, glaise_vec3_cross(normal, x), normal};
}

void meter_start(meter *m, const stage *s, const camera *c, int rays, bool bounces) {
    *m = (meter){.stage = s,
                 .lights = look_lights(c),
                 .right = c->right,
                 .back = c->back,
                 .rays = rays,
                 .bounces = bounces,
                 .guessed_bounce =
                     glaise_vec3_add(colour_grey(GUESSED_BOUNCE),
                                     glaise_vec3_scale(s->mean_colour, GUESSED_BOUNCE_PER_COLOUR))};
    glaise_mat3 key = frame_about(m, m->lights.key);
    int count = rays * METER_PHASES;
    for (int i = 0; i < count; i++) {
        int phase = i % METER_PHASES, turn = i / METER_PHASES;
        m->to_key[phase][turn] = glaise_mat3_apply(key, spiral(i, count, LOOK_KEY_SPREAD));
        m->to_sky[phase][turn] = spiral(i, count, 1);
    }
}

// The exposure where a ray landed, from one more ray to each light.
static exposure glance(const meter *m, const spot *at, int phase, int turn) {
    // Any fixed shuffle will do that parts these directions from that of the ray that landed.
    int other = (turn * 13 + phase * 5 + 3) % m->rays;
    glaise_mat3 f = frame_about(m, at->normal);
    ray to_key = {stage_above(m->stage, at), m->to_key[phase][other]};
    ray to_sky = {to_key.origin, glaise_mat3_apply(f, m->to_sky[phase][other])};
    bool lit =
        glaise_vec3_dot(at->normal, to_key.direction) > 0 && !stage_clay_blocks(m->stage, &to_key);
    return (exposure){lit,
                      stage_clay_blocks(m->stage, &to_sky) ? m->guessed_bounce : colour_grey(1)};
}

// What comes back along a ray, in units of the sky's mean brightness.
static glaise_vec3 traced_light(const meter *m, const ray *r, double sky, int phase, int turn) {
    spot hit;
    if (stage_hit_clay(m->stage, r, &hit)) {
        if (glaise_vec3_dot(hit.normal, r->direction) > INSIDE_COSINE) {
            return colour_grey(0); // from inside, in a crack narrower than the lift
        }
        exposure e = glance(m, &hit, phase, turn);
        return look_bounce(&m->lights, &hit, &e);
    }
    if (stage_hit_floor(m->stage, r, &hit)) {
        exposure e = glance(m, &hit, phase, turn);
        return glaise_vec3_scale(look_floor_shade(&e), FLOOR_BOUNCE * sky);
    }
    return colour_grey(sky);
}

static glaise_vec3 guessed_light(const meter *m, const ray *r, double sky, bool blocked) {
    if (blocked) {
        return glaise_vec3_scale(m->guessed_bounce, sky);
    }
    spot hit;
    if (stage_hit_floor(m->stage, r, &hit)) {
        double distance = glaise_vec3_distance(r->origin, hit.point);
        return colour_grey(FLOOR_BOUNCE * sky * distance / (distance + GUESSED_SHADOW_REACH));
    }
    return colour_grey(sky);
}

static void read_key(const meter *m, const spot *at, int phase, int first, reading *total) {
    if (glaise_vec3_dot(at->normal, m->lights.key) <= -LOOK_KEY_SPREAD) {
        return;
    }
    const glaise_vec3 *directions = &m->to_key[phase][first];
    unsigned blocked = stage_clay_blocks_bundle(m->stage, stage_above(m->stage, at), directions);
    for (int i = 0; i < STAGE_BUNDLE; i++) {
        float cosine = (float)glaise_vec3_dot(at->normal, directions[i]);
        if (cosine > 0) {
            total->sums[KEY_SOUGHT] += cosine;
            total->sums[KEY_FOUND] += blocked >> i & 1 ? 0 : cosine;
        }
    }
}

static void read_sky(const meter *m, const spot *at, int phase, int first, reading *total) {
    glaise_mat3 f = frame_about(m, at->normal);
    glaise_vec3 origin = stage_above(m->stage, at), directions[STAGE_BUNDLE];
    for (int i = 0; i < STAGE_BUNDLE; i++) {
        directions[i] = glaise_mat3_apply(f, m->to_sky[phase][first + i]);
    }
    unsigned blocked = m->bounces ? 0 : stage_clay_blocks_bundle(m->stage, origin, directions);
    for (int i = 0; i < STAGE_BUNDLE; i++) {
        ray r = {origin, directions[i]};
        double sky = look_sky(&m->lights, r.direction);
        glaise_vec3 found = m->bounces ? traced_light(m, &r, sky, phase, first + i)
                                       : guessed_light(m, &r, sky, blocked >> i & 1);
        total->sums[SKY_RED] += (float)found.x;
        total->sums[SKY_GREEN] += (float)found.y;
        total->sums[SKY_BLUE] += (float)found.z;
        total->sums[SKY_SOUGHT] += (float)sky;
    }
}

reading meter_read(const meter *m, const spot *at, int phase) {
    reading total = {0};
    for (int first = 0; first < m->rays; first += STAGE_BUNDLE) {
        read_key(m, at, phase, first, &total);
        read_sky(m, at, phase, first, &total);
    }
    return total;
}

exposure reading_exposure(const reading *r) {
    const float *sums = r->sums;
    if (sums[SKY_SOUGHT] <= 0) {
        return (exposure){1, colour_grey(1)};
    }
    // Where the key light has all but set, too few rays sought it to tell: fade it out.
    const double doubt = 1e-3 * sums[SKY_SOUGHT];
    glaise_vec3 sky = {sums[SKY_RED], sums[SKY_GREEN], sums[SKY_BLUE]};
    return (exposure){sums[KEY_FOUND] / (sums[KEY_SOUGHT] > doubt ? sums[KEY_SOUGHT] : doubt),
                      glaise_vec3_scale(sky, 1.0 / sums[SKY_SOUGHT])};
}
