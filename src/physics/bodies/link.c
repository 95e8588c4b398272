// The equations of each kind of joint.
#include "physics/bodies/links.h"

static glaise_vec3 own_direction(const body *b, glaise_vec3 direction) {
    return glaise_quat_rotate(glaise_quat_inverse(b->rotation), direction);
}

link link_make(const glaise_link_def *def, const body *bodies) {
    const body *a = &bodies[def->a];
    const body *b = &bodies[def->b];
    bool is_distance = def->kind == GLAISE_DISTANCE_LINK;
    glaise_vec3 other = is_distance ? def->other_anchor : def->anchor;
    link l = {.kind = def->kind,
              .bodies = {def->a, def->b},
              .anchors = {own_direction(a, sub(def->anchor, a->center)),
                          own_direction(b, sub(other, b->center))},
              .length = def->length > 0 ? def->length : norm(sub(def->anchor, other)),
              .collide = def->collide};
    if (def->kind == GLAISE_HINGE_LINK) {
        glaise_vec3 axis = glaise_vec3_normalize(def->axis);
        l.axis = own_direction(a, axis);
        l.square[0] = own_direction(b, glaise_vec3_perpendicular(axis));
        l.square[1] = own_direction(b, cross(axis, glaise_vec3_perpendicular(axis)));
        l.length = fmin(a->thickness, b->thickness);
    }
    return l;
}

void link_errors(const link *l, const glaise_pose poses[2], double errors[MOST_LINK_ROWS]) {
    glaise_vec3 apart =
        sub(glaise_pose_apply(poses[0], l->anchors[0]), glaise_pose_apply(poses[1], l->anchors[1]));
    errors[0] = l->kind == GLAISE_DISTANCE_LINK ? norm(apart) - l->length : apart.x;
    errors[1] = apart.y;
    errors[2] = apart.z;
    for (int i = 0; i < 2 && l->kind == GLAISE_HINGE_LINK; i++) {
        errors[3 + i] = l->length * dot(glaise_quat_rotate(poses[0].rotation, l->axis),
                                        glaise_quat_rotate(poses[1].rotation, l->square[i]));
    }
}

void link_jacobian(const link *l, const body *bodies, row rows[MOST_LINK_ROWS]) {
    const body *a = &bodies[l->bodies[0]];
    const body *b = &bodies[l->bodies[1]];
    glaise_vec3 on_a = add(a->center, glaise_quat_rotate(a->rotation, l->anchors[0]));
    glaise_vec3 on_b = add(b->center, glaise_quat_rotate(b->rotation, l->anchors[1]));
    if (l->kind == GLAISE_DISTANCE_LINK) {
        glaise_vec3 along = glaise_vec3_normalize(sub(on_a, on_b));
        rows[0] = row_between(a, b, norm(along) > 0 ? along : (glaise_vec3){0, 1, 0}, on_a, on_b);
        return;
    }
    for (int i = 0; i < 3; i++) {
        rows[i] = row_between(a, b, glaise_axis_direction((glaise_axis)i), on_a, on_b);
    }
    for (int i = 0; i < 2 && l->kind == GLAISE_HINGE_LINK; i++) {
        glaise_vec3 turn = scale(cross(glaise_quat_rotate(a->rotation, l->axis),
                                       glaise_quat_rotate(b->rotation, l->square[i])),
                                 l->length);
        rows[3 + i] = row_make(a, b, (glaise_vec3){0, 0, 0}, turn, turn);
    }
}

// A body pulled at an arm quivers like a pendulum under that load, and a step must resolve this.
double links_stable_step(const link_system *system, const body *bodies) {
    double fastest = 0; // radians per second, squared
    for (size_t i = 0; i < system->links.count && system->active; i++) {
        const link *l = &system->links.items[i];
        for (int end = 0; end < 2 && !l->removed && link_is_active(l, bodies); end++) {
            const body *b = &bodies[l->bodies[end]];
            double ease = norm(l->anchors[end]) * mat3_norm(b->own_inverse_inertia) +
                          (l->kind == GLAISE_DISTANCE_LINK ? b->inverse_mass / l->length : 0);
            fastest = fmax(fastest, GLAISE_NEWTON * norm(l->force) * ease);
        }
    }
    return fastest > 0 ? 1 / sqrt(fastest) : INFINITY;
}
