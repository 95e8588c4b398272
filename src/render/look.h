// The lights, and how plasticine and the backdrop answer them. Colours are linear red, green and
// blue in a vector's x, y and z.
#pragma once

#include "render/camera.h"

/// Directions towards the lights, which move with the camera as a photographer's would.
typedef struct lights {
    glaise_vec3 key; ///< a round soft box, which casts the shadows
    glaise_vec3 rim; ///< from behind, to part the shaded side from its own shadow
    glaise_vec3 sky; ///< the brightest side of the light that comes from all around
} lights;

/// The sine of the key light's angular radius.
#define LOOK_KEY_SPREAD 0.24

/// The light that reaches a spot, as shares of what would if nothing stood in the way. Shading
/// multiplies these by exact formulas, so blurring them leaves the form sharp (Heitz, Hill and
/// McGuire, "Combining analytic direct illumination and stochastic shadows", 2018).
typedef struct exposure {
    double key;
    glaise_vec3 sky; ///< with the light that bounces off whatever hides the sky
} exposure;

lights look_lights(const camera *c);

/// The sky's brightness in a direction.
double look_sky(const lights *l, glaise_vec3 direction);

/// The light that clay passes on to its surroundings, as a multiple of the sky's mean.
glaise_vec3 look_bounce(const lights *l, const spot *at, const exposure *e);

/// The colour of clay, for an eye that looks along `view`.
glaise_vec3 look_clay(const lights *l, const spot *at, glaise_vec3 view, const exposure *e);

/// The share of its full brightness that the floor has.
glaise_vec3 look_floor_shade(const exposure *e);

/// The backdrop where nothing shades it. `height` runs from 0 at the picture's foot to 1.
glaise_vec3 look_backdrop(double height);

static inline glaise_vec3 colour_grey(double level) {
    return (glaise_vec3){level, level, level};
}

static inline glaise_vec3 colour_multiply(glaise_vec3 a, glaise_vec3 b) {
    return (glaise_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}
