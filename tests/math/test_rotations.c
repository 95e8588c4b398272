// The five forms of a rotation, aiming, and interpolation.
#include "support/check.h"

#define CHECK_VEC(a, b, within) CHECK_BELOW(glaise_vec3_distance(a, b), within)
#define CHECK_TURN(a, b, within) CHECK_BELOW(glaise_quat_angle(a, b), within)

static const glaise_vec3 X = {1, 0, 0}, Y = {0, 1, 0}, Z = {0, 0, 1}, ZERO = {0, 0, 0};
static const double SLIGHT[] = {0, 1e-15, 1e-13, 1e-11, 1e-9, 1e-7, 1e-4};
enum { SLIGHTS = sizeof SLIGHT / sizeof *SLIGHT };

static const char *const ORDERS[] = {"XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX",
                                     "XYX", "XZX", "YXY", "YZY", "ZXZ", "ZYZ"};

static double gap(glaise_mat3 a, glaise_mat3 b) {
    return glaise_mat3_norm(glaise_mat3_add_scaled(a, b, -1));
}

// The definition: three turns of the three axes, each by Rodrigues' formula.
static glaise_mat3 turn_in_steps(glaise_euler e) {
    glaise_mat3 frame = glaise_mat3_identity();
    for (int i = 0; i < 3; i++) {
        glaise_vec3 axis = glaise_axis_direction((glaise_axis)(ORDERS[e.order][i] - 'X'));
        axis = e.axes == GLAISE_INTRINSIC ? glaise_mat3_apply(frame, axis) : axis;
        frame = glaise_mat3_multiply(glaise_mat3_from_axis_angle(axis, e.angles[i]), frame);
    }
    return frame;
}

TEST(a_quarter_turn_about_z_takes_x_to_y_in_every_form) {
    const double quarter = GLAISE_PI / 2;
    const glaise_quat forms[] = {{0, 0, sqrt(0.5), sqrt(0.5)},
                                 glaise_quat_from_axis_angle(Z, quarter),
                                 glaise_quat_from_rotation_vector(VEC(0, 0, quarter)),
                                 glaise_quat_from_mat3((glaise_mat3){Y, {-1, 0, 0}, Z}),
                                 glaise_quat_from_euler((glaise_euler){.angles = {0, 0, quarter}})};
    for (size_t i = 0; i < 5; i++) {
        CHECK_VEC(glaise_quat_rotate(forms[i], X), Y, 1e-15);
    }
    CHECK_VEC(glaise_mat3_from_axis_angle(Z, quarter).x, Y, 1e-15);
    CHECK_VEC(glaise_quat_to_axis_angle(glaise_quat_identity()).axis, Y, 1e-15);
    CHECK_BELOW(gap(glaise_mat3_from_axis_angle(ZERO, 1), glaise_mat3_identity()), 1e-15);
}

TEST(euler_angles_match_their_definition_and_come_back_even_at_gimbal_lock) {
    uint64_t seed = 1;
    for (int convention = 0; convention < 24; convention++) {
        glaise_euler e = {
            {0}, (glaise_euler_order)(convention / 2), (glaise_euler_axes)(convention % 2)};
        double low = ORDERS[e.order][0] == ORDERS[e.order][2] ? 0 : -GLAISE_PI / 2;
        for (int i = 0; i < 200; i++) {
            double inset = i < 100 ? SLIGHT[i % SLIGHTS] : random_between(&seed, 0.01, 1.6);
            e.angles[0] = random_between(&seed, -3.14, 3.14);
            e.angles[1] = i % 2 ? low + inset : low + GLAISE_PI - inset;
            e.angles[2] = random_between(&seed, -3.14, 3.14);
            glaise_quat q = glaise_quat_from_euler(e);
            CHECK_BELOW(gap(glaise_mat3_from_quat(q), turn_in_steps(e)), 1e-14);
            glaise_euler back = glaise_quat_to_euler(q, e.order, e.axes);
            CHECK_TURN(glaise_quat_from_euler(back), q, 1e-13);
            CHECK_NEAR(back.angles[1], e.angles[1], 1e-14);
            if (inset == 0) {
                REQUIRE(back.angles[2] == 0);
            } else if (inset >= 1e-4) {
                CHECK_NEAR(back.angles[0], e.angles[0], 1e-10);
                CHECK_NEAR(back.angles[2], e.angles[2], 1e-10);
            }
        }
    }
}

