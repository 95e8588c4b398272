// Eases and cameras against closed forms.
#include "motion/close.h"

// The speed is the share's derivative, and neither jumps: steps of 1e-4 change them little.
static void check_continuous(glaise_timing timing, double most_speed, double most_acceleration) {
    const double step = 1e-4;
    CHECK_OK(glaise_timing_check(timing, &test_error));
    for (int i = 0; i < 10000; i++) {
        double from = i / 1e4, to = (i + 1) / 1e4;
        double before = glaise_timing_speed(timing, from), after = glaise_timing_speed(timing, to);
        double gone = glaise_timing_share(timing, to) - glaise_timing_share(timing, from);
        CHECK_BELOW(fabs(gone), step * most_speed);
        CHECK_NEAR(after, before, step * most_acceleration);
        CHECK_NEAR(gone / step, (before + after) / 2, step * most_acceleration / 4);
    }
}

TEST(eases_are_continuous_and_reach_their_top_speeds) {
    const double ramps[][2] = {{0.5, 0.5}, {0.2, 0.7}, {0, 0.6}, {0.3, 1}, {0, 1}, {0, 0}, {1, 1}};
    check_continuous(glaise_timing_linear(), 1.001, 1e-3);
    for (size_t i = 0; i < sizeof ramps / sizeof *ramps; i++) {
        double t1 = ramps[i][0], t2 = ramps[i][1];
        glaise_timing eases[] = {glaise_timing_sine(t1, t2), glaise_timing_parabolic(t1, t2)};
        double tops[] = {1 / (2 * (t1 + 1 - t2) / GLAISE_PI + t2 - t1), 2 / (1 + t2 - t1)};
        for (int k = 0; k < 2; k++) {
            check_continuous(eases[k], tops[k] * 1.001, 11);
            REQUIRE(glaise_timing_share(eases[k], 0) == 0 && glaise_timing_share(eases[k], 1) == 1);
            CHECK_NEAR(glaise_timing_speed(eases[k], (t1 + t2) / 2), tops[k], 1e-14);
            CHECK_NEAR(glaise_timing_speed(eases[k], 0), t1 > 0 ? 0 : tops[k], 1e-14);
            CHECK_NEAR(glaise_timing_speed(eases[k], 1), t2 < 1 ? 0 : tops[k], 1e-14);
        }
    }
    for (int i = 0; i <= 20; i++) {
        double t = i / 20.0;
        CHECK_NEAR(glaise_timing_share(glaise_timing_sine(0.5, 0.5), t),
                   (1 - cos(GLAISE_PI * t)) / 2, 1e-15);
        CHECK_NEAR(glaise_timing_share(glaise_timing_parabolic(1, 1), t), t * t, 1e-15);
    }
}

TEST(keys_start_late_stall_reverse_and_stop_short_without_overshoot) {
    uint64_t seed = 1;
    for (int trial = 0; trial < 10; trial++) {
        glaise_timing_key keys[7];
        for (int i = 0; i < 7; i++) {
            keys[i].time = 0.1 + i * 0.13 + random_between(&seed, -0.04, 0.04);
            keys[i].share = i == 3 ? keys[2].share : random_between(&seed, 0.1, 0.9);
        }
        glaise_timing timing = glaise_timing_keyed(keys, 7), straight = timing;
        straight.ease = GLAISE_EASE_STRAIGHT_KEYS;
        check_continuous(timing, 3 * 0.8 / 0.05, 6 * 0.8 / 0.05 / 0.05);
        REQUIRE(glaise_timing_share(timing, 0.01) == keys[0].share);
        REQUIRE(glaise_timing_share(timing, 0.99) == keys[6].share);
        for (const glaise_timing_key *k = keys; k < keys + 6; k++) {
            REQUIRE(glaise_timing_share(timing, k->time) == k->share);
            for (int i = 0; i < 20; i++) {
                double t = k->time + (k[1].time - k->time) * i / 20, rise = k[1].share - k->share;
                CHECK_NEAR(glaise_timing_share(timing, t), k->share + rise / 2,
                           fabs(rise) / 2 + 1e-15);
                CHECK_NEAR(glaise_timing_share(straight, t), k->share + rise * i / 20, 1e-14);
            }
        }
        REQUIRE(glaise_timing_share(timing, NAN) == keys[0].share);
        keys[4].time = keys[3].time;
        CHECK_FAILS(glaise_timing_check(timing, &test_error), GLAISE_ERROR_ARGUMENT, "key 5");
    }
    CHECK_FAILS(glaise_timing_check(glaise_timing_sine(NAN, 1), &test_error), GLAISE_ERROR_ARGUMENT,
                "t1 <= t2");
    CHECK_FAILS(glaise_timing_check(glaise_timing_keyed(NULL, 0), &test_error),
                GLAISE_ERROR_ARGUMENT, "one key");
}

