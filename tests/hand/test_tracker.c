// Landmarks made from known poses, and the references that come back.
#include "support/takes.h"

#include "hand/tracker.h"

static const double FRAME = 1.0 / 60;

static void follow(tracker *t, glaise_hand_input sample) {
    CHECK_OK(tracker_follow(t, &sample, &test_error));
}

static glaise_hand_input tracked_landmarks(const tracker *t) {
    glaise_hand_pose pose = {t->skeleton.side, t->skeleton.size, t->last.wrist, {0}};
    memcpy(pose.angles, t->last.angles, sizeof pose.angles);
    return sample_of_pose(0, &pose);
}

static double worst_miss(const tracker *t, const glaise_hand_input *truth, int first, int step) {
    glaise_hand_input got = tracked_landmarks(t);
    double worst = 0;
    for (int i = first; i < LANDMARKS; i += step) {
        worst = fmax(worst, glaise_vec3_distance(got.landmarks[i], truth->landmarks[i]));
    }
    return worst;
}

static glaise_hand_pose random_pose(uint64_t *seed, glaise_side side, double size) {
    glaise_hand_pose pose = glaise_hand_rest(side, size);
    glaise_joint joints[JOINTS];
    glaise_joint_tree tree = glaise_hand_joints(side, size, joints);
    for (int i = 0; i < JOINTS; i++) {
        pose.angles[i] = random_between(seed, joints[i].low, joints[i].high);
    }
    glaise_joints_limit(tree, pose.angles);
    pose.wrist.position = glaise_vec3_scale(random_direction(seed), 300);
    pose.wrist.rotation = random_rotation(seed);
    return pose;
}

TEST(any_pose_of_either_hand_is_found_from_one_sample) {
    uint64_t seed = 1;
    double worst = 0;
    for (int i = 0; i < 300; i++) {
        double size = random_between(&seed, 60, 300);
        glaise_hand_pose pose = random_pose(&seed, (glaise_side)(i % 2), size);
        glaise_hand_input sample = sample_of_pose(0, &pose);
        tracker t;
        tracker_start(&t, pose.side, size);
        follow(&t, sample);
        REQUIRE(t.last.tracked && t.last.from_landmarks && t.last.jumps == 1);
        worst = fmax(worst, worst_miss(&t, &sample, 0, 1) * GLAISE_USUAL_HAND_SIZE / size);
    }
    CHECK_BELOW(worst, 1);
}

TEST(keyframes_far_apart_in_pose_are_each_found) {
    uint64_t seed = 2;
    tracker t;
    tracker_start(&t, GLAISE_RIGHT, GLAISE_USUAL_HAND_SIZE);
    for (int i = 0; i < 200; i++) {
        glaise_hand_pose pose = random_pose(&seed, GLAISE_RIGHT, GLAISE_USUAL_HAND_SIZE);
        glaise_hand_input sample = sample_of_pose(2 * i, &pose);
        follow(&t, sample);
        CHECK_BELOW(worst_miss(&t, &sample, 4, 4), 1);
    }
    assert_int_equal(t.last.jumps, 1);
}

static double pinch_gap(const glaise_hand_input *sample) {
    return glaise_vec3_distance(sample->landmarks[4], sample->landmarks[8]);
}

TEST(a_real_hand_of_another_size_keeps_its_tips_and_its_pinch) {
    const double sizes[] = {162, 200, 90, 360};
    for (size_t i = 0; i < 4; i++) {
        glaise_hand_pose real = glaise_hand_rest(GLAISE_RIGHT, sizes[i]);
        glaise_hand_curl(&real, (double[]){1, 1, 0.3, 0.3, 0.3});
        glaise_hand_input sample = sample_of_pose(0, &real);
        tracker t;
        tracker_start(&t, GLAISE_RIGHT, GLAISE_USUAL_HAND_SIZE);
        follow(&t, sample);
        CHECK_NEAR(t.real_size, sizes[i], 1e-6);
        glaise_hand_input got = tracked_landmarks(&t);
        CHECK_NEAR(pinch_gap(&got), pinch_gap(&sample) * GLAISE_USUAL_HAND_SIZE / sizes[i], 2.5);
        if (i < 2) {
            CHECK_BELOW(worst_miss(&t, &sample, 4, 4), 1);
        }
    }
}