TEST(a_rotation_survives_all_five_forms_near_no_turn_and_a_half_turn) {
    uint64_t seed = 2;
    for (int i = 0; i < 5040; i++) {
        glaise_vec3 axis =
            i % 5 ? random_direction(&seed) : glaise_axis_direction((glaise_axis)(i / 15 % 3));
        const double angles[] = {SLIGHT[i % SLIGHTS], GLAISE_PI - SLIGHT[i % SLIGHTS],
                                 random_between(&seed, -7, 7)};
        glaise_mat3 start = glaise_mat3_from_axis_angle(axis, angles[i % 3]);
        glaise_quat q = glaise_quat_from_mat3(start);
        REQUIRE(q.w >= 0);
        glaise_euler e = glaise_quat_to_euler(q, (glaise_euler_order)(random_bits(&seed) % 12),
                                              (glaise_euler_axes)(i % 2));
        glaise_vec3 vector = glaise_quat_to_rotation_vector(glaise_quat_from_euler(e));
        glaise_axis_angle turn =
            glaise_quat_to_axis_angle(glaise_quat_from_rotation_vector(vector));
        CHECK_NEAR(turn.angle, fabs(remainder(angles[i % 3], 2 * GLAISE_PI)), 1e-13);
        CHECK_BELOW(gap(glaise_mat3_from_axis_angle(turn.axis, turn.angle), start), 1e-13);
    }
}

TEST(rotation_vectors_add_only_about_one_axis_and_keep_to_limits) {
    glaise_quat x = glaise_quat_from_rotation_vector(VEC(GLAISE_PI / 2, 0, 0));
    glaise_quat y = glaise_quat_from_rotation_vector(VEC(0, GLAISE_PI / 2, 0));
    double part = 2 * GLAISE_PI / 3 / sqrt(3); // a third of a turn about a cube's diagonal
    CHECK_VEC(glaise_quat_to_rotation_vector(glaise_quat_multiply(x, y)), VEC(part, part, part),
              1e-14);
    glaise_quat q = glaise_quat_from_rotation_vector(VEC(1, -1, 0.2));
    glaise_quat limited = glaise_quat_limit(q, VEC(-0.5, -0.25, -1), VEC(0.5, 0, 1));
    CHECK_VEC(glaise_quat_to_rotation_vector(limited), VEC(0.5, -0.25, 0.2), 1e-14);
}

TEST(angular_velocity_predicts_how_a_point_moves) {
    uint64_t seed = 3;
    for (int i = 0; i < 100; i++) {
        glaise_quat a = random_rotation(&seed), b = random_rotation(&seed);
        glaise_vec3 spin = glaise_quat_angular_velocity(a, b, 2);
        CHECK_TURN(glaise_quat_spin(a, spin, 2), b, 1e-14);
        glaise_vec3 now = glaise_quat_rotate(a, X);
        glaise_vec3 soon = glaise_quat_rotate(glaise_quat_slerp(a, b, 0.5e-7), X);
        CHECK_VEC(glaise_vec3_scale(glaise_vec3_sub(soon, now), 1e7), glaise_vec3_cross(spin, now),
                  1e-6);
        CHECK_VEC(glaise_quat_angular_velocity(a, b, 0), ZERO, 1e-300);
    }
}

TEST(slerp_takes_the_short_arc_evenly_near_no_turn_and_a_half_turn) {
    uint64_t seed = 4;
    for (int i = 0; i < 700; i++) {
        double angle = i % 2 ? SLIGHT[i % SLIGHTS] : GLAISE_PI - SLIGHT[i % SLIGHTS];
        glaise_quat a = random_rotation(&seed);
        // A whole turn more gives the same rotation with the other sign.
        glaise_quat turn =
            glaise_quat_from_axis_angle(random_direction(&seed), angle + 2 * GLAISE_PI * (i % 3));
        glaise_quat b = glaise_quat_multiply(turn, a), between = glaise_quat_slerp(a, b, 0.3);
        CHECK_NEAR(glaise_quat_angle(a, between), 0.3 * angle, 1e-14);
        CHECK_NEAR(glaise_quat_angle(between, b), 0.7 * angle, 1e-14);
    }
}

