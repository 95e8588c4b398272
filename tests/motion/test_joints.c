#include "support/check.h"

enum { MOST = 12 };
static const double UPPER = 30, LOWER = 20;

typedef struct figure {
    glaise_joint joints[MOST];
    size_t count;
    glaise_pose root;
    double angles[MOST];
} figure;

static glaise_joint_tree tree_of(const figure *f) {
    return (glaise_joint_tree){f->joints, f->count};
}

// It lies along X, and bends about Z.
static figure arm(double shoulder, double elbow) {
    return (figure){{glaise_hinge(GLAISE_NO_JOINT, VEC(0, 0, 0), VEC(0, 0, 1)),
                     glaise_hinge(0, VEC(UPPER, 0, 0), VEC(0, 0, 1))},
                    2,
                    glaise_pose_identity(),
                    {shoulder, elbow}};
}

static glaise_vec3 arm_tip(double shoulder, double elbow) {
    return VEC(UPPER * cos(shoulder) + LOWER * cos(shoulder + elbow),
               UPPER * sin(shoulder) + LOWER * sin(shoulder + elbow), 0);
}

static double elbow_for(double reach) {
    return acos((reach * reach - UPPER * UPPER - LOWER * LOWER) / (2 * UPPER * LOWER));
}

static glaise_vec3 point_of(const figure *f, int joint, glaise_vec3 point) {
    glaise_pose frames[MOST];
    glaise_joints_place(tree_of(f), f->root, f->angles, frames);
    return glaise_pose_apply(joint >= 0 ? frames[joint] : f->root, point);
}

static glaise_status try_reach(figure *f, glaise_ik_def def, const glaise_ik_target *targets,
                               size_t count, double *miss) {
    def.targets = targets;
    def.target_count = count;
    return glaise_joints_reach(tree_of(f), &def, &f->root, f->angles, miss, &test_error);
}

static double reach_with_tip(figure *f, glaise_vec3 goal) {
    glaise_ik_target tip = {1, {LOWER, 0, 0}, goal, 1};
    double miss;
    CHECK_OK(try_reach(f, glaise_ik_defaults(), &tip, 1, &miss));
    CHECK_NEAR(glaise_vec3_distance(point_of(f, 1, tip.point), goal), miss, 1e-12);
    return miss;
}

static figure random_figure(uint64_t *seed, bool branches) {
    figure f = {.count = 4 + random_bits(seed) % (MOST - 3)};
    f.root = (glaise_pose){glaise_vec3_scale(random_direction(seed), 50), random_rotation(seed)};
    for (int i = 0; i < (int)f.count; i++) {
        int parent = branches ? (int)(random_bits(seed) % (uint64_t)(i + 1)) - 1 : i - 1;
        glaise_vec3 offset = glaise_vec3_scale(random_direction(seed), 20);
        f.joints[i] = glaise_hinge(parent, offset, random_direction(seed));
        f.joints[i].offset.rotation = random_rotation(seed);
        f.joints[i].low = -1.5;
        f.joints[i].high = 1.5;
        f.angles[i] = random_between(seed, -1, 1);
    }
    f.joints[3].leader = 1;
    f.joints[3].ratio = -0.7;
    glaise_joints_limit(tree_of(&f), f.angles);
    return f;
}

TEST(an_arm_is_placed_and_moves_as_trigonometry_says) {
    uint64_t seed = 1;
    for (int i = 0; i < 50; i++) {
        double a = random_between(&seed, -4, 4), b = random_between(&seed, -4, 4);
        figure f = arm(a, b);
        glaise_vec3 tip = arm_tip(a, b), columns[2];
        CHECK_BELOW(glaise_vec3_distance(point_of(&f, 1, VEC(LOWER, 0, 0)), tip), 1e-12);
        glaise_pose frames[2];
        glaise_joints_place(tree_of(&f), f.root, f.angles, frames);
        glaise_joints_jacobian(tree_of(&f), frames, 1, tip, columns);
        CHECK_BELOW(glaise_vec3_distance(columns[0], VEC(-tip.y, tip.x, 0)), 1e-12);
        CHECK_BELOW(
            glaise_vec3_distance(columns[1], VEC(-LOWER * sin(a + b), LOWER * cos(a + b), 0)),
            1e-12);
    }
}

