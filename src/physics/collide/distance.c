// The distance between convex forms (Gilbert, Johnson and Keerthi, 1988).
#include "physics/collide/convex.h"

enum { MOST_STEPS = 96 };

// As shares of the forms' size. Nearer than TOUCHING, rounding would decide the direction.
static const double TOUCHING = 1e-8, SETTLED = 1e-13;

typedef struct simplex {
    int count;
    difference_point corners[4];
    difference_point nearest; ///< to the origin
} simplex;

// Keeps only the corners that the nearest point needs.
static simplex nearest_of_triangle(difference_point a, difference_point b, difference_point c) {
    const difference_point corners[3] = {a, b, c};
    const glaise_vec3 at[3] = {a.at, b.at, c.at}, on_a[3] = {a.on_a, b.on_a, c.on_a};
    glaise_triangle_point p = glaise_triangle_nearest(at, (glaise_vec3){0, 0, 0});
    const double weights[3] = {1 - p.u - p.v, p.u, p.v};
    simplex s = {.nearest = {glaise_triangle_at(at, p), glaise_triangle_at(on_a, p)}};
    for (int i = 0; i < 3; i++) {
        if (weights[i] > 1e-15) {
            s.corners[s.count++] = corners[i];
        }
    }
    if (s.count == 3) { // the plane's normal is far more exact than a mix of the corners
        glaise_vec3 normal =
            glaise_vec3_cross(glaise_vec3_sub(b.at, a.at), glaise_vec3_sub(c.at, a.at));
        s.nearest.at =
            glaise_vec3_norm(normal) > 0 ? glaise_vec3_project(a.at, normal) : s.nearest.at;
    }
    return s;
}

static bool holds_origin(const difference_point c[3], difference_point last) {
    double volumes[4] = {-glaise_mat3_determinant((glaise_mat3){c[0].at, c[1].at, c[2].at})};
    for (int i = 0; i < 3; i++) {
        volumes[i + 1] =
            glaise_mat3_determinant((glaise_mat3){c[i].at, c[(i + 1) % 3].at, last.at});
    }
    double least = fmin(fmin(volumes[0], volumes[1]), fmin(volumes[2], volumes[3]));
    double most = fmax(fmax(volumes[0], volumes[1]), fmax(volumes[2], volumes[3]));
    return least > 0 || most < 0;
}

static simplex grown(const simplex *s, difference_point point) {
    if (s->count < 3) {
        return nearest_of_triangle(point, s->corners[0], s->corners[s->count - 1]);
    }
    simplex best = *s;
    for (int i = 0; i < 3; i++) {
        simplex side = nearest_of_triangle(point, s->corners[i], s->corners[(i + 1) % 3]);
        if (glaise_vec3_norm_squared(side.nearest.at) < glaise_vec3_norm_squared(best.nearest.at)) {
            best = side;
        }
    }
    return best;
}

// False unless some plane was found that parts the cores.
static bool cores_apart(const convex *a, const convex *b, glaise_contact *contact) {
    double size = a->reach + b->reach;
    simplex s = {.count = 1};
    s.nearest = s.corners[0] = difference_support(a, b, glaise_vec3_sub(b->center, a->center));
    double distance = glaise_vec3_norm(s.nearest.at);
    bool parted = false;
    for (int step = 0; step < MOST_STEPS && distance > TOUCHING * size; step++) {
        difference_point point = difference_support(a, b, reversed(s.nearest.at));
        double at_least = glaise_vec3_dot(point.at, s.nearest.at) / distance;
        parted = parted || at_least > 0;
        if (distance - at_least <= SETTLED * (size + distance)) {
            break;
        }
        if (!parted && s.count == 3 && holds_origin(s.corners, point)) {
            return false;
        }
        simplex next = grown(&s, point);
        if (!(glaise_vec3_norm(next.nearest.at) < distance)) {
            break;
        }
        s = next;
        distance = glaise_vec3_norm(s.nearest.at);
    }
    *contact = (glaise_contact){.on_a = s.nearest.on_a,
                                .normal = glaise_vec3_normalize(reversed(s.nearest.at)),
                                .distance = distance};
    return parted && distance > TOUCHING * size;
}

glaise_contact convex_nearest(const convex *a, const convex *b) {
    glaise_contact c;
    if (!cores_apart(a, b, &c)) {
        c = convex_core_depth(a, b);
    }
    c.distance -= a->radius + b->radius;
    c.on_a = glaise_vec3_add_scaled(c.on_a, c.normal, a->radius);
    c.on_b = glaise_vec3_add_scaled(c.on_a, c.normal, c.distance);
    return c;
}