TEST(looking_along_a_vector_works_parallel_to_up_too) {
    uint64_t seed = 5;
    for (int i = 0; i < 700; i++) {
        glaise_vec3 up = i % 5 ? random_direction(&seed) : i % 10 ? Y : Z;
        double off = i < 350 ? SLIGHT[i % SLIGHTS] : 2;
        glaise_vec3 forward = glaise_vec3_normalize(glaise_vec3_add_scaled(
            glaise_vec3_scale(random_direction(&seed), off), up, i % 4 < 2 ? 1 : -1));
        glaise_mat3 axes = glaise_mat3_from_quat(glaise_quat_look_along(forward, up));
        REQUIRE(glaise_mat3_is_rotation(axes, 1e-14));
        CHECK_VEC(axes.z, glaise_vec3_scale(forward, -1), 1e-11);
        CHECK_NEAR(glaise_vec3_dot(axes.x, up), 0, 1e-11);
        REQUIRE(glaise_vec3_dot(axes.y, up) > -1e-11);
        glaise_quat turn = glaise_quat_between(up, forward);
        CHECK_VEC(glaise_quat_rotate(turn, up), forward, 1e-11);
        CHECK_NEAR(glaise_quat_angle(turn, glaise_quat_identity()),
                   2 * atan2(glaise_vec3_distance(up, forward),
                             glaise_vec3_norm(glaise_vec3_add(up, forward))),
                   1e-12);
    }
    CHECK_TURN(glaise_quat_look_along(ZERO, Y), glaise_quat_identity(), 1e-15);
    CHECK_TURN(glaise_quat_look_along(VEC(NAN, 0, 1), Y), glaise_quat_identity(), 1e-15);
    CHECK_VEC(glaise_quat_rotate(glaise_quat_look_along(VEC(-1e300, 0, 0), ZERO), Z), X, 1e-15);
}

TEST(billboards_face_the_eye) {
    glaise_vec3 at = {1, 2, 3}, eye = {4, 6, 3};
    CHECK_VEC(glaise_quat_rotate(glaise_billboard(at, eye, Y), Z), VEC(0.6, 0.8, 0), 1e-15);
    glaise_quat tree = glaise_billboard_about(at, eye, Y);
    CHECK_VEC(glaise_quat_rotate(tree, Z), X, 1e-15);
    CHECK_VEC(glaise_quat_rotate(tree, Y), Y, 1e-15);
    CHECK_VEC(glaise_quat_rotate(glaise_billboard_about(ZERO, X, X), Y), X, 1e-15);
    CHECK_TURN(glaise_billboard(at, at, Y), glaise_quat_identity(), 1e-15);
}

static glaise_vec3 spin_near(const glaise_rotation_key *keys, size_t count, double time,
                             double step) {
    return glaise_quat_angular_velocity(glaise_rotation_keys_at(keys, count, time),
                                        glaise_rotation_keys_at(keys, count, time + step), step);
}

TEST(squad_is_its_formula) {
    uint64_t seed = 6;
    for (int i = 0; i < 100; i++) {
        glaise_quat r[4], centre = random_rotation(&seed);
        for (int k = 0; k < 4; k++) {
            r[k] =
                glaise_quat_spin(centre, random_direction(&seed), 1 + 2 * GLAISE_PI * (i >> k & 1));
        }
        double t = random_between(&seed, 0, 1);
        CHECK_TURN(glaise_quat_squad(r[0], r[1], r[2], r[3], t),
                   glaise_quat_slerp(glaise_quat_slerp(r[0], r[3], t),
                                     glaise_quat_slerp(r[1], r[2], t), 2 * t * (1 - t)),
                   1e-14);
    }
}

