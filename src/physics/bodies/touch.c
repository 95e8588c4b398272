#include "physics/bodies/touch.h"

touch touch_make(const body *a, const body *b, glaise_vec3 point, glaise_vec3 normal, double gap) {
    glaise_vec3 own_normal = glaise_quat_rotate(glaise_quat_inverse(b->rotation), normal);
    normal = scale(normal, -1);
    glaise_vec3 tangent = glaise_vec3_perpendicular(normal);
    touch t = {.rows = {row_between(a, b, normal, point, point),
                        row_between(a, b, tangent, point, point),
                        row_between(a, b, cross(normal, tangent), point, point)},
               .gap = gap,
               .first_gap = gap,
               .own_normal = own_normal,
               .point = point,
               .own_points = {
                   glaise_quat_rotate(glaise_quat_inverse(a->rotation), sub(point, a->center)),
                   glaise_quat_rotate(glaise_quat_inverse(b->rotation), sub(point, b->center))}};
    t.normal_mass = 1 / row_response(&t.rows[NORMAL], &t.rows[NORMAL], a, b);
    // One mass for both tangents, the least in any direction, so that friction opposes the slip.
    double uu = row_response(&t.rows[TANGENT], &t.rows[TANGENT], a, b);
    double vv = row_response(&t.rows[BITANGENT], &t.rows[BITANGENT], a, b);
    double uv = row_response(&t.rows[TANGENT], &t.rows[BITANGENT], a, b);
    t.sliding_mass = 2 / (uu + vv + sqrt((uu - vv) * (uu - vv) + 4 * uv * uv));
    return t;
}

bool touch_follow(const touch *old, const body *a, const body *b, double drift, touch *now) {
    glaise_vec3 on_a = add(a->center, glaise_quat_rotate(a->rotation, old->own_points[0]));
    glaise_vec3 on_b = add(b->center, glaise_quat_rotate(b->rotation, old->own_points[1]));
    glaise_vec3 normal = glaise_quat_rotate(b->rotation, old->own_normal);
    *now = touch_make(a, b, glaise_vec3_lerp(on_a, on_b, 0.5), normal,
                      old->first_gap + dot(sub(on_b, on_a), normal));
    now->own_points[0] = old->own_points[0];
    now->own_points[1] = old->own_points[1];
    now->first_gap = old->first_gap;
    return norm(sub(on_b, on_a)) <= drift;
}

static double set_impulse(touch *t, int which, body *a, body *b, double impulse) {
    double change = impulse - t->impulses[which];
    row_push(&t->rows[which], a, b, change);
    t->impulses[which] = impulse;
    return fabs(change);
}

double touch_solve(touch *t, body *a, body *b, double rate, double friction) {
    double push = t->impulses[NORMAL] + t->normal_mass * (rate - row_rate(&t->rows[NORMAL], a, b));
    push = push > t->least ? push : t->least;
    if (push == 0 && t->impulses[NORMAL] == 0) {
        return 0;
    }
    double change = set_impulse(t, NORMAL, a, b, push);
    double u = t->impulses[TANGENT] - t->sliding_mass * row_rate(&t->rows[TANGENT], a, b);
    double v = t->impulses[BITANGENT] - t->sliding_mass * row_rate(&t->rows[BITANGENT], a, b);
    double most = friction * push;
    double share = u * u + v * v > most * most ? most / sqrt(u * u + v * v) : 1;
    change += set_impulse(t, TANGENT, a, b, share * u);
    change += set_impulse(t, BITANGENT, a, b, share * v);
    return change / t->normal_mass;
}

glaise_vec3 touch_vector(const touch *t, const double amounts[TOUCH_ROWS]) {
    glaise_vec3 sum = {0, 0, 0};
    for (int i = 0; i < TOUCH_ROWS; i++) {
        sum = vec3_add_scaled(sum, t->rows[i].along, amounts[i]);
    }
    return sum;
}
