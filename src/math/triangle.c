#include <glaise/geometry.h>

static double share_of(double part, double whole) {
    return part <= 0 ? 0 : part >= whole ? 1 : part / whole;
}

glaise_triangle_point glaise_triangle_nearest(const glaise_vec3 corners[3], glaise_vec3 point) {
    glaise_vec3 a = glaise_vec3_sub(corners[1], corners[0]);
    glaise_vec3 b = glaise_vec3_sub(corners[2], corners[0]);
    glaise_vec3 p = glaise_vec3_sub(point, corners[0]);
    double aa = glaise_vec3_dot(a, a), ab = glaise_vec3_dot(a, b), bb = glaise_vec3_dot(b, b);
    double pa = glaise_vec3_dot(p, a), pb = glaise_vec3_dot(p, b);
    double area = aa * bb - ab * ab, u = bb * pa - ab * pb, v = aa * pb - ab * pa;
    if (u > 0 && v > 0 && u + v < area) {
        return (glaise_triangle_point){u / area, v / area};
    }
    double across = share_of(pb - pa + aa - ab, aa - 2 * ab + bb);
    const glaise_triangle_point edges[3] = {
        {share_of(pa, aa), 0}, {0, share_of(pb, bb)}, {1 - across, across}};
    glaise_triangle_point best = edges[0];
    double least = INFINITY;
    for (int i = 0; i < 3; i++) {
        glaise_triangle_point e = edges[i];
        // The squared distance, less the part that all three share.
        double cost = e.u * (e.u * aa + 2 * (e.v * ab - pa)) + e.v * (e.v * bb - 2 * pb);
        best = cost < least ? e : best;
        least = cost < least ? cost : least;
    }
    return best;
}

// Six times the volume between the ray and an edge, whose ends are given from the ray's origin.
// Swapping the ends flips the sign exactly, so two faces agree about the edge that they share.
static double side_of(glaise_vec3 direction, glaise_vec3 from, glaise_vec3 to) {
    return glaise_vec3_dot(direction, glaise_vec3_cross(from, to));
}

bool glaise_ray_triangle(glaise_line ray, const glaise_vec3 corners[3], double *t,
                         glaise_triangle_point *at) {
    glaise_vec3 seen[3];
    for (int i = 0; i < 3; i++) {
        seen[i] = glaise_vec3_sub(corners[i], ray.origin);
    }
    double w = side_of(ray.direction, seen[1], seen[2]);
    double u = side_of(ray.direction, seen[2], seen[0]);
    double v = side_of(ray.direction, seen[0], seen[1]);
    if (!(u >= 0 && v >= 0 && w >= 0) && !(u <= 0 && v <= 0 && w <= 0)) {
        return false;
    }
    glaise_plane plane;
    double along;
    if (u + v + w == 0 || !glaise_plane_from_points(corners[0], corners[1], corners[2], &plane) ||
        !glaise_plane_meet_line(plane, ray, &along) || along < 0) {
        return false;
    }
    *t = along;
    if (at) {
        *at = (glaise_triangle_point){u / (u + v + w), v / (u + v + w)};
    }
    return true;
}

bool glaise_ray_polygon(glaise_line ray, const glaise_vec3 *corners, size_t count, double *t) {
    for (size_t i = 2; i < count; i++) {
        if (glaise_ray_triangle(ray, (glaise_vec3[]){corners[0], corners[i - 1], corners[i]}, t,
                                NULL)) {
            return true;
        }
    }
    return false;
}