TEST(a_path_meets_unevenly_timed_keys_with_no_jump_in_rotation_or_spin) {
    uint64_t seed = 7;
    for (int round = 0; round < 50; round++) {
        glaise_rotation_key keys[6];
        for (int i = 0; i < 6; i++) {
            keys[i] = (glaise_rotation_key){i + random_between(&seed, 0, 0.6),
                                            random_rotation(&seed), random_between(&seed, -0.5, 1),
                                            0, random_between(&seed, -0.5, 0.5)};
        }
        CHECK_OK(glaise_rotation_keys_check(keys, 6, &test_error));
        for (int i = 1; i < 5; i++) {
            CHECK_TURN(glaise_rotation_keys_at(keys, 6, keys[i].time), keys[i].rotation, 1e-14);
            CHECK_VEC(spin_near(keys, 6, keys[i].time, -1e-7),
                      spin_near(keys, 6, keys[i].time, 1e-7), 1e-4);
        }
        for (int i = 0; i < 600; i++) {
            CHECK_BELOW(glaise_vec3_norm(spin_near(keys, 6, i * 0.01, 0.01)), 40);
        }
        CHECK_TURN(glaise_rotation_keys_at(keys, 6, NAN), keys[0].rotation, 1e-15);
        CHECK_TURN(glaise_rotation_keys_at(keys, 6, INFINITY), keys[5].rotation, 1e-15);
    }
}

TEST(tension_continuity_and_bias_give_the_tangents_of_kochanek_and_bartels) {
    // Spans of 0.4 and then 1 radian. Each row is T, C, B, and the speeds in and out.
    const double rows[][5] = {{0, 0, 0, 0.7, 0.7}, {1, 0, 0, 0, 0},   {-1, 0, 0, 1.4, 1.4},
                              {0, -1, 0, 0.4, 1},  {0, 1, 0, 1, 0.4}, {0, 0, 1, 0.4, 0.4},
                              {0, 0, -1, 1, 1}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        const glaise_rotation_key keys[] = {
            {.time = 0, .rotation = glaise_quat_identity()},
            {1, glaise_quat_from_axis_angle(Z, 0.4), rows[i][0], rows[i][1], rows[i][2]},
            {.time = 2, .rotation = glaise_quat_from_axis_angle(Z, 1.4)}};
        CHECK_NEAR(spin_near(keys, 3, 1, -1e-7).z, rows[i][3], 1e-6);
        CHECK_NEAR(spin_near(keys, 3, 1, 1e-7).z, rows[i][4], 1e-6);
    }
}

TEST(bad_keys_are_named) {
    glaise_rotation_key keys[2] = {{.rotation = {0, 0, 0, 1}}, {.bias = 2}};
    CHECK_FAILS(glaise_rotation_keys_check(keys, 0, &test_error), GLAISE_ERROR_ARGUMENT, "one key");
    CHECK_FAILS(glaise_rotation_keys_check(keys, 2, &test_error), GLAISE_ERROR_ARGUMENT,
                "time of key 2");
    keys[1].time = 1;
    CHECK_FAILS(glaise_rotation_keys_check(keys, 2, &test_error), GLAISE_ERROR_ARGUMENT, "unit");
    keys[1].rotation.x = 1;
    CHECK_FAILS(glaise_rotation_keys_check(keys, 2, &test_error), GLAISE_ERROR_ARGUMENT, "bias");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quarter_turn_about_z_takes_x_to_y_in_every_form),
        cmocka_unit_test(euler_angles_match_their_definition_and_come_back_even_at_gimbal_lock),
        cmocka_unit_test(a_rotation_survives_all_five_forms_near_no_turn_and_a_half_turn),
        cmocka_unit_test(rotation_vectors_add_only_about_one_axis_and_keep_to_limits),
        cmocka_unit_test(angular_velocity_predicts_how_a_point_moves),
        cmocka_unit_test(slerp_takes_the_short_arc_evenly_near_no_turn_and_a_half_turn),
        cmocka_unit_test(looking_along_a_vector_works_parallel_to_up_too),
        cmocka_unit_test(billboards_face_the_eye),
        cmocka_unit_test(squad_is_its_formula),
        cmocka_unit_test(a_path_meets_unevenly_timed_keys_with_no_jump_in_rotation_or_spin),
        cmocka_unit_test(tension_continuity_and_bias_give_the_tangents_of_kochanek_and_bartels),
        cmocka_unit_test(bad_keys_are_named),
    };
    return RUN_TESTS(tests);
}
