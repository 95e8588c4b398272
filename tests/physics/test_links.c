// Pendulums, chains and linkages.
#include "worlds.h"

static glaise_link linked(glaise_world *world, glaise_link_def def) {
    glaise_link made;
    CHECK_OK(glaise_world_link(world, &def, &made, &test_error));
    return made;
}

// By the arithmetic-geometric mean, which is exact for any swing.
static double period_of(double length, double swing) {
    double a = 1;
    double b = cos(swing / 2);
    for (int i = 0; i < 6; i++) {
        double mean = (a + b) / 2;
        b = sqrt(a * b);
        a = mean;
    }
    return 2 * GLAISE_PI * sqrt(length / G) / a;
}

TEST(each_kind_of_pendulum_has_its_period_and_keeps_its_swing) {
    const double swing = 1;
    glaise_vec3 start = VEC(100 * sin(swing), -100 * cos(swing), 0);
    for (int kind = GLAISE_DISTANCE_LINK; kind <= GLAISE_HINGE_LINK; kind++) {
        glaise_world *world = restless_world(G);
        glaise_body bob = added(world, placed(glaise_sphere(start, 30)));
        glaise_link_def def = glaise_link_defaults(kind, GLAISE_WORLD_BODY, bob, VEC(0, 0, 0));
        def.other_anchor = start;
        linked(world, def);
        // On a rod to its centre the bob does not turn.
        double period = period_of(kind == GLAISE_DISTANCE_LINK ? 100 : 100 + 0.4 * 9, swing);
        advance(world, 10 * period);
        CHECK_SAME(report_of(world, bob).center, start, 0.001);
        advance(world, period / 4);
        glaise_body_report low = report_of(world, bob);
        CHECK_BELOW(fabs(low.center.x / low.state.velocity.x) / (10.25 * period), 1e-5);
        glaise_world_destroy(world);
    }
}

enum { LINKS = 20 };

static double chain_stretch(const glaise_world *world) {
    double sum = 0;
    glaise_vec3 end = VEC(0, 0, 0);
    for (glaise_body i = 1; i <= LINKS; i++) {
        glaise_pose pose = report_of(world, i).state.pose;
        sum += glaise_vec3_distance(glaise_pose_apply(pose, VEC(-5, 0, 0)), end);
        end = glaise_pose_apply(pose, VEC(5, 0, 0));
    }
    return sum;
}

// It starts level, and its last link is the load.
static glaise_world *chain(double load, double damping) {
    glaise_world *world = restless_world(G);
    for (int i = 0; i < LINKS; i++) {
        glaise_body_def def =
            placed(glaise_capsule(VEC(10 * i + 2, 0, 0), VEC(10 * i + 8, 0, 0), 2));
        def.mass = i == LINKS - 1 ? load : 0.001;
        def.damping = damping;
        added(world, def);
    }
    for (glaise_body k = 0; k < LINKS; k++) {
        glaise_body i = 7 * k % LINKS; // in no helpful order
        linked(world, glaise_link_defaults(GLAISE_BALL_LINK, i, i + 1, VEC(10 * i, 0, 0)));
    }
    return world;
}

TEST(a_chain_swings_and_hangs_without_stretching_under_a_heavy_load) {
    glaise_world *world = chain(0.1, 11);
    for (int i = 0; i < 40; i++) {
        advance(world, 0.05);
        CHECK_BELOW(chain_stretch(world), 0.001);
    }
    CHECK_SAME(report_of(world, LINKS).center, VEC(0, -195, 0), 0.1);
    glaise_vec3 force;
    CHECK_OK(glaise_world_link_force(world, 1, &force, &test_error));
    CHECK_SAME(force, VEC(0, -0.119 * 9.81, 0), 1e-4);
    CHECK_OK(glaise_world_unlink(world, 1, &test_error));
    advance(world, 0.1);
    CHECK_BELOW(report_of(world, 1).center.y, -40);
    CHECK_FAILS(glaise_world_unlink(world, 1, &test_error), GLAISE_ERROR_ARGUMENT, "removed");
    glaise_world_destroy(world);
}

TEST(a_chain_holds_a_thousand_times_a_links_mass) {
    glaise_world *world = chain(1, 0);
    for (int i = 0; i < 20; i++) {
        advance(world, 0.015);
        CHECK_BELOW(chain_stretch(world), 0.001);
        double fallen = -report_of(world, LINKS).center.y + 0.2; // the rest weigh little
        CHECK_BELOW(totals_of(world, LINKS).energy, 1.02 * G * fallen);
    }
    glaise_world_destroy(world);
}

