// Points against colliders.
#include "physics/collide/collider.h"

// Along no axis or diagonal, where modelled edges tend to lie.
static const glaise_vec3 RAYS[] = {
    {0.5377, 0.8339, 0.1246}, {-0.3188, 0.2588, 0.8622}, {0.7694, -0.4336, 0.3426}};

typedef struct winding {
    const glaise_collider *collider;
    glaise_line ray;
    int turns;
    bool doubtful; ///< the ray met an edge, which two triangles may both count
} winding;

static bool ray_meets_box(glaise_line ray, const tree_node *node) {
    const double from[3] = {ray.origin.x, ray.origin.y, ray.origin.z};
    const double along[3] = {ray.direction.x, ray.direction.y, ray.direction.z};
    double enter = 0, leave = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        double first = ((along[axis] > 0 ? node->min : node->max)[axis] - from[axis]) / along[axis];
        double last = ((along[axis] > 0 ? node->max : node->min)[axis] - from[axis]) / along[axis];
        enter = first > enter ? first : enter;
        leave = last < leave ? last : leave;
    }
    return enter <= leave * (1 + 1e-12);
}

static void count_turns(winding *w, const tree_node *node) {
    const glaise_collider *c = w->collider;
    if (!ray_meets_box(w->ray, node)) {
        return;
    }
    if (!node->count) {
        count_turns(w, node + 1);
        count_turns(w, c->tree.nodes.items + node->first);
    }
    for (uint32_t i = node->first; i < node->first + node->count; i++) {
        glaise_vec3 corners[3];
        collider_triangle(c, i, corners);
        glaise_triangle_point at;
        double t;
        if (glaise_ray_triangle(w->ray, corners, &t, &at)) {
            glaise_vec3 out = mesh_area_vector(c->mesh, (uint32_t)c->tree.entries[i]);
            w->turns += glaise_vec3_dot(out, w->ray.direction) > 0 ? 1 : -1;
            w->doubtful = w->doubtful || fmin(fmin(at.u, at.v), 1 - at.u - at.v) < 1e-9;
        }
    }
}

// By the winding number, so shells may overlap or be inside out.
static bool mesh_contains(const glaise_collider *c, glaise_vec3 point) {
    winding w = {.doubtful = c->closed};
    for (size_t i = 0; w.doubtful && i < sizeof RAYS / sizeof *RAYS; i++) {
        w = (winding){c, {point, RAYS[i]}, 0, false};
        count_turns(&w, c->tree.nodes.items);
    }
    return w.turns != 0;
}

static glaise_vec3 foot_on_mesh(const glaise_collider *c, glaise_vec3 point, uint32_t *triangle) {
    mesh_point found = triangle_tree_nearest(&c->tree, point, 0, 1);
    *triangle = found.triangle;
    const glaise_vec3 corners[3] = {mesh_corner(c->mesh, *triangle, 0),
                                    mesh_corner(c->mesh, *triangle, 1),
                                    mesh_corner(c->mesh, *triangle, 2)};
    return glaise_triangle_at(corners, found.at);
}

glaise_vec3 collider_nearest_on_mesh(const glaise_collider *c, glaise_vec3 point) {
    uint32_t triangle;
    return foot_on_mesh(c, point, &triangle);
}

static double mesh_distance(const glaise_collider *c, glaise_vec3 point, glaise_vec3 *normal) {
    uint32_t triangle;
    glaise_vec3 away = glaise_vec3_sub(point, foot_on_mesh(c, point, &triangle));
    double distance = glaise_vec3_norm(away);
    if (distance <= 1e-10 * c->swing) {
        glaise_vec3 out = glaise_vec3_normalize(mesh_area_vector(c->mesh, triangle));
        *normal = glaise_vec3_norm(out) > 0 ? out : (glaise_vec3){0, 1, 0};
        *normal = c->inside_out ? reversed(*normal) : *normal;
        return distance;
    }
    distance *= mesh_contains(c, point) ? -1 : 1;
    *normal = glaise_vec3_scale(away, 1 / distance);
    return distance;
}

double collider_distance_within(const glaise_collider *c, glaise_vec3 point, double reach,
                                glaise_vec3 *normal) {
    if (c->field) {
        reach += 1e-6 * (fabs(reach) + c->swing);
        return glaise_field_distance_within(c->field, point, reach, normal);
    }
    if (c->mesh) {
        return mesh_distance(c, point, normal);
    }
    *normal = c->plane.normal;
    double least = c->part_count ? INFINITY : glaise_plane_height(c->plane, point);
    convex dot = convex_from_points(&point, 1, 0);
    for (const convex *part = c->parts; part < c->parts + c->part_count; part++) {
        if (glaise_vec3_distance(point, part->center) - part->reach - part->radius < least) {
            glaise_contact contact = convex_nearest(part, &dot);
            *normal = contact.distance < least ? contact.normal : *normal;
            least = fmin(least, contact.distance);
        }
    }
    return least;
}

double glaise_collider_distance(const glaise_collider *collider, glaise_vec3 point,
                                glaise_vec3 *normal) {
    glaise_vec3 out = {0, 0, 0};
    double distance = isfinite(glaise_vec3_norm(point))
                          ? collider_distance_within(collider, point, INFINITY, &out)
                          : INFINITY;
    if (normal) {
        *normal = out;
    }
    return distance;
}

bool glaise_collider_contains(const glaise_collider *collider, glaise_vec3 point) {
    glaise_vec3 out;
    return isfinite(glaise_vec3_norm(point)) &&
           (collider->mesh && !collider->field
                ? mesh_contains(collider, point)
                : collider_distance_within(collider, point, 0, &out) < 0);
}