TEST(the_root_turns_first_and_then_the_offset_and_then_the_hinge) {
    figure f = arm(GLAISE_PI / 2, 0);
    f.joints[0].offset =
        (glaise_pose){{1, 0, 0}, glaise_quat_from_axis_angle(VEC(1, 0, 0), GLAISE_PI / 2)};
    f.root = (glaise_pose){{0, 5, 0}, glaise_quat_from_axis_angle(VEC(0, 1, 0), GLAISE_PI / 2)};
    CHECK_BELOW(glaise_vec3_distance(point_of(&f, 1, VEC(0, 0, 0)), VEC(UPPER, 5, -1)), 1e-12);
}

TEST(the_jacobian_of_any_tree_agrees_with_finite_differences) {
    uint64_t seed = 2;
    for (int round = 0; round < 100; round++) {
        figure f = random_figure(&seed, round % 2);
        int last = (int)f.count - 1;
        glaise_vec3 point = random_direction(&seed), columns[MOST];
        glaise_pose frames[MOST];
        glaise_joints_place(tree_of(&f), f.root, f.angles, frames);
        glaise_joints_jacobian(tree_of(&f), frames, last, point_of(&f, last, point), columns);
        for (size_t i = 0; i < f.count; i++) {
            glaise_vec3 ends[2];
            for (int end = 0; end < 2; end++) {
                figure moved = f;
                moved.angles[i] += end ? 1e-5 : -1e-5;
                glaise_joints_limit(tree_of(&moved), moved.angles);
                ends[end] = point_of(&moved, last, point);
            }
            glaise_vec3 speed = glaise_vec3_scale(glaise_vec3_sub(ends[1], ends[0]), 1 / 2e-5);
            CHECK_BELOW(glaise_vec3_distance(speed, columns[i]), 1e-6);
        }
    }
}

TEST(an_arm_reaches_by_the_law_of_cosines_even_from_straight) {
    uint64_t seed = 3;
    for (int i = 0; i < 200; i++) {
        double reach = random_between(&seed, 11, 49.9), bearing = random_between(&seed, -2, 2);
        figure f = arm(0, i % 2 ? 0.5 : 0);
        f.joints[1].low = 0;
        f.joints[1].high = GLAISE_PI;
        CHECK_BELOW(reach_with_tip(&f, VEC(reach * cos(bearing), reach * sin(bearing), 0)), 1e-6);
        double elbow = elbow_for(reach);
        double shoulder = bearing - atan2(LOWER * sin(elbow), UPPER + LOWER * cos(elbow));
        CHECK_NEAR(f.angles[1], elbow, 1e-6);
        CHECK_NEAR(remainder(f.angles[0] - shoulder, 2 * GLAISE_PI), 0, 1e-6);
    }
}

TEST(a_straight_limb_bends_the_way_it_may_to_a_goal_on_its_own_axis) {
    const double goals[] = {49.99, 45, 30, 12, -40};
    for (int i = 0; i < 15; i++) {
        figure f = arm(0, 0);
        int way = i % 3 - 1;
        f.joints[1].low = way > 0 ? 0 : -3;
        f.joints[1].high = way < 0 ? 0 : 3;
        f.joints[f.count++] = glaise_hinge(0, VEC(0, 9, 0), VEC(1, 0, 0)); // it carries no target
        CHECK_BELOW(reach_with_tip(&f, VEC(goals[i / 3], 0, 0)), 1e-6);
        CHECK_NEAR(way ? way * f.angles[1] : fabs(f.angles[1]), elbow_for(fabs(goals[i / 3])),
                   1e-5);
        REQUIRE(f.angles[2] == 0);
    }
}