static glaise_vec3 forward_of(glaise_pose pose) {
    return glaise_quat_rotate(pose.rotation, VEC(0, 0, -1));
}

static glaise_vec3 up_of(glaise_pose pose) {
    return glaise_quat_rotate(pose.rotation, VEC(0, 1, 0));
}

static glaise_camera camera_at(glaise_pose pose) {
    return (glaise_camera){pose, GLAISE_PI / 2, 800, 600};
}

static glaise_vec3 pixel_of(glaise_camera camera, glaise_vec3 point) {
    glaise_pixel pixel = glaise_camera_project(&camera, point);
    return VEC(pixel.x, pixel.y, 0);
}

TEST(a_camera_looks_at_its_target_and_pixels_go_both_ways) {
    glaise_camera camera = camera_at(glaise_pose_identity());
    CHECK_CLOSE(pixel_of(camera, VEC(5, 10, -10)), VEC(550, 0, 0), 1e-12);
    glaise_camera_zoom(&camera, 2);
    glaise_camera_zoom(&camera, NAN);
    CHECK_CLOSE(pixel_of(camera, VEC(5, 10, -10)), VEC(700, -300, 0), 1e-12);
    uint64_t seed = 2;
    for (int i = 0; i < 200; i++) {
        glaise_vec3 eye = random_direction(&seed), way = random_direction(&seed);
        glaise_vec3 up = random_direction(&seed);
        camera.pose = glaise_look_at(eye, glaise_vec3_add(eye, way), up);
        CHECK_CLOSE(forward_of(camera.pose), way, 1e-12);
        CHECK_CLOSE(up_of(camera.pose),
                    glaise_vec3_normalize(glaise_vec3_cross(glaise_vec3_cross(way, up), way)),
                    1e-12);
        glaise_vec3 point = glaise_camera_unproject(&camera, (glaise_pixel){4 * i, 77, 30});
        CHECK_CLOSE(pixel_of(camera, point), VEC(4 * i, 77, 0), 1e-9);
        CHECK_CLOSE(glaise_camera_ray(&camera, 4 * i, 77),
                    glaise_vec3_normalize(glaise_vec3_sub(point, eye)), 1e-12);
    }
    glaise_vec3 origin = {0, 0, 0}, y = {0, 1, 0};
    CHECK_CLOSE(up_of(glaise_look_at(y, origin, y)), VEC(0, 0, -1), 1e-12);
    CHECK_CLOSE(forward_of(glaise_look_at(y, y, origin)), VEC(0, 0, -1), 1e-12);
}

TEST(an_orbit_circles_zooms_on_a_point_and_frames_a_box) {
    glaise_orbit orbit = glaise_orbit_make(VEC(1, 2, 3), 10, 0, 0);
    glaise_orbit_turn(&orbit, GLAISE_PI / 2, GLAISE_PI / 6);
    glaise_orbit_turn(&orbit, NAN, 1);
    CHECK_CLOSE(glaise_orbit_pose(&orbit).position, VEC(1 + sqrt(75), 7, 3), 1e-12);
    glaise_orbit_slide(&orbit, 1, 0);
    CHECK_CLOSE(pixel_of(camera_at(glaise_orbit_pose(&orbit)), VEC(1, 2, 3)), VEC(370, 300, 0),
                1e-9);
    glaise_orbit_zoom(&orbit, 4, VEC(1, 2, 3));
    CHECK_NEAR(orbit.distance, 2.5, 1e-12);
    glaise_camera camera = camera_at(glaise_orbit_pose(&orbit));
    CHECK_CLOSE(pixel_of(camera, VEC(1, 2, 3)), VEC(370, 300, 0), 1e-9);
    glaise_orbit_frame(&orbit, &camera, (glaise_bounds){{0, 0, 0}, {10, 20, 50}}, 0.8);
    double widest = 0;
    for (int i = 0; i < 8; i++) {
        glaise_vec3 corner = {i & 1 ? 10 : 0, i & 2 ? 20 : 0, i & 4 ? 50 : 0};
        glaise_vec3 pixel = pixel_of(camera_at(glaise_orbit_pose(&orbit)), corner);
        widest = fmax(widest, fmax(fabs(pixel.x / 400 - 1), fabs(pixel.y / 300 - 1)));
    }
    CHECK_NEAR(widest, 0.8, 1e-12);
    glaise_orbit_turn(&orbit, 0, 9);
    CHECK_CLOSE(forward_of(glaise_orbit_pose(&orbit)), VEC(0, -1, 0), 1e-12);
}

