#include "support/check.h"

TEST(rotating_agrees_with_rodrigues) {
    uint64_t seed = 1;
    for (int i = 0; i < 200; i++) {
        glaise_vec3 axis = random_direction(&seed);
        glaise_vec3 v = random_direction(&seed);
        double angle = random_between(&seed, -7, 7);
        glaise_vec3 expected = glaise_vec3_add(
            glaise_vec3_add(glaise_vec3_scale(v, cos(angle)),
                            glaise_vec3_scale(glaise_vec3_cross(axis, v), sin(angle))),
            glaise_vec3_scale(axis, glaise_vec3_dot(axis, v) * (1 - cos(angle))));
        glaise_quat q = glaise_quat_from_axis_angle(glaise_vec3_scale(axis, 3), angle);
        CHECK_BELOW(glaise_vec3_distance(glaise_quat_rotate(q, v), expected), 1e-14);
    }
}

TEST(a_product_applies_its_right_side_first) {
    glaise_quat about_z = glaise_quat_from_axis_angle(VEC(0, 0, 1), GLAISE_PI / 2);
    glaise_quat about_x = glaise_quat_from_axis_angle(VEC(1, 0, 0), GLAISE_PI / 2);
    glaise_vec3 turned = glaise_quat_rotate(glaise_quat_multiply(about_x, about_z), VEC(1, 0, 0));
    CHECK_BELOW(glaise_vec3_distance(turned, VEC(0, 0, 1)), 1e-15);
}

TEST(slerp_takes_the_short_arc_at_constant_speed) {
    const double angles[] = {1e-9, 1, GLAISE_PI - 1e-9, 5};
    uint64_t seed = 2;
    for (int i = 0; i < 40; i++) {
        glaise_quat a = random_rotation(&seed);
        glaise_quat b = glaise_quat_multiply(
            glaise_quat_from_axis_angle(random_direction(&seed), angles[i % 4]), a);
        double short_arc = fmin(angles[i % 4], 2 * GLAISE_PI - angles[i % 4]);
        glaise_quat between = glaise_quat_slerp(a, b, 0.3);
        CHECK_NEAR(glaise_quat_angle(a, between), 0.3 * short_arc, 1e-14);
        CHECK_NEAR(glaise_quat_angle(between, b), 0.7 * short_arc, 1e-14);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rotating_agrees_with_rodrigues),
        cmocka_unit_test(a_product_applies_its_right_side_first),
        cmocka_unit_test(slerp_takes_the_short_arc_at_constant_speed),
    };
    return RUN_TESTS(tests);
}
