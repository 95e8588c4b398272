#include "math/parallel.h"

#include <glaise/geometry.h>

bool glaise_plane_from_normal(glaise_vec3 point, glaise_vec3 normal, glaise_plane *plane) {
    if (!glaise_vec3_is_finite(point) || !glaise_vec3_make_unit(&normal)) {
        return false;
    }
    *plane = (glaise_plane){point, normal};
    return true;
}

bool glaise_plane_from_vectors(glaise_vec3 point, glaise_vec3 u, glaise_vec3 v,
                               glaise_plane *plane) {
    if (!glaise_vec3_make_unit(&u) || !glaise_vec3_make_unit(&v)) {
        return false;
    }
    glaise_vec3 normal = glaise_vec3_cross(u, v);
    return glaise_vec3_norm(normal) > PARALLEL_SINE &&
           glaise_plane_from_normal(point, normal, plane);
}

bool glaise_plane_from_points(glaise_vec3 a, glaise_vec3 b, glaise_vec3 c, glaise_plane *plane) {
    return glaise_plane_from_vectors(a, glaise_vec3_sub(b, a), glaise_vec3_sub(c, a), plane);
}

bool glaise_plane_meet_line(glaise_plane plane, glaise_line line, double *t) {
    double rise = glaise_vec3_dot(glaise_vec3_normalize(plane.normal), line.direction);
    if (!(fabs(rise) > PARALLEL_SINE * glaise_vec3_norm(line.direction))) {
        return false;
    }
    double found = -glaise_plane_height(plane, line.origin) / rise;
    if (!isfinite(found)) {
        return false;
    }
    *t = found;
    return true;
}

bool glaise_plane_meet_segment(glaise_plane plane, glaise_segment segment, double *t) {
    double a = glaise_plane_height(plane, segment.a);
    double b = glaise_plane_height(plane, segment.b);
    if (!isfinite(a - b) || glaise_vec3_norm(plane.normal) == 0 || (a > 0 && b > 0) ||
        (a < 0 && b < 0)) {
        return false;
    }
    *t = a == 0 ? 0 : a / (a - b);
    return true;
}
