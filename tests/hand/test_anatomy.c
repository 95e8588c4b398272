#include "hand/skeleton.h"
#include "support/hand_poses.h"

static const double SIZE = GLAISE_USUAL_HAND_SIZE, DEGREE = GLAISE_PI / 180;

static glaise_vec3 tip_of(const glaise_hand_pose *pose, int finger) {
    return glaise_hand_fingertip(pose, (glaise_finger)finger).center;
}

static double gap_from_thumb(const glaise_hand_pose *pose, glaise_finger finger) {
    glaise_shape a = glaise_hand_fingertip(pose, GLAISE_THUMB),
                 b = glaise_hand_fingertip(pose, finger);
    return glaise_vec3_distance(a.center, b.center) - a.radius - b.radius;
}

static glaise_hand_pose curled(glaise_side side, double size, double pressure) {
    glaise_hand_pose pose = glaise_hand_rest(side, size);
    glaise_hand_curl(&pose, (double[]){pressure, pressure, pressure, pressure, pressure});
    return pose;
}

TEST(a_flat_hand_is_as_long_as_its_size_with_its_thumb_on_the_stated_side) {
    glaise_hand_pose flat = {GLAISE_RIGHT, 150, glaise_pose_identity(), {0}};
    glaise_vec3 marks[GLAISE_HAND_LANDMARKS];
    glaise_hand_landmarks(&flat, marks);
    glaise_shape middle = glaise_hand_fingertip(&flat, GLAISE_MIDDLE);
    CHECK_NEAR(middle.radius - middle.center.z, 150, 1);
    REQUIRE(glaise_vec3_norm(marks[0]) == 0 && marks[12].z < marks[8].z &&
            marks[8].z < marks[20].z);
    for (int tip = 4; tip < 20; tip += 4) {
        CHECK_BELOW(marks[tip].x, marks[tip + 4].x);
    }
}

TEST(no_force_takes_a_joint_past_its_limits) {
    glaise_joint joints[JOINTS];
    CHECK_OK(glaise_joints_check(glaise_hand_joints(GLAISE_LEFT, SIZE, joints), &test_error));
    uint64_t seed = 1;
    for (int round = 0; round < 200; round++) {
        glaise_hand_pose pose = curled(GLAISE_LEFT, SIZE, random_between(&seed, -1, 2));
        glaise_vec3 force = glaise_vec3_scale(random_direction(&seed), 500);
        glaise_hand_yield(&pose, (glaise_finger)(round % FINGERS), force, 0.5);
        for (int i = 0; i < JOINTS; i++) {
            REQUIRE(pose.angles[i] >= joints[i].low && pose.angles[i] <= joints[i].high);
            REQUIRE(pose.angles[i] > -45 * DEGREE && pose.angles[i] < 115 * DEGREE);
        }
        for (int dip = 8; dip < JOINTS; dip += 4) {
            CHECK_NEAR(pose.angles[dip], pose.angles[dip - 1] * 2 / 3, 1e-12);
        }
    }
}

TEST(a_left_hand_of_any_size_is_a_scaled_mirror_of_the_right) {
    uint64_t seed = 2;
    for (int round = 0; round < 50; round++) {
        glaise_hand_pose right = random_hand_pose(&seed, GLAISE_RIGHT, SIZE), left = right;
        left.side = GLAISE_LEFT;
        left.size = random_between(&seed, GLAISE_MIN_HAND_SIZE, GLAISE_MAX_HAND_SIZE);
        left.wrist = (glaise_pose){{9, -8, 70}, random_rotation(&seed)};
        double scale = left.size / SIZE;
        glaise_shape bones[2][BONES];
        glaise_hand_bones(&right, bones[0]);
        glaise_hand_bones(&left, bones[1]);
        for (int i = 0; i < BONES; i++) {
            glaise_vec3 end = glaise_vec3_add(bones[0][i].center, bones[0][i].half_axis);
            end =
                glaise_pose_apply(left.wrist, glaise_vec3_scale(VEC(-end.x, end.y, end.z), scale));
            CHECK_BELOW(glaise_vec3_distance(
                            end, glaise_vec3_add(bones[1][i].center, bones[1][i].half_axis)),
                        1e-10);
            CHECK_NEAR(bones[1][i].radius, bones[0][i].radius * scale, 1e-12);
        }
    }
}

TEST(once_the_thumb_has_swung_round_it_and_the_index_close_steadily_until_their_pads_meet) {
    const double sizes[] = {GLAISE_MIN_HAND_SIZE, SIZE, GLAISE_MAX_HAND_SIZE};
    for (int i = 0; i < 6; i++) {
        double gap = INFINITY;
        glaise_hand_pose pose;
        for (int step = 5; step <= 20; step++) {
            pose = curled((glaise_side)(i % 2), sizes[i / 2], step / 20.0);
            CHECK_BELOW(gap_from_thumb(&pose, GLAISE_INDEX), gap);
            gap = gap_from_thumb(&pose, GLAISE_INDEX);
        }
        CHECK_NEAR(gap * SIZE / pose.size, 0, 1);
        glaise_joint joints[JOINTS];
        glaise_pose frames[JOINTS];
        glaise_joints_place(glaise_hand_joints(pose.side, pose.size, joints), pose.wrist,
                            pose.angles, frames);
        glaise_vec3 across =
            glaise_vec3_normalize(glaise_vec3_sub(tip_of(&pose, 1), tip_of(&pose, 0)));
        CHECK_BELOW(0.3,
                    glaise_vec3_dot(glaise_quat_rotate(frames[4].rotation, VEC(0, -1, 0)), across));
        CHECK_BELOW(0.3,
                    glaise_vec3_dot(glaise_quat_rotate(frames[8].rotation, VEC(0, 1, 0)), across));
    }
}

