#include "physics/collide/convex.h"

#include "mesh/mesh.h"

enum { CAP_POINTS = 16 };

// As a share of a hull's reach: corners this near a face's plane belong to it. They are floats.
static const double COPLANAR = 1e-5;

convex convex_from_points(const glaise_vec3 *points, int count, double radius) {
    convex c = {.kind = CORE_POINTS, .count = count, .radius = radius};
    for (int i = 0; i < count; i++) {
        c.points[i] = points[i];
        c.center = glaise_vec3_add_scaled(c.center, points[i], 1.0 / count);
    }
    for (int i = 0; i < count; i++) {
        c.reach = fmax(c.reach, glaise_vec3_distance(c.center, points[i]));
    }
    return c;
}

convex convex_placed(const convex *c, const placing *by) {
    convex moved = *c;
    for (int i = 0; i < c->count; i++) {
        moved.points[i] = placing_apply(by, c->points[i]);
    }
    moved.at =
        (placing){glaise_mat3_multiply(by->axes, c->at.axes), placing_apply(by, c->at.origin)};
    moved.center = placing_apply(by, c->center);
    return moved;
}

static glaise_vec3 on_rim(glaise_vec3 rim, glaise_vec3 direction) {
    double length = sqrt(direction.x * direction.x + direction.z * direction.z);
    double scale = length > 0 ? rim.x / length : 0;
    return (glaise_vec3){direction.x * scale, rim.y, direction.z * scale};
}

static size_t farthest_corner(const glaise_mesh *hull, glaise_vec3 direction) {
    size_t best = 0;
    double most = -INFINITY;
    for (size_t i = 0; i < hull->vertex_count; i++) {
        double along = glaise_vec3_dot(mesh_vertex(hull, i), direction);
        best = along > most ? i : best;
        most = along > most ? along : most;
    }
    return best;
}

static glaise_vec3 local_support(const convex *c, glaise_vec3 d) {
    glaise_vec3 h = c->half_size;
    if (c->kind == CORE_BOX) {
        return (glaise_vec3){d.x < 0 ? -h.x : h.x, d.y < 0 ? -h.y : h.y, d.z < 0 ? -h.z : h.z};
    }
    if (c->kind == CORE_ELLIPSOID) {
        glaise_vec3 unit = glaise_vec3_normalize((glaise_vec3){d.x * h.x, d.y * h.y, d.z * h.z});
        return (glaise_vec3){unit.x * h.x, unit.y * h.y, unit.z * h.z};
    }
    if (c->kind == CORE_CONE) {
        glaise_vec3 low = on_rim(c->points[0], d), high = on_rim(c->points[1], d);
        return glaise_vec3_dot(low, d) > glaise_vec3_dot(high, d) ? low : high;
    }
    return mesh_vertex(c->hull, farthest_corner(c->hull, d));
}

glaise_vec3 convex_support(const convex *c, glaise_vec3 direction) {
    if (c->kind != CORE_POINTS) {
        return placing_apply(&c->at,
                             local_support(c, glaise_mat3_apply_transposed(c->at.axes, direction)));
    }
    glaise_vec3 best = c->points[0];
    for (int i = 1; i < c->count; i++) {
        if (glaise_vec3_dot(glaise_vec3_sub(c->points[i], best), direction) > 0) {
            best = c->points[i];
        }
    }
    return best;
}

glaise_bounds convex_core_bounds(const convex *c) {
    glaise_bounds box = {c->center, c->center};
    for (int axis = 0; axis < 3; axis++) {
        glaise_vec3 along = glaise_axis_direction((glaise_axis)axis);
        box.min = glaise_vec3_min(box.min, convex_support(c, reversed(along)));
        box.max = glaise_vec3_max(box.max, convex_support(c, along));
    }
    return box;
}

static void box_face(glaise_vec3 half_size, glaise_vec3 direction, face *f) {
    const double d[3] = {direction.x, direction.y, direction.z};
    const double h[3] = {half_size.x, half_size.y, half_size.z};
    int axis = fabs(d[1]) > fabs(d[0]);
    axis = fabs(d[2]) > fabs(d[axis]) ? 2 : axis;
    double side = d[axis] < 0 ? -1 : 1;
    f->normal = glaise_vec3_scale(glaise_axis_direction((glaise_axis)axis), side);
    for (f->count = 0; f->count < 4; f->count++) {
        double p[3] = {h[0], h[1], h[2]};
        p[axis] *= side;
        p[(axis + 1) % 3] *= f->count == 1 || f->count == 2 ? -1 : 1;
        p[(axis + 2) % 3] *= f->count < 2 ? side : -side;
        f->points[f->count] = (glaise_vec3){p[0], p[1], p[2]};
    }
}

