#include "render/look.h"

static const glaise_vec3 BACKDROP_FOOT = {0.87, 0.85, 0.82};
static const glaise_vec3 BACKDROP_TOP = {0.79, 0.775, 0.76};

// A warm key against a cool sky tells lit from shaded by hue as well as by brightness.
static const glaise_vec3 KEY_COLOUR = {0.98, 0.95, 0.89};
static const glaise_vec3 SKY_COLOUR = {0.31, 0.325, 0.36};
static const glaise_vec3 RIM_COLOUR = {0.26, 0.29, 0.34};
// How much brighter than its mean the sky's bright side is. This shapes what lies in shadow.
static const double SKY_CONTRAST = 0.75;

// Plasticine has a broad waxy sheen and a faint tighter gleam.
static const double SHEEN = 0.04, GLEAM = 0.07;
enum { SHEEN_SQUARINGS = 4, GLEAM_SQUARINGS = 6 };
// The sky that it mirrors at a grazing angle.
static const double GRAZING_MIRROR = 0.12;

// At its true strength, light that bounces off clay makes hollows glow and hides their depth.
static const double BOUNCE_STRENGTH = 0.6;

// The key's part in lighting the floor, and so the depth of the cast shadow.
static const double FLOOR_KEY_SHARE = 0.42;

lights look_lights(const camera *c) {
    return (lights){
        .key = camera_direction(c, -0.58, 0.62, 0.53),
        .rim = camera_direction(c, 0.85, 0.25, -0.46),
        .sky = camera_direction(c, 0.15, 0.75, 0.64),
    };
}

double look_sky(const lights *l, glaise_vec3 direction) {
    return 1 + SKY_CONTRAST * glaise_vec3_dot(direction, l->sky);
}

// The cosine law, eased where a light of some width sinks below the surface's horizon.
static double facing(glaise_vec3 normal, glaise_vec3 light) {
    const double spread = LOOK_KEY_SPREAD;
    double cosine = glaise_vec3_dot(normal, light);
    if (cosine >= spread) {
        return cosine;
    }
    return cosine > -spread ? (cosine + spread) * (cosine + spread) / (4 * spread) : 0;
}

static double squared_often(double value, int times) {
    for (int i = 0; i < times; i++) {
        value *= value;
    }
    return value;
}

static glaise_vec3 matte(const lights *l, const spot *at, const exposure *e) {
    glaise_vec3 normal = at->normal;
    glaise_vec3 key = glaise_vec3_scale(KEY_COLOUR, e->key * facing(normal, l->key));
    // A hemisphere of a sky that varies linearly averages to its value two thirds of the way out.
    double sky = look_sky(l, glaise_vec3_scale(normal, 2.0 / 3));
    glaise_vec3 around = colour_multiply(glaise_vec3_scale(SKY_COLOUR, sky), e->sky);
    return colour_multiply(at->colour, glaise_vec3_add(key, around));
}

glaise_vec3 look_bounce(const lights *l, const spot *at, const exposure *e) {
    glaise_vec3 light = glaise_vec3_scale(matte(l, at, e), BOUNCE_STRENGTH);
    return (glaise_vec3){light.x / SKY_COLOUR.x, light.y / SKY_COLOUR.y, light.z / SKY_COLOUR.z};
}

glaise_vec3 look_clay(const lights *l, const spot *at, glaise_vec3 view, const exposure *e) {
    glaise_vec3 normal = at->normal;
    glaise_vec3 halfway = glaise_vec3_normalize(glaise_vec3_sub(l->key, view));
    double aligned = glaise_vec3_dot(normal, halfway);
    double shine = SHEEN * squared_often(aligned, SHEEN_SQUARINGS) +
                   GLEAM * squared_often(aligned, GLEAM_SQUARINGS);
    glaise_vec3 highlight = glaise_vec3_scale(KEY_COLOUR, shine * e->key * facing(normal, l->key));

    // The rim light and the mirrored sky have no shadow rays. They fade out of hollows by the sky's
    // dimmest channel, which has the least bounced light in it.
    double open = squared_often(fmin(e->sky.z, fmin(e->sky.x, e->sky.y)), 2);
    double grazing = 1 - fabs(glaise_vec3_dot(normal, view));
    glaise_vec3 mirrored =
        glaise_vec3_scale(SKY_COLOUR, GRAZING_MIRROR * squared_often(grazing, 2));
    glaise_vec3 rim =
        glaise_vec3_scale(colour_multiply(RIM_COLOUR, at->colour), facing(normal, l->rim));
    glaise_vec3 edge = glaise_vec3_scale(glaise_vec3_add(mirrored, rim), open);
    return glaise_vec3_add(matte(l, at, e), glaise_vec3_add(highlight, edge));
}

glaise_vec3 look_floor_shade(const exposure *e) {
    return glaise_vec3_lerp(e->sky, colour_grey(e->key), FLOOR_KEY_SHARE);
}

glaise_vec3 look_backdrop(double height) {
    return glaise_vec3_lerp(BACKDROP_FOOT, BACKDROP_TOP, height);
}