TEST(a_still_hand_is_calmer_than_its_landmarks) {
    uint64_t seed = 3;
    glaise_hand_pose pose = glaise_hand_rest(GLAISE_LEFT, GLAISE_USUAL_HAND_SIZE);
    glaise_hand_curl(&pose, (double[]){0.3, 0.3, 0.3, 0.3, 0.3});
    glaise_hand_input truth = sample_of_pose(0, &pose);
    tracker t;
    tracker_start(&t, pose.side, pose.size);
    double raw = 0, filtered = 0;
    for (int frame = 0; frame < 300; frame++) {
        glaise_hand_input sample = sample_of_pose(frame * FRAME, &pose);
        for (int i = 0; i < LANDMARKS; i++) {
            sample.landmarks[i] = glaise_vec3_add(sample.landmarks[i], random_direction(&seed));
        }
        follow(&t, sample);
        raw += pow(glaise_vec3_distance(sample.landmarks[8], truth.landmarks[8]), 2);
        filtered += pow(worst_miss(&t, &truth, 8, LANDMARKS), 2);
    }
    CHECK_BELOW(sqrt(filtered / raw), 0.5);
    assert_int_equal(t.last.jumps, 1);
}

TEST(a_waving_and_squeezing_hand_is_followed_closely) {
    tracker t;
    tracker_start(&t, GLAISE_RIGHT, GLAISE_USUAL_HAND_SIZE);
    double worst = 0;
    for (int frame = 0; frame < 240; frame++) {
        double time = frame * FRAME, squeeze = 0.5 - 0.5 * cos(5 * time);
        glaise_hand_pose pose = glaise_hand_rest(GLAISE_RIGHT, GLAISE_USUAL_HAND_SIZE);
        glaise_hand_curl(&pose, (double[]){squeeze, squeeze, squeeze, squeeze, squeeze});
        pose.wrist.position.x = 200 * cos(7 * time); // up to 1.4 m/s
        pose.wrist.rotation = glaise_quat_from_axis_angle(VEC(1, 2, 3), cos(2 * time));
        glaise_hand_input sample = sample_of_pose(time, &pose);
        follow(&t, sample);
        worst = fmax(worst, worst_miss(&t, &sample, 4, 4));
    }
    CHECK_BELOW(worst, 4);
    assert_int_equal(t.last.jumps, 1);
}

TEST(pressures_are_clamped_and_the_rotation_is_normalised) {
    tracker t;
    tracker_start(&t, GLAISE_RIGHT, GLAISE_USUAL_HAND_SIZE);
    follow(&t, sample_at(0, VEC(0, 0, 0)));
    glaise_hand_input sample = sample_at(1, VEC(1, 2, 3));
    sample.wrist.rotation = (glaise_quat){0, 3, 0, 4};
    memcpy(sample.pressures, (double[]){-1, 2, 0.25, 0, 0}, sizeof sample.pressures);
    follow(&t, sample);
    REQUIRE(t.last.pressures[0] == 0 && t.last.pressures[1] == 1 && t.last.pressures[2] == 0.25);
    REQUIRE(t.last.wrist.position.z == 3 && !t.last.from_landmarks);
    CHECK_NEAR(t.last.wrist.rotation.y, 0.6, 1e-12);
}

TEST(nonsense_counts_as_lost_and_a_return_as_a_jump) {
    glaise_hand_pose pose = glaise_hand_rest(GLAISE_RIGHT, GLAISE_USUAL_HAND_SIZE);
    glaise_hand_input bad[11];
    for (int i = 0; i < 11; i++) {
        bad[i] = i < 5 ? sample_at(0, VEC(0, 0, 0)) : sample_of_pose(0, &pose);
    }
    bad[0].wrist.position.x = (double)NAN;
    bad[1].wrist.position.y = 2e6;
    bad[2].wrist.rotation.w = 0;
    bad[3].pressures[4] = (double)INFINITY;
    bad[4].time = (double)NAN;
    bad[5].landmarks[20].z = (double)NAN;
    for (int i = 0; i < LANDMARKS; i++) {
        glaise_vec3 point = bad[6].landmarks[i];
        bad[6].landmarks[i] = VEC(0, 0, 0);
        bad[7].landmarks[i] = glaise_vec3_scale(point, 0.001);
        bad[8].landmarks[i] = glaise_vec3_scale(point, 10);
        bad[9].landmarks[i] = VEC(0, 0, point.z);
    }
    bad[10].landmarks[12].y = 400;
    tracker t;
    tracker_start(&t, pose.side, pose.size);
    for (unsigned i = 0; i < 11; i++) {
        follow(&t, sample_at(0, VEC(5, 0, 0)));
        REQUIRE(t.last.tracked && t.last.jumps == i + 1);
        follow(&t, bad[i]);
        REQUIRE(!t.last.tracked && t.last.wrist.position.x == 5);
    }
}

