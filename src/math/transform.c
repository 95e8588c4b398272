#include "math/mat3.h"

#include <glaise/rotation.h>
#include <glaise/transform.h>

// Wide enough for a matrix that was kept in single precision.
static const double MOST_SHEAR = 1e-6;

static glaise_vec3 reciprocals(glaise_vec3 v) {
    return (glaise_vec3){v.x == 0 ? 0 : 1 / v.x, v.y == 0 ? 0 : 1 / v.y, v.z == 0 ? 0 : 1 / v.z};
}

glaise_vec3 glaise_transform_to_world(glaise_transform frame, glaise_vector_kind kind,
                                      glaise_vec3 local) {
    if (kind == GLAISE_AS_NORMAL) {
        return glaise_mat4_normal(glaise_transform_to_mat4(frame), local);
    }
    glaise_vec3 turned =
        glaise_quat_rotate(frame.rotation, glaise_vec3_multiply(local, frame.scale));
    return kind == GLAISE_AS_POINT ? glaise_vec3_add(frame.position, turned) : turned;
}

glaise_vec3 glaise_transform_to_local(glaise_transform frame, glaise_vector_kind kind,
                                      glaise_vec3 world) {
    glaise_vec3 offset = kind == GLAISE_AS_POINT ? glaise_vec3_sub(world, frame.position) : world;
    glaise_vec3 turned = glaise_quat_rotate(glaise_quat_inverse(frame.rotation), offset);
    return kind == GLAISE_AS_NORMAL
               ? glaise_vec3_normalize(glaise_vec3_multiply(turned, frame.scale))
               : glaise_vec3_multiply(turned, reciprocals(frame.scale));
}

glaise_vec3 glaise_transform_between(glaise_transform from, glaise_transform to,
                                     glaise_vector_kind kind, glaise_vec3 v) {
    return glaise_transform_to_local(to, kind, glaise_transform_to_world(from, kind, v));
}

glaise_mat4 glaise_transform_to_mat4(glaise_transform frame) {
    return glaise_mat4_make(
        glaise_mat3_multiply(mat3_from_quat(frame.rotation), glaise_mat3_diagonal(frame.scale)),
        frame.position);
}

bool glaise_transform_inverse(glaise_transform frame, glaise_mat4 *inverse) {
    return glaise_mat4_inverse(glaise_transform_to_mat4(frame), inverse);
}

bool glaise_transform_from_mat4(glaise_mat4 m, glaise_transform *frame) {
    mat3 linear = glaise_mat4_linear(m);
    glaise_vec3 scale = {copysign(glaise_vec3_norm(linear.x), mat3_determinant(linear)),
                         glaise_vec3_norm(linear.y), glaise_vec3_norm(linear.z)};
    mat3 turn = glaise_mat3_multiply(linear, glaise_mat3_diagonal(reciprocals(scale)));
    glaise_vec3 position = glaise_mat4_shift(m);
    if (!glaise_mat4_is_affine(m) || !glaise_vec3_is_finite(position) ||
        !glaise_mat3_is_rotation(turn, MOST_SHEAR)) {
        return false;
    }
    *frame = (glaise_transform){position, glaise_quat_from_mat3(turn), scale};
    return true;
}
