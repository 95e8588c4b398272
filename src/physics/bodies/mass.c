// The volume, centre and second moments of each kind of solid.
#include "mesh/mesh.h"
#include "physics/bodies/terse.h"

#include <glaise/mass.h>

#include <string.h>

static const double CUBIC_METRE = 1e9; // mm^3

typedef struct moments {
    double volume;
    glaise_vec3 center;
    mat3 spread; ///< the integral of r r^T, about the centre
} moments;

static moments centered(double volume, glaise_vec3 first, mat3 second) {
    glaise_vec3 center = scale(first, 1 / volume);
    return (moments){volume, center, mat3_add_outer(second, first, scale(center, -1))};
}

static moments symmetric(double volume, glaise_vec3 squares) {
    return (moments){volume, {0, 0, 0}, glaise_mat3_diagonal(squares)};
}

static moments ellipsoid_moments(glaise_vec3 r) {
    double volume = 4 * GLAISE_PI / 3 * r.x * r.y * r.z;
    return symmetric(volume, scale((glaise_vec3){r.x * r.x, r.y * r.y, r.z * r.z}, volume / 5));
}

static moments torus_moments(double ring, double tube) {
    double volume = 2 * GLAISE_PI * GLAISE_PI * ring * tube * tube;
    double flat = ring * ring / 2 + 3 * tube * tube / 8;
    return symmetric(volume, scale((glaise_vec3){flat, tube * tube / 4, flat}, volume));
}

// The integral of x^2 over a box of half sides a, b and c, grown all round by r.
static double grown_box_square(double a, double b, double c, double r, double *volume) {
    double face = 4 * b * c;
    double section = face + 4 * (b + c) * r + GLAISE_PI * r * r;
    // The moments of one end, about the face that it grows from.
    double end = r * (face + GLAISE_PI * r * (b + c + 2 * r / 3));
    double end_first = r * r * (face / 2 + r * (4 * (b + c) / 3 + GLAISE_PI * r / 4));
    double end_second = r * r * r * (face / 3 + GLAISE_PI * r * ((b + c) / 4 + 2 * r / 15));
    *volume = 2 * (a * section + end);
    return 2 * (a * a * a * section / 3 + a * a * end + 2 * a * end_first + end_second);
}

static moments box_moments(glaise_vec3 half, double r) {
    glaise_vec3 core = sub(half, (glaise_vec3){r, r, r});
    double volume;
    glaise_vec3 squares;
    squares.x = grown_box_square(core.x, core.y, core.z, r, &volume);
    squares.y = grown_box_square(core.y, core.z, core.x, r, &volume);
    squares.z = grown_box_square(core.z, core.x, core.y, r, &volume);
    return symmetric(volume, squares);
}

// A capsule, cylinder or cone, summed in discs along its axis.
typedef struct lathe {
    const glaise_collider *collider;
    const glaise_shape *shape;
    glaise_vec3 axis;
    double half_length;
    double volume, first, second, sideways;
} lathe;

static double radius_at(const lathe *l, double t) {
    const glaise_shape *s = l->shape;
    if (s->kind == GLAISE_CAPSULE) {
        double past = fmax(fabs(t) - l->half_length, 0);
        return sqrt(s->radius * s->radius - past * past);
    }
    double flare = s->kind == GLAISE_CONE ? s->second_radius - s->radius : 0;
    double sharp = s->radius + flare * (t / l->half_length + 1) / 2;
    if (s->rounding == 0) {
        return sharp;
    }
    enum { HALVINGS = 24 };
    glaise_pose place = {s->center, s->rotation};
    glaise_vec3 side = glaise_vec3_perpendicular(l->axis);
    double inside = 0;
    double stride = sharp + s->rounding;
    for (int i = 0; i < HALVINGS; i++) {
        stride /= 2;
        glaise_vec3 at = vec3_add_scaled(scale(l->axis, t), side, inside + stride);
        inside += glaise_collider_contains(l->collider, glaise_pose_apply(place, at)) ? stride : 0;
    }
    return inside;
}

// Gauss's three points are exact where the radius squared is quadratic.
static void add_discs(lathe *l, double from, double to) {
    for (int i = -1; i <= 1; i++) {
        double t = (from + to) / 2 + i * sqrt(0.6) * (to - from) / 2;
        double radius = radius_at(l, t);
        double volume = GLAISE_PI * radius * radius * (to - from) * (i ? 5 : 8) / 18;
        l->volume += volume;
        l->first += volume * t;
        l->second += volume * t * t;
        l->sideways += volume * radius * radius / 4;
    }
}

