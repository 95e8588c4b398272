// A point's flight and its responses to a floor, against closed forms.
#include "support/check.h"

static const double G = GLAISE_GRAVITY;

static glaise_point_state flown(glaise_point_def def, glaise_point_state state, double duration) {
    CHECK_OK(glaise_point_advance(&def, &state, duration, &test_error));
    return state;
}

TEST(a_point_in_a_vacuum_follows_the_parabola) {
    glaise_point_def def = glaise_point_defaults();
    def.mass = 2;
    def.force = VEC(0, 0, 3); // 1500 mm/s^2
    glaise_point_state end = flown(def, (glaise_point_state){1, {1, 2, 3}, {400, 5000, 0}}, 0.7);
    CHECK_NEAR(end.time, 1.7, 1e-15);
    glaise_vec3 truth = VEC(1 + 280, 2 + 3500 - G * 0.245, 3 + 1500 * 0.245);
    CHECK_BELOW(glaise_vec3_distance(end.position, truth), 1e-9);
}

static glaise_vec3 shaking(void *user, const glaise_point_state *now) {
    (void)user;
    return VEC(-now->position.x / 1000 + 3 * cos(2 * now->time) / 1000, 0, 0);
}

// x'' = -x + 3 cos 2t, from rest at 0, is cos t - cos 2t.
static double order_of(glaise_integrator integrator) {
    glaise_point_def def = glaise_point_defaults();
    def.integrator = integrator;
    def.other_force = shaking;
    double errors[2];
    for (int i = 0; i < 2; i++) {
        def.step = 0.02 / (1 + i);
        glaise_point_state end = flown(def, (glaise_point_state){0}, 2);
        errors[i] = hypot(end.position.x - cos(2) + cos(4), end.velocity.x + sin(2) - 2 * sin(4));
    }
    return log2(errors[0] / errors[1]);
}

TEST(rk4_is_fourth_order_and_euler_first) {
    CHECK_NEAR(order_of(GLAISE_RK4), 4, 0.05);
    CHECK_NEAR(order_of(GLAISE_SEMI_IMPLICIT_EULER), 1, 0.05);
}

TEST(drag_follows_the_hodograph) {
    glaise_point_def def = glaise_point_defaults();
    def.mass = 0.05;
    def.linear_drag = 0.01;
    def.quadratic_drag = 0.002;
    def.step = 1e-4;
    glaise_point_state now = {0, {0, 0, 0}, {15000, 20000, 0}};
    for (int i = 0; i < 12; i++) {
        double speeds[3];
        double angles[3];
        for (int k = 0; k < 3; k++) {
            now = flown(def, now, k ? 1e-4 : 0.2);
            speeds[k] = glaise_vec3_norm(now.velocity) / 1000;
            angles[k] = atan2(now.velocity.y, now.velocity.x);
        }
        double v = speeds[1];
        double drag = 0.01 * v + 0.002 * v * v;
        double truth = v * (tan(angles[1]) + drag / (0.05 * 9.81 * cos(angles[1])));
        CHECK_NEAR((speeds[2] - speeds[0]) / (angles[2] - angles[0]), truth, 1e-4);
    }
    def.wind = VEC(2000, 0, 0);
    def.step = 0.01;
    now = flown(def, now, 60);
    double terminal = (sqrt(0.01 * 0.01 + 4 * 0.002 * 0.05 * 9.81) - 0.01) / (2 * 0.002);
    CHECK_BELOW(glaise_vec3_distance(now.velocity, VEC(2000, -1000 * terminal, 0)), 1e-6);
    glaise_vec3 force;
    CHECK_OK(glaise_point_force(&def, &now, &force, &test_error));
    CHECK_BELOW(glaise_vec3_norm(force), 1e-9);
}

TEST(each_bounce_is_064_as_high_and_the_point_then_slides) {
    glaise_point_def def = glaise_point_defaults();
    def.response = GLAISE_BOUNCE;
    def.step = 0.01;
    glaise_point_state now = {0, {0, 1000, 0}, {30, 0, 0}};
    double height = 1000;
    for (int i = 0; i < 8; i++) {
        now = flown(def, now, 1.8 * sqrt(2 * height / G)); // down, and up to the next peak
        height *= 0.64;
        CHECK_NEAR(now.position.y, height, 1e-7);
    }
    now = flown(def, now, 10 - now.time);
    CHECK_BELOW(glaise_vec3_distance(now.position, VEC(300, 0, 0)), 1e-9);
    def.floor_normal = VEC(3, 4, 0);
    now = flown(def, (glaise_point_state){0}, 1);
    CHECK_BELOW(glaise_vec3_distance(now.position, VEC(0.24 * G, -0.18 * G, 0)), 1e-6);
}

TEST(a_penalty_springs_contact_lasts_half_its_period) {
    glaise_point_def def = glaise_point_defaults();
    def.response = GLAISE_PENALTY_SPRING;
    def.gravity = VEC(0, 0, 0);
    def.mass = 10;
    for (int speed = 100; speed <= 10000; speed *= 10) {
        glaise_point_state end = flown(def, (glaise_point_state){0, {0, 0, 0}, {0, -speed, 0}}, 1);
        CHECK_NEAR(end.velocity.y / speed, 1, 1e-5);
        CHECK_NEAR(1 - end.position.y / end.velocity.y, GLAISE_PI * sqrt(10.0 / 250), 1e-5);
    }
}

static glaise_vec3 broken(void *user, const glaise_point_state *now) {
    (void)user;
    return VEC(now->time > 0.5 ? NAN : 0, 0, 0);
}

TEST(bad_flights_are_refused_and_change_nothing) {
    glaise_point_def def = glaise_point_defaults();
    glaise_point_state now = {0};
    CHECK_FAILS(glaise_point_advance(&def, &now, NAN, &test_error), GLAISE_ERROR_ARGUMENT,
                "duration");
    CHECK_FAILS(glaise_point_advance(&def, &now, 1e9, &test_error), GLAISE_ERROR_LIMIT, "steps");
    def.other_force = broken;
    CHECK_FAILS(glaise_point_advance(&def, &now, 1, &test_error), GLAISE_ERROR_ARGUMENT, "finite");
    def.response = GLAISE_PENALTY_SPRING;
    def.stiffness = 1e8;
    CHECK_FAILS(glaise_point_advance(&def, &now, 1, &test_error), GLAISE_ERROR_ARGUMENT,
                "under 0.0002 s");
    def.floor_normal = VEC(0, 0, 0);
    CHECK_FAILS(glaise_point_advance(&def, &now, 1, &test_error), GLAISE_ERROR_ARGUMENT, "normal");
    REQUIRE(now.time == 0 && now.position.y == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_in_a_vacuum_follows_the_parabola),
        cmocka_unit_test(rk4_is_fourth_order_and_euler_first),
        cmocka_unit_test(drag_follows_the_hodograph),
        cmocka_unit_test(each_bounce_is_064_as_high_and_the_point_then_slides),
        cmocka_unit_test(a_penalty_springs_contact_lasts_half_its_period),
        cmocka_unit_test(bad_flights_are_refused_and_change_nothing),
    };
    return RUN_TESTS(tests);
}