TEST(a_tripod_stops_at_the_vertical_and_a_flight_loops_through_it) {
    glaise_camera tripod = camera_at(glaise_pose_identity()), plane = tripod;
    glaise_camera_pan_tilt(&tripod, GLAISE_PI / 2, 3);
    CHECK_CLOSE(forward_of(tripod.pose), VEC(0, 1, 0), 1e-12);
    glaise_camera_pan_tilt(&tripod, 0, -GLAISE_PI / 2);
    CHECK_CLOSE(forward_of(tripod.pose), VEC(-1, 0, 0), 1e-12);
    for (int i = 1; i <= 10000; i++) {
        double angle = 2 * GLAISE_PI / 1000;
        glaise_camera_fly(&plane, 0, angle, 0, 1);
        CHECK_CLOSE(forward_of(plane.pose), VEC(0, sin(i * angle), -cos(i * angle)), 1e-11);
    }
    CHECK_CLOSE(plane.pose.position, VEC(0, 0, 0), 1e-8);
    // Banked to the right, pulling up turns it right, and its own left is then the sky.
    glaise_camera_fly(&plane, GLAISE_PI / 2, 0, 0, 0);
    glaise_camera_fly(&plane, 0, GLAISE_PI / 2, 0, 5);
    glaise_camera_fly(&plane, 0, 0, GLAISE_PI / 2, 2);
    glaise_camera_fly(&plane, INFINITY, 0, 0, 2);
    CHECK_CLOSE(plane.pose.position, VEC(5, 2, 0), 1e-8);
}

TEST(a_camera_on_a_path_keeps_its_timing_and_looks_ahead) {
    const glaise_vec3 corner[] = {{0, 0, 0}, {30, 0, 0}, {30, 0, 10}};
    glaise_curve_def def = glaise_curve_defaults();
    def.kind = GLAISE_CURVE_POLYLINE;
    def.points = corner;
    def.count = 3;
    glaise_curve *curve;
    CHECK_OK(glaise_curve_create(&def, &curve, &test_error));
    glaise_camera_path path = {curve, NULL, glaise_timing_parabolic(1, 1), 0, {0, 1, 0}};
    CHECK_CLOSE(glaise_camera_path_pose(&path, 0.5).position, VEC(10, 0, 0), 1e-9);
    CHECK_CLOSE(forward_of(glaise_camera_path_pose(&path, 0.5)), VEC(1, 0, 0), 1e-9);
    path.ahead = 35;
    CHECK_CLOSE(forward_of(glaise_camera_path_pose(&path, 0.5)), VEC(0.8, 0, 0.6), 1e-9);
    CHECK_CLOSE(forward_of(glaise_camera_path_pose(&path, 1)), VEC(0, 0, 1), 1e-9);
    glaise_curve_destroy(curve);
}

TEST(a_follower_trails_by_its_lag_at_any_frame_rate) {
    for (int rate = 1; rate <= 1000; rate *= 10) {
        glaise_follow follow = glaise_follow_make(VEC(0, 20, 50), VEC(0, 5, 0), 0.5);
        glaise_pose subject = glaise_pose_identity();
        for (int i = 0; i <= 5 * rate; i++) {
            double t = (double)i / rate;
            subject.position.x = 100 * t;
            glaise_pose eye = glaise_follow_step(&follow, subject, 1.0 / rate);
            double x = 100 * (t - 0.5 + (0.5 + t) * exp(-4 * t));
            CHECK_CLOSE(eye.position, VEC(x, 20, 50), 1e-9);
            CHECK_CLOSE(pixel_of(camera_at(eye), VEC(100 * t, 5, 0)), VEC(400, 300, 0), 1e-9);
        }
        glaise_vec3 before = follow.position;
        CHECK_CLOSE(glaise_follow_step(&follow, subject, NAN).position, before, 1e-15);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eases_are_continuous_and_reach_their_top_speeds),
        cmocka_unit_test(keys_start_late_stall_reverse_and_stop_short_without_overshoot),
        cmocka_unit_test(a_camera_looks_at_its_target_and_pixels_go_both_ways),
        cmocka_unit_test(an_orbit_circles_zooms_on_a_point_and_frames_a_box),
        cmocka_unit_test(a_tripod_stops_at_the_vertical_and_a_flight_loops_through_it),
        cmocka_unit_test(a_camera_on_a_path_keeps_its_timing_and_looks_ahead),
        cmocka_unit_test(a_follower_trails_by_its_lag_at_any_frame_rate),
    };
    return RUN_TESTS(tests);
}