TEST(an_arm_points_at_a_goal_that_it_cannot_reach) {
    figure f = arm(0.2, 1);
    CHECK_NEAR(reach_with_tip(&f, VEC(0, 80, 40)), 50, 1e-6);
    CHECK_NEAR(f.angles[0], GLAISE_PI / 2, 1e-3);
    CHECK_NEAR(f.angles[1], 0, 1e-3);
    f = arm(0, 0);
    CHECK_NEAR(reach_with_tip(&f, VEC(1000, 0, 0)), 950, 1e-9);
    REQUIRE(f.angles[0] == 0 && f.angles[1] == 0);
}

TEST(the_shoulder_makes_up_for_an_elbow_at_its_limit) {
    figure f = arm(0, 3);
    f.joints[1].low = 0;
    f.joints[1].high = 1;
    glaise_vec3 bent = arm_tip(0, 1);
    CHECK_NEAR(reach_with_tip(&f, VEC(0, 20, 0)), glaise_vec3_norm(bent) - 20, 1e-6);
    REQUIRE(f.angles[1] == 1);
    CHECK_NEAR(f.angles[0], GLAISE_PI / 2 - atan2(bent.y, bent.x), 1e-4);
}

TEST(a_follower_keeps_its_ratio) {
    figure f = arm(0.1, 2);
    f.joints[1].leader = 0;
    f.joints[1].ratio = 0.5;
    CHECK_BELOW(reach_with_tip(&f, arm_tip(1.2, 0.6)), 1e-6);
    CHECK_NEAR(f.angles[0], 1.2, 1e-7);
    REQUIRE(f.angles[1] == 0.5 * f.angles[0]);
}

TEST(weights_and_preferences_settle_a_conflict) {
    figure f = arm(0, 0);
    glaise_ik_def def = glaise_ik_defaults();
    def.preferred = (double[]){0, 0.7};
    def.preference = 1e-3;
    glaise_ik_target pulls[] = {{0, {1, 0, 0}, {1, 0, 0}, 3}, {0, {1, 0, 0}, {0, 1, 0}, 1}};
    CHECK_OK(try_reach(&f, def, pulls, 2, NULL));
    CHECK_NEAR(f.angles[0], atan2(1, 3), 1e-5);
    CHECK_NEAR(f.angles[1], 0.7, 1e-5);
}

TEST(a_free_root_finds_a_rigid_motion_and_the_angles_together) {
    uint64_t seed = 4;
    for (int round = 0; round < 50; round++) {
        figure truth = arm(0.4, 0.9), f = arm(0, 0);
        truth.root =
            (glaise_pose){glaise_vec3_scale(random_direction(&seed), 300), random_rotation(&seed)};
        glaise_ik_target targets[] = {{-1, {0, 0, 9}, {0, 0, 0}, 1},
                                      {-1, {-20, 9, 0}, {0, 0, 0}, 1},
                                      {-1, {-20, -9, 0}, {0, 0, 0}, 1},
                                      {1, {0, 0, 0}, {0, 0, 0}, 1},
                                      {1, {LOWER, 0, 0}, {0, 0, 0}, 1}};
        for (int i = 0; i < 5; i++) {
            targets[i].goal = point_of(&truth, targets[i].joint, targets[i].point);
        }
        glaise_ik_def def = glaise_ik_defaults();
        def.moves_root = true;
        CHECK_OK(try_reach(&f, def, targets, 5, NULL));
        CHECK_BELOW(glaise_vec3_distance(f.root.position, truth.root.position), 1e-5);
        CHECK_BELOW(glaise_quat_angle(f.root.rotation, truth.root.rotation), 1e-6);
        CHECK_NEAR(remainder(f.angles[1] - 0.9, 2 * GLAISE_PI), 0, 1e-6);
    }
}