TEST(jumps_are_told_from_fast_and_from_sparse_moves) {
    const struct {
        double speed, seconds, distance, degrees;
        bool jumps;
    } cases[] = {
        {0, 0.01, 30, 0, true},     {0, 0.001, 10, 0, false},  {0, 0.03, 55, 0, true},
        {0, 0.05, 55, 0, false},    {0, 0.05, 80, 0, true},    {1500, 0.03, 60, 0, false},
        {1100, 0.05, 55, 0, false}, {1100, 0.05, 0, 0, false}, {0, 1, 300, 170, false},
        {0, 0.02, 0, 100, true},    {0, 0.02, 0, 20, false},   {0, 0.2, 500, 0, true},
        {0, 0, 26, 0, true},        {0, 0.1, 60, 0, false},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        tracker t;
        tracker_start(&t, GLAISE_RIGHT, GLAISE_USUAL_HAND_SIZE);
        follow(&t, sample_at(-0.01, VEC(-0.01 * cases[i].speed, 0, 0)));
        follow(&t, sample_at(0, VEC(0, 0, 0)));
        glaise_hand_input next = sample_at(cases[i].seconds, VEC(cases[i].distance, 0, 0));
        next.wrist.rotation =
            glaise_quat_from_axis_angle(VEC(0, 0, 1), cases[i].degrees * GLAISE_PI / 180);
        follow(&t, next);
        assert_int_equal(t.last.jumps, 1 + cases[i].jumps);
    }
}

TEST(after_a_jump_the_filter_starts_afresh) {
    glaise_hand_pose pose = glaise_hand_rest(GLAISE_RIGHT, GLAISE_USUAL_HAND_SIZE);
    tracker t;
    tracker_start(&t, pose.side, pose.size);
    follow(&t, sample_of_pose(0, &pose));
    pose.wrist.position.y = 30;
    glaise_hand_input moved = sample_of_pose(0.001, &pose);
    follow(&t, moved);
    assert_int_equal(t.last.jumps, 2);
    CHECK_BELOW(worst_miss(&t, &moved, 0, 1), 0.01);
}

TEST(sensors_are_calibrated_whichever_way_they_read) {
    glaise_calibration c = {0};
    double absolute[FINGERS], relative[FINGERS];
    CHECK_FAILS(glaise_calibration_check(&c, &test_error), GLAISE_ERROR_ARGUMENT, "at rest");
    CHECK_OK(glaise_readings_add(&c.rest, (double[]){98, 900, 0, 0, 10}, &test_error));
    CHECK_OK(glaise_readings_add(&c.rest, (double[]){102, 900, 0, 0, 14}, &test_error));
    CHECK_FAILS(glaise_readings_add(&c.rest, (double[]){0, (double)NAN, 0, 0, 0}, &test_error),
                GLAISE_ERROR_ARGUMENT, "index");
    CHECK_OK(glaise_readings_add(&c.squeeze, (double[]){500, 100, 1, 1, 13}, &test_error));
    const double raw[] = {200, 300, -5, 7, (double)NAN};
    CHECK_FAILS(glaise_calibration_apply(&c, raw, absolute, relative, &test_error),
                GLAISE_ERROR_DATA, "little's sensor has no range");
    CHECK_OK(glaise_readings_add(&c.squeeze, (double[]){500, 100, 1, 1, 99}, &test_error));
    CHECK_OK(glaise_calibration_apply(&c, raw, absolute, relative, &test_error));
    REQUIRE(absolute[0] == 100 && relative[0] == 0.25 && absolute[1] == 600 && relative[1] == 0.75);
    REQUIRE(relative[2] == 0 && relative[3] == 1 && absolute[3] == 1 && isnan(relative[4]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_pose_of_either_hand_is_found_from_one_sample),
        cmocka_unit_test(keyframes_far_apart_in_pose_are_each_found),
        cmocka_unit_test(a_real_hand_of_another_size_keeps_its_tips_and_its_pinch),
        cmocka_unit_test(a_still_hand_is_calmer_than_its_landmarks),
        cmocka_unit_test(a_waving_and_squeezing_hand_is_followed_closely),
        cmocka_unit_test(pressures_are_clamped_and_the_rotation_is_normalised),
        cmocka_unit_test(nonsense_counts_as_lost_and_a_return_as_a_jump),
        cmocka_unit_test(jumps_are_told_from_fast_and_from_sparse_moves),
        cmocka_unit_test(after_a_jump_the_filter_starts_afresh),
        cmocka_unit_test(sensors_are_calibrated_whichever_way_they_read),
    };
    return RUN_TESTS(tests);
}
