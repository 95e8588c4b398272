// A perspective camera that frames the stage.
#pragma once

#include "render/render.h"
#include "render/stage.h"

typedef struct camera {
    glaise_vec3 eye;
    glaise_vec3 right, up, back;
    double left, top; ///< the picture's corner, on the plane at distance 1 from the eye
    double pixel;     ///< a pixel's side on that plane
} camera;

/// In radii of the piece. Like a portrait lens: depth shows, and shapes are not distorted.
enum { CAMERA_DISTANCE = 6 };

camera camera_frame(const stage *s, const render_settings *settings);

/// A direction given as right, up and towards the viewer.
static inline glaise_vec3 camera_direction(const camera *c, double right, double up, double back) {
    glaise_vec3 across =
        glaise_vec3_add(glaise_vec3_scale(c->right, right), glaise_vec3_scale(c->up, up));
    return glaise_vec3_normalize(glaise_vec3_add(across, glaise_vec3_scale(c->back, back)));
}

/// `x` and `y` are in pixels from the top left corner.
static inline ray camera_ray(const camera *c, double x, double y) {
    return (ray){c->eye, camera_direction(c, c->left + x * c->pixel, c->top - y * c->pixel, -1)};
}