TEST(random_figures_find_a_pose_near_their_own_within_their_limits) {
    uint64_t seed = 5;
    for (int round = 0; round < 300; round++) {
        figure f = random_figure(&seed, round % 2);
        glaise_ik_target targets[MOST];
        for (int i = 0; i < (int)f.count; i++) {
            glaise_vec3 point = glaise_vec3_scale(random_direction(&seed), 15);
            targets[i] = (glaise_ik_target){(int)f.count - 1 - i, point,
                                            point_of(&f, (int)f.count - 1 - i, point), 1};
        }
        for (size_t i = 0; i < f.count; i++) {
            f.angles[i] += random_between(&seed, -0.6, 0.6);
        }
        double miss;
        CHECK_OK(try_reach(&f, glaise_ik_defaults(), targets, round % 3 ? f.count : 1, &miss));
        CHECK_BELOW(miss, 1e-4);
        for (size_t i = 0; i < f.count; i++) {
            REQUIRE(fabs(f.angles[i]) <= 1.5);
        }
    }
}

#define CHECK_SPOILT(change, words)                                                                \
    do {                                                                                           \
        figure f = arm(0.1, 0.2);                                                                  \
        glaise_ik_target t = {1, {1, 0, 0}, {0, 9, 0}, 1};                                         \
        change;                                                                                    \
        CHECK_FAILS(try_reach(&f, glaise_ik_defaults(), &t, 1, NULL), GLAISE_ERROR_ARGUMENT,       \
                    words);                                                                        \
        REQUIRE(f.angles[0] == 0.1);                                                               \
    } while (0)

TEST(bad_trees_are_refused) {
    CHECK_SPOILT(f.joints[1].parent = 1, "joint 1: its parent");
    CHECK_SPOILT(f.joints[0].parent = -2, "joint 0: its parent");
    CHECK_SPOILT(f.joints[0].leader = 1, "its leader");
    CHECK_SPOILT((f.joints[1].leader = 0, f.joints[1].ratio = NAN), "its leader");
    CHECK_SPOILT(f.joints[1].offset.rotation.w = 2, "its offset");
    CHECK_SPOILT(f.joints[1].axis.z = 0, "its axis");
    CHECK_SPOILT(f.joints[1].low = INFINITY, "its limits");
    CHECK_SPOILT(f.joints[1].high = NAN, "its limits");
    CHECK_FAILS(glaise_joints_check((glaise_joint_tree){NULL, GLAISE_MAX_JOINTS + 1}, &test_error),
                GLAISE_ERROR_LIMIT, "1024 joints");
}

TEST(bad_targets_and_poses_are_refused) {
    CHECK_SPOILT(t.joint = 2, "target 0");
    CHECK_SPOILT(t.goal.x = NAN, "target 0");
    CHECK_SPOILT(t.weight = -1, "target 0");
    CHECK_SPOILT(f.angles[1] = INFINITY, "must be finite");
    CHECK_SPOILT(f.root.rotation.w = 0, "unit quaternion");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_arm_is_placed_and_moves_as_trigonometry_says),
        cmocka_unit_test(the_root_turns_first_and_then_the_offset_and_then_the_hinge),
        cmocka_unit_test(the_jacobian_of_any_tree_agrees_with_finite_differences),
        cmocka_unit_test(an_arm_reaches_by_the_law_of_cosines_even_from_straight),
        cmocka_unit_test(a_straight_limb_bends_the_way_it_may_to_a_goal_on_its_own_axis),
        cmocka_unit_test(an_arm_points_at_a_goal_that_it_cannot_reach),
        cmocka_unit_test(the_shoulder_makes_up_for_an_elbow_at_its_limit),
        cmocka_unit_test(a_follower_keeps_its_ratio),
        cmocka_unit_test(weights_and_preferences_settle_a_conflict),
        cmocka_unit_test(a_free_root_finds_a_rigid_motion_and_the_angles_together),
        cmocka_unit_test(random_figures_find_a_pose_near_their_own_within_their_limits),
        cmocka_unit_test(bad_trees_are_refused),
        cmocka_unit_test(bad_targets_and_poses_are_refused),
    };
    return RUN_TESTS(tests);
}