static moments turned_moments(const glaise_collider *collider, const glaise_shape *s) {
    double half = norm(s->half_axis);
    lathe l = {.collider = collider, .shape = s, .half_length = half};
    l.axis = half > 0 ? scale(s->half_axis, 1 / half) : (glaise_vec3){0, 1, 0};
    int slices = s->rounding > 0 ? 64 : 1;
    for (int i = 0; i < slices; i++) { // thinnest at the ends, where the rounding is
        add_discs(&l, -half * cos(GLAISE_PI * i / slices),
                  -half * cos(GLAISE_PI * (i + 1) / slices));
    }
    if (s->kind == GLAISE_CAPSULE) {
        add_discs(&l, -half - s->radius, -half);
        add_discs(&l, half, half + s->radius);
    }
    mat3 second = mat3_add_outer(mat3_scale(mat3_identity(), l.sideways), l.axis,
                                 scale(l.axis, l.second - l.sideways));
    return centered(l.volume, scale(l.axis, l.first), second);
}

static moments shape_moments(const glaise_collider *collider, const glaise_shape *s) {
    moments m = s->kind == GLAISE_SPHERE
                    ? ellipsoid_moments((glaise_vec3){s->radius, s->radius, s->radius})
                : s->kind == GLAISE_ELLIPSOID ? ellipsoid_moments(s->half_size)
                : s->kind == GLAISE_BOX       ? box_moments(s->half_size, s->rounding)
                : s->kind == GLAISE_TORUS     ? torus_moments(s->radius, s->second_radius)
                                              : turned_moments(collider, s);
    mat3 turn = mat3_from_quat(glaise_quat_normalize(s->rotation));
    m.center = add(s->center, mat3_apply(turn, m.center));
    m.spread =
        glaise_mat3_multiply(turn, glaise_mat3_multiply(m.spread, glaise_mat3_transpose(turn)));
    return m;
}

static uint64_t hash_point(glaise_vec3 point, uint64_t hash) {
    const double parts[3] = {point.x + 0.0, point.y + 0.0, point.z + 0.0}; // -0 becomes 0
    for (int i = 0; i < 3; i++) {
        uint64_t bits;
        memcpy(&bits, &parts[i], sizeof bits);
        hash = (hash ^ bits ^ (bits >> 32)) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 29;
    }
    return hash;
}

// Every edge is run as often one way as the other, so their hashes cancel.
static bool is_closed(const glaise_mesh *mesh) {
    uint64_t sum = 0;
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
        glaise_vec3 from = mesh_corner(mesh, i / 3, (int)(i % 3));
        glaise_vec3 to = mesh_corner(mesh, i / 3, (int)((i + 1) % 3));
        sum += hash_point(to, hash_point(from, 1)) - hash_point(from, hash_point(to, 1));
    }
    return sum == 0;
}

// Summed over the tetrahedra between each triangle and a point of the mesh.
static moments mesh_moments(const glaise_mesh *mesh) {
    glaise_vec3 apex = mesh_corner(mesh, 0, 0);
    double volume = 0;
    glaise_vec3 first = {0, 0, 0};
    mat3 second = {0};
    for (size_t t = 0; t < mesh->triangle_count; t++) {
        double part = mesh_cone_volume(mesh, t, apex);
        glaise_vec3 sum = {0, 0, 0};
        for (int i = 0; i < 3; i++) {
            glaise_vec3 corner = sub(mesh_corner(mesh, t, i), apex);
            second = mat3_add_outer(second, corner, scale(corner, part / 20));
            sum = add(sum, corner);
        }
        second = mat3_add_outer(second, sum, scale(sum, part / 20));
        first = vec3_add_scaled(first, sum, part / 4);
        volume += part;
    }
    moments m = centered(volume, first, second);
    return (moments){fabs(volume), add(m.center, apex), mat3_scale(m.spread, volume < 0 ? -1 : 1)};
}

glaise_status glaise_mass_of(const glaise_collider *collider, double density, glaise_mass *mass,
                             glaise_error *error) {
    if (!collider || !is_positive(density)) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT,
                    "a mass needs a collider, and a finite density above 0");
    }
    const glaise_shape *shape = glaise_collider_shape(collider);
    const glaise_mesh *mesh = glaise_collider_mesh(collider);
    if (!shape && !(mesh && is_closed(mesh))) {
        return FAIL(error, GLAISE_ERROR_DATA, "%s has no mass: it can only be a fixed body",
                    mesh ? "a mesh that is open, or whose triangles face both ways,"
                         : "a plane, or a field with no surface,");
    }
    moments m = shape ? shape_moments(collider, shape) : mesh_moments(mesh);
    double trace = m.spread.x.x + m.spread.y.y + m.spread.z.z;
    if (!is_positive(m.volume) || !is_positive(trace) ||
        (!shape && m.volume < 1e-9 * pow(glaise_mesh_area(mesh), 1.5))) {
        return FAIL(error, GLAISE_ERROR_DATA, "the collider encloses no volume, so it has no mass");
    }
    mat3 inertia = mat3_add_scaled(mat3_scale(mat3_identity(), trace), m.spread, -1);
    *mass = (glaise_mass){m.volume * density / CUBIC_METRE, m.center,
                          mat3_scale(inertia, density / CUBIC_METRE)};
    return GLAISE_OK;
}
