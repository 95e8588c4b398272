// Between points and pixels.
#include <glaise/cameras.h>

static const double NARROWEST = 0.01 / 180 * GLAISE_PI, WIDEST = 179.0 / 180 * GLAISE_PI;

double glaise_camera_pixel_size(const glaise_camera *camera, double depth) {
    return fabs(depth) * 2 * tan(camera->field_of_view / 2) / fmax(camera->height, 1);
}

glaise_pixel glaise_camera_project(const glaise_camera *camera, glaise_vec3 point) {
    glaise_vec3 seen = glaise_quat_rotate(glaise_quat_inverse(camera->pose.rotation),
                                          glaise_vec3_sub(point, camera->pose.position));
    double scale = seen.z < 0 ? 1 / glaise_camera_pixel_size(camera, seen.z) : 0;
    return (glaise_pixel){camera->width / 2 + scale * seen.x, camera->height / 2 - scale * seen.y,
                          -seen.z};
}

// From the eye to a pixel at a depth of 1.
static glaise_vec3 through(const glaise_camera *camera, double x, double y) {
    double size = glaise_camera_pixel_size(camera, 1);
    glaise_vec3 own = {(x - camera->width / 2) * size, (camera->height / 2 - y) * size, -1};
    return glaise_quat_rotate(camera->pose.rotation, own);
}

glaise_vec3 glaise_camera_unproject(const glaise_camera *camera, glaise_pixel pixel) {
    return glaise_vec3_add(camera->pose.position,
                           glaise_vec3_scale(through(camera, pixel.x, pixel.y), pixel.depth));
}

glaise_vec3 glaise_camera_ray(const glaise_camera *camera, double x, double y) {
    return glaise_vec3_normalize(through(camera, x, y));
}

void glaise_camera_zoom(glaise_camera *camera, double factor) {
    if (factor > 0 && isfinite(factor)) {
        double angle = 2 * atan(tan(camera->field_of_view / 2) / factor);
        camera->field_of_view = fmin(fmax(angle, NARROWEST), WIDEST);
    }
}
