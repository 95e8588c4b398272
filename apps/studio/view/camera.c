#include "view/camera.h"

static const double RADIANS_PER_PIXEL = 0.008;
// From one cell of the finest clay to the largest piece.
static const double NEAREST = 0.1, FARTHEST = 1e6;
// The share of the viewport's width or height, whichever is tighter, that a framed box may span.
static const double FILL = 0.8;

static double clamp(double value, double low, double high) {
    return fmin(fmax(value, low), high);
}

static double pixels_per_slope(const view_camera *camera) {
    return fmax(camera->height, 1) / (2 * VIEW_CAMERA_SLOPE);
}

static glaise_vec3 from_basis(const view_basis *basis, double right, double up, double back) {
    glaise_vec3 across =
        glaise_vec3_add(glaise_vec3_scale(basis->right, right), glaise_vec3_scale(basis->up, up));
    return glaise_vec3_add(across, glaise_vec3_scale(basis->back, back));
}

view_camera view_camera_make(double width, double height) {
    return (view_camera){.distance = 300, .elevation = 0.26, .width = width, .height = height};
}

view_basis view_camera_basis(const view_camera *camera) {
    double level = cos(camera->elevation);
    view_basis basis = {
        .right = {cos(camera->azimuth), 0, -sin(camera->azimuth)},
        .back = {level * sin(camera->azimuth), sin(camera->elevation),
                 level * cos(camera->azimuth)},
    };
    basis.up = glaise_vec3_cross(basis.back, basis.right);
    basis.eye = glaise_vec3_add(camera->target, glaise_vec3_scale(basis.back, camera->distance));
    return basis;
}

void view_camera_orbit(view_camera *camera, double dx, double dy) {
    camera->azimuth = remainder(camera->azimuth - dx * RADIANS_PER_PIXEL, 2 * GLAISE_PI);
    camera->elevation =
        clamp(camera->elevation + dy * RADIANS_PER_PIXEL, -GLAISE_PI / 2, GLAISE_PI / 2);
}

void view_camera_pan(view_camera *camera, double dx, double dy) {
    view_basis basis = view_camera_basis(camera);
    double pixel = camera->distance / pixels_per_slope(camera);
    camera->target =
        glaise_vec3_add(camera->target, from_basis(&basis, -dx * pixel, dy * pixel, 0));
}

void view_camera_zoom(view_camera *camera, double factor, glaise_vec3 point) {
    if (!(factor > 0) || !glaise_vec3_is_finite(point)) {
        return;
    }
    double distance = clamp(camera->distance / factor, NEAREST, FARTHEST);
    camera->target = glaise_vec3_lerp(point, camera->target, distance / camera->distance);
    camera->distance = distance;
}

void view_camera_frame(view_camera *camera, glaise_bounds bounds) {
    glaise_vec3 half = glaise_vec3_scale(glaise_vec3_sub(bounds.max, bounds.min), 0.5);
    if (!glaise_vec3_is_finite(half) || !(fmax(half.x, fmax(half.y, half.z)) > 0)) {
        return;
    }
    view_basis basis = view_camera_basis(camera);
    double upward = FILL * VIEW_CAMERA_SLOPE;
    double sideways = upward * fmax(camera->width, 1) / fmax(camera->height, 1);
    double distance = NEAREST;
    for (int i = 0; i < 8; i++) {
        glaise_vec3 corner = {i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y,
                              i & 4 ? half.z : -half.z};
        double clear = fmax(fabs(glaise_vec3_dot(corner, basis.right)) / sideways,
                            fabs(glaise_vec3_dot(corner, basis.up)) / upward);
        distance = fmax(distance, glaise_vec3_dot(corner, basis.back) + clear);
    }
    camera->target = glaise_vec3_add(bounds.min, half);
    camera->distance = fmin(distance, FARTHEST);
}

void view_camera_look_from(view_camera *camera, view_side side) {
    static const struct {
        int around, above; // quarter turns
    } SIDES[] = {[VIEW_FRONT] = {0, 0}, [VIEW_BACK] = {2, 0}, [VIEW_RIGHT] = {1, 0},
                 [VIEW_LEFT] = {-1, 0}, [VIEW_TOP] = {0, 1},  [VIEW_BOTTOM] = {0, -1}};
    camera->azimuth = SIDES[side].around * GLAISE_PI / 2;
    camera->elevation = SIDES[side].above * GLAISE_PI / 2;
}

view_ray view_camera_ray(const view_camera *camera, double x, double y) {
    view_basis basis = view_camera_basis(camera);
    glaise_vec3 through = from_basis(&basis, x - camera->width / 2, camera->height / 2 - y,
                                     -pixels_per_slope(camera));
    return (view_ray){basis.eye, glaise_vec3_normalize(through)};
}

view_pixel view_camera_project(const view_camera *camera, glaise_vec3 point) {
    view_basis basis = view_camera_basis(camera);
    glaise_vec3 offset = glaise_vec3_sub(point, basis.eye);
    double depth = -glaise_vec3_dot(offset, basis.back);
    double scale = depth > 0 ? pixels_per_slope(camera) / depth : 0;
    return (view_pixel){camera->width / 2 + scale * glaise_vec3_dot(offset, basis.right),
                        camera->height / 2 - scale * glaise_vec3_dot(offset, basis.up), depth};
}

glaise_vec3 view_camera_unproject(const view_camera *camera, double x, double y,
                                  glaise_vec3 beside) {
    view_basis basis = view_camera_basis(camera);
    double depth = view_camera_project(camera, beside).depth;
    double pixel = depth / pixels_per_slope(camera);
    return glaise_vec3_add(basis.eye, from_basis(&basis, (x - camera->width / 2) * pixel,
                                                 (camera->height / 2 - y) * pixel, -depth));
}

double view_camera_mm_per_pixel(const view_camera *camera, glaise_vec3 point) {
    return fabs(view_camera_project(camera, point).depth) / pixels_per_slope(camera);
}
