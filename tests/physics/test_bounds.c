#include "support/check.h"

enum { COUNT = 200 };

// A box of 20 x 8 x 2 at a random pose: its corners, and points within.
static void scatter(uint64_t *seed, glaise_vec3 points[COUNT]) {
    glaise_pose pose = {glaise_vec3_scale(random_direction(seed), 30), glaise_quat_identity()};
    pose.rotation = random_rotation(seed);
    for (int i = 0; i < COUNT; i++) {
        glaise_vec3 p =
            i < 8 ? VEC(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1) : random_direction(seed);
        points[i] = glaise_pose_apply(pose, glaise_vec3_multiply(p, VEC(10, 4, 1)));
    }
}

TEST(volumes_hold_their_points_and_fit_a_turned_box) {
    uint64_t seed = 1;
    for (int round = 0; round < 20; round++) {
        glaise_vec3 points[COUNT];
        scatter(&seed, points);
        glaise_ball ball;
        glaise_obb obb;
        glaise_mesh *hull;
        CHECK_OK(glaise_bounding_ball(points, COUNT, &ball, &test_error));
        CHECK_OK(glaise_bounding_obb(points, COUNT, &obb, &test_error));
        CHECK_OK(glaise_convex_hull(points, COUNT, &hull, &test_error));
        CHECK_NEAR(ball.radius, sqrt(117), 1e-9);
        CHECK_NEAR(8 * obb.half_size.x * obb.half_size.y * obb.half_size.z, 320, 3.2);
        CHECK_NEAR(glaise_mesh_volume(hull), 320, 1e-3);
        assert_int_equal(glaise_mesh_triangle_count(hull), 12);
        glaise_mesh_destroy(hull);
        for (int i = 0; i < COUNT; i++) {
            glaise_vec3 p = glaise_pose_apply(glaise_pose_inverse(obb.pose), points[i]);
            p = glaise_vec3_sub(VEC(fabs(p.x), fabs(p.y), fabs(p.z)), obb.half_size);
            CHECK_BELOW(fmax(p.x, fmax(p.y, p.z)), 1e-12);
        }
        CHECK_OK(glaise_bounding_ball(points + 8, COUNT - 8, &ball, &test_error));
        CHECK_BELOW(ball.radius, 10.5);
        for (int i = 8; i < COUNT; i++) {
            REQUIRE(glaise_balls_overlap(ball, (glaise_ball){points[i], 0}));
        }
    }
}

TEST(a_ball_grows_past_its_extreme_pair) {
    const glaise_vec3 points[] = {{-5, 0, 0}, {5, 0, 0}, {0, 7, 0}};
    glaise_ball ball;
    CHECK_OK(glaise_bounding_ball(points, 3, &ball, &test_error));
    CHECK_NEAR(ball.center.y, 1, 1e-12);
    CHECK_NEAR(ball.radius, 6, 1e-12);
}

TEST(more_sides_part_what_a_box_cannot) {
    const glaise_vec3 corner[] = {{0, 0, 0}, {3, 0, 0}, {0, 3, 0}, {0, 0, 3}},
                      probe = {1.2, 1.2, 1.2};
    const int sides[] = {6, 14, 18, 26};
    glaise_dop dot, dop;
    CHECK_OK(glaise_bounding_dop(&probe, 1, 26, &dot, &test_error));
    for (int i = 0; i < 4; i++) {
        CHECK_OK(glaise_bounding_dop(corner, 4, sides[i], &dop, &test_error));
        REQUIRE(glaise_dops_overlap(&dop, &dot) == (sides[i] == 6 || sides[i] == 18));
        for (int k = 0; k < sides[i] / 2; k++) {
            glaise_vec3 d = glaise_dop_direction(sides[i], k);
            CHECK_NEAR(dop.max[k], 3, 0);
            CHECK_NEAR(dop.min[k], d.y < 0 || d.z < 0 ? -3 : 0, 0);
        }
    }
    CHECK_FAILS(glaise_bounding_dop(corner, 4, 8, &dop, &test_error), GLAISE_ERROR_ARGUMENT,
                "not 8");
}

TEST(a_hull_of_a_lattice_with_repeats_is_its_box) {
    glaise_vec3 points[128];
    for (int i = 0; i < 128; i++) {
        points[i] = VEC(i & 3, i >> 2 & 3, i >> 4 & 3);
    }
    glaise_mesh *hull;
    CHECK_OK(glaise_convex_hull(points, 128, &hull, &test_error));
    CHECK_NEAR(glaise_mesh_volume(hull), 27, 1e-12);
    CHECK_NEAR(glaise_mesh_area(hull), 54, 1e-12);
    glaise_mesh_destroy(hull);
}

