#include <glaise/math.h>

static glaise_vec3 vector_part(glaise_quat q) {
    return (glaise_vec3){q.x, q.y, q.z};
}

static glaise_quat from_parts(glaise_vec3 v, double w) {
    return (glaise_quat){v.x, v.y, v.z, w};
}

glaise_quat glaise_quat_from_axis_angle(glaise_vec3 axis, double angle) {
    double length = glaise_vec3_norm(axis);
    if (length == 0) {
        return glaise_quat_identity();
    }
    return from_parts(glaise_vec3_scale(axis, sin(angle / 2) / length), cos(angle / 2));
}

glaise_quat glaise_quat_multiply(glaise_quat second, glaise_quat first) {
    glaise_vec3 a = vector_part(second);
    glaise_vec3 b = vector_part(first);
    glaise_vec3 sum =
        glaise_vec3_add(glaise_vec3_scale(b, second.w), glaise_vec3_scale(a, first.w));
    return from_parts(glaise_vec3_add(sum, glaise_vec3_cross(a, b)),
                      second.w * first.w - glaise_vec3_dot(a, b));
}

glaise_quat glaise_quat_inverse(glaise_quat q) {
    return (glaise_quat){-q.x, -q.y, -q.z, q.w};
}

glaise_quat glaise_quat_normalize(glaise_quat q) {
    double norm = hypot(glaise_vec3_norm(vector_part(q)), q.w);
    if (norm == 0) {
        return glaise_quat_identity();
    }
    return (glaise_quat){q.x / norm, q.y / norm, q.z / norm, q.w / norm};
}

glaise_vec3 glaise_quat_rotate(glaise_quat q, glaise_vec3 v) {
    glaise_vec3 axis = vector_part(q);
    glaise_vec3 twice = glaise_vec3_scale(glaise_vec3_cross(axis, v), 2);
    return glaise_vec3_add(glaise_vec3_add(v, glaise_vec3_scale(twice, q.w)),
                           glaise_vec3_cross(axis, twice));
}

double glaise_quat_angle(glaise_quat a, glaise_quat b) {
    // atan2 keeps its precision near 0 and pi, where acos of the dot product does not.
    glaise_quat turn = glaise_quat_multiply(b, glaise_quat_inverse(a));
    return 2 * atan2(glaise_vec3_norm(vector_part(turn)), fabs(turn.w));
}

glaise_quat glaise_quat_slerp(glaise_quat a, glaise_quat b, double t) {
    glaise_quat turn = glaise_quat_multiply(b, glaise_quat_inverse(a));
    double angle = copysign(glaise_quat_angle(a, b), turn.w);
    return glaise_quat_multiply(glaise_quat_from_axis_angle(vector_part(turn), angle * t), a);
}

glaise_quat glaise_quat_from_rotation_vector(glaise_vec3 vector) {
    return glaise_quat_from_axis_angle(vector, glaise_vec3_norm(vector));
}

glaise_vec3 glaise_quat_to_rotation_vector(glaise_quat q) {
    glaise_vec3 axis = {q.x, q.y, q.z};
    double angle = 2 * atan2(glaise_vec3_norm(axis), fabs(q.w));
    return glaise_vec3_scale(glaise_vec3_normalize(axis), q.w < 0 ? -angle : angle);
}
