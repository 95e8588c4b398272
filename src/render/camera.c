#include "render/camera.h"

#include <glaise/cameras.h>

// The share of the picture's width or height, whichever is tighter, that the clay spans.
static const double FILL = 0.82;
// The clay sits above the middle by this share of the height, to leave room for its shadow.
static const double RAISE = 0.02;

// The box around the clay as the eye sees it, on the plane at distance 1.
static glaise_bounds outline(const camera *c, const stage *s) {
    glaise_bounds box = {{INFINITY, INFINITY, 0}, {-INFINITY, -INFINITY, 0}};
    size_t count = glaise_mesh_vertex_count(s->mesh);
    for (size_t v = 0; v < count; v++) {
        glaise_vec3 offset = glaise_vec3_sub(stage_vertex(s, v), c->eye);
        glaise_vec3 across = {glaise_vec3_dot(offset, c->right), glaise_vec3_dot(offset, c->up), 0};
        glaise_vec3 seen = glaise_vec3_scale(across, -1 / glaise_vec3_dot(offset, c->back));
        box.min = glaise_vec3_min(box.min, seen);
        box.max = glaise_vec3_max(box.max, seen);
    }
    return box;
}

camera camera_frame(const stage *s, const render_settings *settings) {
    glaise_orbit orbit = glaise_orbit_make(glaise_vec3_make(0, 0, 0), CAMERA_DISTANCE,
                                           settings->azimuth, settings->elevation);
    glaise_pose pose = glaise_orbit_pose(&orbit);
    camera c = {
        .eye = pose.position,
        .right = glaise_quat_rotate(pose.rotation, glaise_axis_direction(GLAISE_AXIS_X)),
        .up = glaise_quat_rotate(pose.rotation, glaise_axis_direction(GLAISE_AXIS_Y)),
        .back = glaise_quat_rotate(pose.rotation, glaise_axis_direction(GLAISE_AXIS_Z)),
    };

    glaise_bounds box = outline(&c, s);
    glaise_vec3 size = glaise_vec3_sub(box.max, box.min);
    glaise_vec3 middle = glaise_vec3_lerp(box.min, box.max, 0.5);
    c.pixel = fmax(size.x / settings->width, size.y / settings->height) / FILL;
    c.left = middle.x - c.pixel * settings->width / 2;
    c.top = middle.y + c.pixel * settings->height * (0.5 - RAISE);
    return c;
}
