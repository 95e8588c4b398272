#include "math/triangle.h"

static double share_of(double part, double whole) {
    return part <= 0 ? 0 : part >= whole ? 1 : part / whole;
}

triangle_point triangle_nearest(const glaise_vec3 corners[3], glaise_vec3 point) {
    glaise_vec3 a = glaise_vec3_sub(corners[1], corners[0]);
    glaise_vec3 b = glaise_vec3_sub(corners[2], corners[0]);
    glaise_vec3 p = glaise_vec3_sub(point, corners[0]);
    double aa = glaise_vec3_dot(a, a), ab = glaise_vec3_dot(a, b), bb = glaise_vec3_dot(b, b);
    double pa = glaise_vec3_dot(p, a), pb = glaise_vec3_dot(p, b);
    double area = aa * bb - ab * ab, u = bb * pa - ab * pb, v = aa * pb - ab * pa;
    if (u > 0 && v > 0 && u + v < area) {
        return (triangle_point){u / area, v / area};
    }
    double across = share_of(pb - pa + aa - ab, aa - 2 * ab + bb);
    const triangle_point edges[3] = {
        {share_of(pa, aa), 0}, {0, share_of(pb, bb)}, {1 - across, across}};
    triangle_point best = edges[0];
    double least = INFINITY;
    for (int i = 0; i < 3; i++) {
        triangle_point e = edges[i];
        // The squared distance, less the part that all three share.
        double cost = e.u * (e.u * aa + 2 * (e.v * ab - pa)) + e.v * (e.v * bb - 2 * pb);
        best = cost < least ? e : best;
        least = cost < least ? cost : least;
    }
    return best;
}