TEST(a_loop_of_redundant_hinges_swings_in_its_plane) {
    glaise_world *world = restless_world(G);
    const glaise_vec3 pins[] = {{0, 0, 0}, {30, -40, 0}, {90, -40, 0}, {60, 0, 0}};
    for (int i = 0; i < 3; i++) {
        added(world, placed(glaise_capsule(pins[i], pins[i + 1], 3)));
    }
    for (glaise_body i = 0; i < 4; i++) {
        linked(world, glaise_link_defaults(GLAISE_HINGE_LINK, i, (i + 1) % 4, pins[i]));
    }
    CHECK_OK(glaise_world_push(world, 2, VEC(0, 0, 0.001), pins[1], &test_error));
    double lowest = 0;
    for (int i = 0; i < 100; i++) {
        advance(world, 0.01);
        glaise_body_report bar = report_of(world, 2);
        CHECK_NEAR(glaise_vec3_distance(bar.center, VEC(30, 0, 0)), 50, 1e-4);
        CHECK_BELOW(fabs(bar.center.z), 1e-4);
        CHECK_BELOW(glaise_quat_angle(bar.state.pose.rotation, glaise_quat_identity()), 1e-5);
        lowest = fmin(lowest, bar.center.y);
    }
    CHECK_NEAR(lowest, -50, 0.05);
    glaise_world_destroy(world);
}

TEST(a_hinged_lid_falls_shut_and_rests) {
    glaise_world *world = restless_world(G);
    add_ground(world, VEC(0, 1, 0));
    glaise_body lid = added(world, placed(glaise_capsule(VEC(0, 32, 0), VEC(50, 32, 0), 2)));
    glaise_link hinge =
        linked(world, glaise_link_defaults(GLAISE_HINGE_LINK, lid, 0, VEC(0, 32, 0)));
    advance(world, 1);
    size_t count;
    const glaise_blow *blows = glaise_world_blows(world, &count);
    REQUIRE(count == 1);
    CHECK_SAME(blows[0].point, VEC(40, 0, 0), 0.05);
    CHECK_SAME(report_of(world, lid).center, VEC(20, 17, 0), 0.02);
    CHECK_BELOW(glaise_vec3_norm(report_of(world, lid).state.spin), 1e-3);
    CHECK_OK(glaise_world_remove(world, lid, &test_error));
    CHECK_FAILS(glaise_world_unlink(world, hinge, &test_error), GLAISE_ERROR_ARGUMENT, "removed");
    glaise_world_destroy(world);
}

TEST(links_that_cannot_hold_stay_calm_and_bad_ones_are_refused) {
    glaise_world *world = restless_world(G);
    glaise_body ball = added(world, placed(glaise_sphere(VEC(0, 0, 0), 5)));
    glaise_link_def def = glaise_link_defaults(GLAISE_DISTANCE_LINK, ball, 0, VEC(0, 0, 0));
    CHECK_FAILS(glaise_world_link(world, &def, NULL, &test_error), GLAISE_ERROR_ARGUMENT, "of 0");
    def.length = 30;
    for (int side = -1; side <= 1; side += 2) {
        def.other_anchor = VEC(50 * side, 0, 0);
        linked(world, def);
    }
    for (int i = 0; i < 20; i++) {
        advance(world, 0.05);
        CHECK_BELOW(glaise_vec3_norm(report_of(world, ball).center), 25);
    }
    def.b = ball;
    CHECK_FAILS(glaise_world_link(world, &def, NULL, &test_error), GLAISE_ERROR_ARGUMENT, "two");
    glaise_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_pendulum_has_its_period_and_keeps_its_swing),
        cmocka_unit_test(a_chain_swings_and_hangs_without_stretching_under_a_heavy_load),
        cmocka_unit_test(a_chain_holds_a_thousand_times_a_links_mass),
        cmocka_unit_test(a_loop_of_redundant_hinges_swings_in_its_plane),
        cmocka_unit_test(a_hinged_lid_falls_shut_and_rests),
        cmocka_unit_test(links_that_cannot_hold_stay_calm_and_bad_ones_are_refused),
    };
    return RUN_TESTS(tests);
}