TEST(flat_and_broken_points_are_named) {
    glaise_vec3 points[] = {{1, 2, 3}, {1, 2, 3}, {2, 3, 4}, {3, 4, 5}, {0, 5, 5}, {NAN, 0, 0}};
    glaise_mesh *hull;
    CHECK_FAILS(glaise_convex_hull(points, 0, &hull, &test_error), GLAISE_ERROR_ARGUMENT,
                "no points");
    CHECK_FAILS(glaise_convex_hull(points, 2, &hull, &test_error), GLAISE_ERROR_DATA, "one place");
    CHECK_FAILS(glaise_convex_hull(points, 4, &hull, &test_error), GLAISE_ERROR_DATA, "a line");
    CHECK_FAILS(glaise_convex_hull(points, 5, &hull, &test_error), GLAISE_ERROR_DATA, "one plane");
    CHECK_FAILS(glaise_convex_hull(points, 6, &hull, &test_error), GLAISE_ERROR_ARGUMENT, "finite");
    glaise_obb obb;
    CHECK_OK(glaise_bounding_obb(points, 4, &obb, &test_error));
    CHECK_NEAR(obb.half_size.x + obb.half_size.y + obb.half_size.z, sqrt(3), 1e-9);
    CHECK_OK(glaise_bounding_obb(points, 2, &obb, &test_error));
    CHECK_NEAR(glaise_vec3_distance(obb.pose.position, points[0]), 0, 1e-12);
}

static void check_pairs(glaise_broad_phase *phase, const glaise_bounds *boxes, size_t count) {
    const glaise_pair *pairs;
    size_t found, matched = 0;
    CHECK_OK(glaise_broad_phase_update(phase, boxes, count, &pairs, &found, &test_error));
    for (size_t a = 0; a < count; a++) {
        for (size_t b = a + 1; b < count; b++) {
            glaise_vec3 shared = glaise_vec3_sub(glaise_vec3_min(boxes[a].max, boxes[b].max),
                                                 glaise_vec3_max(boxes[a].min, boxes[b].min));
            if (shared.x >= 0 && shared.y >= 0 && shared.z >= 0) {
                REQUIRE(matched < found && pairs[matched].a == a && pairs[matched].b == b);
                matched++;
            }
        }
    }
    assert_int_equal(matched, found);
}

TEST(the_broad_phase_equals_brute_force_as_boxes_move_come_and_go) {
    glaise_broad_phase *phase;
    CHECK_OK(glaise_broad_phase_create(&phase, &test_error));
    glaise_bounds boxes[COUNT] = {{{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, 0, INFINITY}},
                                  {{1, 1, 1}, {0, 0, 0}}};
    uint64_t seed = 2;
    for (int frame = 0; frame < 40; frame++) {
        glaise_vec3 stretch = frame < 20 ? VEC(30, 3, 3) : VEC(1, 3, 30);
        for (int i = 2; i < COUNT; i++) {
            glaise_vec3 d = random_direction(&seed);
            boxes[i].min = frame % 10 ? glaise_vec3_add_scaled(boxes[i].min, d, 0.3)
                                      : glaise_vec3_multiply(d, stretch);
            boxes[i].max = glaise_vec3_add(boxes[i].min, VEC(2, 2, 2));
        }
        check_pairs(phase, boxes, frame == 7 ? 0 : COUNT - random_bits(&seed) % 30);
    }
    const glaise_pair *pairs;
    size_t found;
    boxes[5].max.y = NAN;
    CHECK_FAILS(glaise_broad_phase_update(phase, boxes, COUNT, &pairs, &found, &test_error),
                GLAISE_ERROR_ARGUMENT, "box 5");
    glaise_broad_phase_destroy(phase);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(volumes_hold_their_points_and_fit_a_turned_box),
        cmocka_unit_test(a_ball_grows_past_its_extreme_pair),
        cmocka_unit_test(more_sides_part_what_a_box_cannot),
        cmocka_unit_test(a_hull_of_a_lattice_with_repeats_is_its_box),
        cmocka_unit_test(flat_and_broken_points_are_named),
        cmocka_unit_test(the_broad_phase_equals_brute_force_as_boxes_move_come_and_go),
    };
    return RUN_TESTS(tests);
}
