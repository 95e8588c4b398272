#include "math/parallel.h"

#include <glaise/geometry.h>

double glaise_segments_nearest(glaise_segment first, glaise_segment second, double *t_first,
                               double *t_second) {
    glaise_vec3 u = glaise_vec3_sub(first.b, first.a);
    glaise_vec3 v = glaise_vec3_sub(second.b, second.a);
    // Cross products keep their precision where the segments are nearly parallel.
    glaise_vec3 across = glaise_vec3_cross(u, v);
    double whole = glaise_vec3_norm_squared(across);
    double part = glaise_vec3_dot(glaise_vec3_cross(glaise_vec3_sub(second.a, first.a), v), across);
    double start = part > 0 ? (part < whole ? part / whole : 1) : 0;
    *t_second = glaise_segment_nearest(second, glaise_segment_at(first, start));
    glaise_vec3 on_second = glaise_segment_at(second, *t_second);
    *t_first = glaise_segment_nearest(first, on_second);
    return glaise_vec3_distance(glaise_segment_at(first, *t_first), on_second);
}

static glaise_vec2 between(glaise_vec2 from, glaise_vec2 to) {
    return (glaise_vec2){to.x - from.x, to.y - from.y};
}

static double cross(glaise_vec2 a, glaise_vec2 b) {
    return a.x * b.y - a.y * b.x;
}

bool glaise_vec2_to_basis(glaise_vec2 p, glaise_vec2 u, glaise_vec2 v, glaise_vec2 *coordinates) {
    double area = cross(u, v);
    if (!(fabs(area) > PARALLEL_SINE * hypot(u.x, u.y) * hypot(v.x, v.y))) {
        return false;
    }
    glaise_vec2 found = {cross(p, v) / area, cross(u, p) / area};
    if (!isfinite(found.x) || !isfinite(found.y)) {
        return false;
    }
    *coordinates = found;
    return true;
}

static glaise_segment in_space(glaise_segment2 s) {
    return (glaise_segment){{s.a.x, s.a.y, 0}, {s.b.x, s.b.y, 0}};
}

// Segments that do not cross can still touch, and then one's end lies on the other.
static bool touch(glaise_segment first, glaise_segment second, double *t_first, double *t_second) {
    double slack = PARALLEL_SINE * (glaise_vec3_distance(first.a, first.b) +
                                    glaise_vec3_distance(second.a, second.b));
    const double tries[] = {0, glaise_segment_nearest(first, second.a),
                            glaise_segment_nearest(first, second.b), 1};
    double earliest = INFINITY;
    for (int i = 0; i < 4 && isfinite(slack); i++) {
        glaise_vec3 point = glaise_segment_at(first, tries[i]);
        double t = glaise_segment_nearest(second, point);
        if (tries[i] < earliest &&
            glaise_vec3_distance(glaise_segment_at(second, t), point) <= slack) {
            *t_first = earliest = tries[i];
            *t_second = t;
        }
    }
    return earliest <= 1;
}

bool glaise_segments2_meet(glaise_segment2 first, glaise_segment2 second, double *t_first,
                           double *t_second) {
    glaise_vec2 t;
    if (glaise_vec2_to_basis(between(first.a, second.a), between(first.a, first.b),
                             between(second.b, second.a), &t) &&
        t.x >= 0 && t.x <= 1 && t.y >= 0 && t.y <= 1) {
        *t_first = t.x;
        *t_second = t.y;
        return true;
    }
    return touch(in_space(first), in_space(second), t_first, t_second);
}
