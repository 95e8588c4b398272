#include "support/check.h"

static glaise_pose random_pose(uint64_t *seed) {
    return (glaise_pose){glaise_vec3_scale(random_direction(seed), 40), random_rotation(seed)};
}

TEST(a_pose_turns_and_then_moves) {
    glaise_pose pose = {{1, 2, 3}, glaise_quat_from_rotation_vector(VEC(0, 0, GLAISE_PI / 2))};
    CHECK_BELOW(glaise_vec3_distance(glaise_pose_apply(pose, VEC(5, 0, 1)), VEC(1, 7, 4)), 1e-14);
    glaise_pose half = glaise_pose_lerp(glaise_pose_identity(), pose, 0.5);
    CHECK_BELOW(glaise_vec3_distance(glaise_pose_apply(half, VEC(sqrt(2), 0, 0)), VEC(1.5, 2, 1.5)),
                1e-14);
}

TEST(products_and_inverses_do_what_their_poses_do_in_turn) {
    uint64_t seed = 1;
    for (int i = 0; i < 200; i++) {
        glaise_pose outer = random_pose(&seed), inner = random_pose(&seed);
        glaise_vec3 point = random_direction(&seed), moved = glaise_pose_apply(inner, point);
        glaise_vec3 at_once = glaise_pose_apply(glaise_pose_multiply(outer, inner), point);
        CHECK_BELOW(glaise_vec3_distance(at_once, glaise_pose_apply(outer, moved)), 1e-12);
        CHECK_BELOW(
            glaise_vec3_distance(glaise_pose_apply(glaise_pose_inverse(inner), moved), point),
            1e-12);
    }
}

TEST(a_rotation_vector_comes_back_as_the_shortest_turn) {
    uint64_t seed = 2;
    const double angles[] = {0, 1e-12, 1e-6, 1, 3.14159, 3.1416, 6, 9};
    for (size_t i = 0; i < sizeof angles / sizeof *angles; i++) {
        glaise_vec3 axis = random_direction(&seed);
        glaise_quat q = glaise_quat_from_rotation_vector(glaise_vec3_scale(axis, angles[i]));
        glaise_vec3 expected = glaise_vec3_scale(axis, remainder(angles[i], 2 * GLAISE_PI));
        for (int sign = 0; sign < 2; sign++, q = (glaise_quat){-q.x, -q.y, -q.z, -q.w}) {
            CHECK_NEAR(glaise_vec3_distance(glaise_quat_to_rotation_vector(q), expected), 0,
                       1e-14 * angles[i]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pose_turns_and_then_moves),
        cmocka_unit_test(products_and_inverses_do_what_their_poses_do_in_turn),
        cmocka_unit_test(a_rotation_vector_comes_back_as_the_shortest_turn),
    };
    return RUN_TESTS(tests);
}
