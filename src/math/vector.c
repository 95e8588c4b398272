#include <glaise/vector.h>

bool glaise_vec3_is_finite(glaise_vec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

bool glaise_vec3_make_unit(glaise_vec3 *v) {
    // Scaled first, so that its squared length neither overflows nor vanishes.
    double largest = fmax(fabs(v->x), fmax(fabs(v->y), fabs(v->z)));
    if (largest == 0 || !glaise_vec3_is_finite(*v)) {
        return false;
    }
    *v = glaise_vec3_normalize((glaise_vec3){v->x / largest, v->y / largest, v->z / largest});
    return true;
}

double glaise_vec3_angle(glaise_vec3 a, glaise_vec3 b) {
    if (!glaise_vec3_make_unit(&a) || !glaise_vec3_make_unit(&b)) {
        return 0;
    }
    return atan2(glaise_vec3_norm(glaise_vec3_cross(a, b)), glaise_vec3_dot(a, b));
}

glaise_vec3 glaise_vec3_perpendicular(glaise_vec3 v) {
    if (!glaise_vec3_make_unit(&v)) {
        return glaise_axis_direction(GLAISE_AXIS_X);
    }
    glaise_vec3 helper = glaise_axis_direction(fabs(v.x) < 0.7 ? GLAISE_AXIS_X : GLAISE_AXIS_Y);
    return glaise_vec3_normalize(glaise_vec3_cross(v, helper));
}