TEST(the_thumb_can_reach_the_tip_of_every_finger) {
    skeleton s;
    skeleton_make(&s, GLAISE_RIGHT, SIZE);
    for (int finger = GLAISE_INDEX; finger < FINGERS; finger++) {
        glaise_hand_pose pose = curled(GLAISE_RIGHT, SIZE, 1);
        glaise_ik_target tips[] = {skeleton_landmark(&s, 4), skeleton_landmark(&s, 4 + 4 * finger)};
        glaise_ik_def def = glaise_ik_defaults();
        def.targets = tips;
        def.target_count = 2;
        glaise_vec3 marks[GLAISE_HAND_LANDMARKS];
        for (int round = 0; round < 200; round++) {
            glaise_hand_landmarks(&pose, marks);
            tips[0].goal = tips[1].goal = glaise_vec3_lerp(marks[4], marks[4 + 4 * finger], 0.5);
            CHECK_OK(glaise_joints_reach(skeleton_tree(&s), &def, &pose.wrist, pose.angles, NULL,
                                         &test_error));
        }
        CHECK_BELOW(glaise_vec3_distance(marks[4], marks[4 + 4 * finger]), 0.1);
    }
}

// Of all the bending that a push on the pad causes.
static double share_at_knuckle(glaise_finger finger, double pressure) {
    glaise_hand_pose before = glaise_hand_rest(GLAISE_RIGHT, SIZE), after = before;
    glaise_hand_yield(&after, finger, VEC(0, 0.5, 0), pressure);
    double bends[3];
    for (int i = 0; i < 3; i++) {
        int joint = glaise_finger_joint(finger) + 1 + i;
        bends[i] = before.angles[joint] - after.angles[joint];
        CHECK_BELOW(0, bends[i]);
    }
    return bends[0] / (bends[0] + bends[1] + bends[2]);
}

TEST(a_slack_finger_yields_at_its_knuckle_and_a_pressing_one_beyond_it) {
    for (glaise_finger finger = GLAISE_INDEX; finger <= GLAISE_LITTLE; finger++) {
        CHECK_BELOW(0.55, share_at_knuckle(finger, 0));
        CHECK_BELOW(share_at_knuckle(finger, 1), 1.0 / 3);
    }
}

// In millimetres for each newton.
static glaise_vec3 give(glaise_hand_pose pose, int finger, glaise_vec3 way, double pressure) {
    glaise_vec3 before = tip_of(&pose, finger);
    glaise_hand_yield(&pose, (glaise_finger)finger, glaise_vec3_scale(way, 1e-6), pressure);
    return glaise_vec3_scale(glaise_vec3_sub(tip_of(&pose, finger), before), 1e6);
}

TEST(a_tip_yields_by_its_joints_compliances_and_so_reciprocally) {
    uint64_t seed = 3;
    for (int round = 0; round < 50; round++) {
        int finger = round % FINGERS;
        double pressure = random_between(&seed, 0, 1);
        glaise_hand_pose pose =
            curled((glaise_side)(round % 2), random_between(&seed, 90, 250), pressure);
        pose.wrist.rotation = random_rotation(&seed);
        skeleton s;
        skeleton_make(&s, pose.side, pose.size);
        glaise_vec3 a = random_direction(&seed), b = random_direction(&seed);
        double expected = 0; // a J C J^T b, with J from finite differences
        for (int i = 0; i < JOINTS; i++) {
            glaise_hand_pose moved = pose;
            moved.angles[i] += 1e-7;
            glaise_joints_limit(skeleton_tree(&s), moved.angles);
            glaise_vec3 column = glaise_vec3_scale(
                glaise_vec3_sub(tip_of(&moved, finger), tip_of(&pose, finger)), 1e7);
            expected += glaise_vec3_dot(a, column) * skeleton_compliance(&s, i, pressure) *
                        glaise_vec3_dot(column, b);
        }
        CHECK_NEAR(glaise_vec3_dot(give(pose, finger, a, pressure), b), expected, 1e-4);
        CHECK_NEAR(glaise_vec3_dot(give(pose, finger, b, pressure), a), expected, 1e-4);
    }
}

TEST(bad_poses_are_refused) {
    glaise_hand_pose good = glaise_hand_rest(GLAISE_LEFT, SIZE), bad[] = {good, good, good, good};
    CHECK_OK(glaise_hand_check(&good, &test_error));
    bad[0].side = (glaise_side)2;
    bad[1].size = 0.18;
    bad[2].angles[20] = NAN;
    bad[3].wrist.rotation.x = 1;
    const char *words[] = {"right or left", "from 40 to 400 mm", "finite", "unit quaternion"};
    for (int i = 0; i < 4; i++) {
        CHECK_FAILS(glaise_hand_check(&bad[i], &test_error), GLAISE_ERROR_ARGUMENT, words[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flat_hand_is_as_long_as_its_size_with_its_thumb_on_the_stated_side),
        cmocka_unit_test(no_force_takes_a_joint_past_its_limits),
        cmocka_unit_test(a_left_hand_of_any_size_is_a_scaled_mirror_of_the_right),
        cmocka_unit_test(
            once_the_thumb_has_swung_round_it_and_the_index_close_steadily_until_their_pads_meet),
        cmocka_unit_test(the_thumb_can_reach_the_tip_of_every_finger),
        cmocka_unit_test(a_slack_finger_yields_at_its_knuckle_and_a_pressing_one_beyond_it),
        cmocka_unit_test(a_tip_yields_by_its_joints_compliances_and_so_reciprocally),
        cmocka_unit_test(bad_poses_are_refused),
    };
    return RUN_TESTS(tests);
}