static void cone_face(const glaise_vec3 rims[2], glaise_vec3 d, face *f) {
    glaise_vec3 low = on_rim(rims[0], d), high = on_rim(rims[1], d);
    bool top = glaise_vec3_dot(high, d) > glaise_vec3_dot(low, d);
    double slant = glaise_vec3_dot(glaise_vec3_normalize(glaise_vec3_sub(high, low)), d);
    if (rims[top].x == 0 || top != (d.y > 0) || slant * slant < 1 - d.y * d.y) {
        f->count = 2;
        f->points[0] = low;
        f->points[1] = high;
        return;
    }
    f->normal = (glaise_vec3){0, top ? 1 : -1, 0};
    for (f->count = 0; f->count < CAP_POINTS; f->count++) {
        double angle = f->normal.y * 2 * GLAISE_PI * f->count / CAP_POINTS;
        f->points[f->count] = on_rim(rims[top], (glaise_vec3){sin(angle), 0, cos(angle)});
    }
}

// Seen from a corner, the other corners of a convex polygon lie within half a turn.
static void insert_in_turn(face *f, glaise_vec3 point) {
    glaise_vec3 ray = glaise_vec3_sub(point, f->points[0]);
    int i = f->count++;
    for (; i > 1; i--) {
        glaise_vec3 before = glaise_vec3_sub(f->points[i - 1], f->points[0]);
        if (glaise_vec3_dot(glaise_vec3_cross(before, ray), f->normal) >= 0) {
            break;
        }
        f->points[i] = f->points[i - 1];
    }
    f->points[i] = point;
}

static void hull_face(const convex *c, glaise_vec3 d, face *f) {
    const glaise_mesh *hull = c->hull;
    size_t corner = farthest_corner(hull, d);
    double best = -INFINITY;
    for (size_t i = 0; i < 3 * hull->triangle_count; i++) {
        if (hull->indices[i] == corner) {
            glaise_vec3 normal = glaise_vec3_normalize(mesh_area_vector(hull, i / 3));
            f->normal = glaise_vec3_dot(normal, d) > best ? normal : f->normal;
            best = fmax(best, glaise_vec3_dot(normal, d));
        }
    }
    f->points[0] = mesh_vertex(hull, corner);
    f->count = 1;
    double level = glaise_vec3_dot(f->points[0], f->normal) - COPLANAR * c->reach;
    size_t total = 0, seen = 0;
    for (size_t i = 0; i < hull->vertex_count; i++) {
        total += i != corner && glaise_vec3_dot(mesh_vertex(hull, i), f->normal) > level;
    }
    size_t stride = total / (FACE_POINTS - 1) + 1;
    for (size_t i = 0; i < hull->vertex_count; i++) {
        glaise_vec3 p = mesh_vertex(hull, i);
        if (i != corner && glaise_vec3_dot(p, f->normal) > level && seen++ % stride == 0) {
            insert_in_turn(f, p);
        }
    }
}

static void points_face(const convex *c, glaise_vec3 direction, face *f) {
    f->count = c->count;
    for (int i = 0; i < c->count; i++) {
        f->points[i] = c->points[i];
    }
    if (c->count == 3) {
        f->normal =
            glaise_vec3_normalize(glaise_vec3_cross(glaise_vec3_sub(c->points[1], c->points[0]),
                                                    glaise_vec3_sub(c->points[2], c->points[0])));
        if (glaise_vec3_dot(f->normal, direction) < 0) {
            f->normal = reversed(f->normal);
            f->points[1] = c->points[2];
            f->points[2] = c->points[1];
        }
    }
}

void convex_face(const convex *c, glaise_vec3 direction, face *f) {
    f->normal = (glaise_vec3){0, 0, 0};
    if (c->kind == CORE_POINTS) {
        points_face(c, direction, f);
        return;
    }
    glaise_vec3 d = glaise_mat3_apply_transposed(c->at.axes, direction);
    if (c->kind == CORE_BOX) {
        box_face(c->half_size, d, f);
    } else if (c->kind == CORE_CONE) {
        cone_face(c->points, d, f);
    } else if (c->kind == CORE_HULL) {
        hull_face(c, d, f);
    } else {
        f->count = 1;
        f->points[0] = local_support(c, d);
    }
    f->normal = glaise_mat3_apply(c->at.axes, f->normal);
    for (int i = 0; i < f->count; i++) {
        f->points[i] = placing_apply(&c->at, f->points[i]);
    }
}
