// Bending, twisting, tearing and welding, each along the grid and at an angle to it.
#include "support/grabs.h"

static const double BEND_VOLUME_LIMIT = 1e-3;
static const double TEAR_VOLUME_LIMIT = 5e-3;

enum { SCENES = 2 };

static glaise_vec3 in_scene(int scene, double x, double y, double z) {
    return glaise_quat_rotate(glaise_quat_from_axis_angle(VEC(1, 2, 3), scene * 0.9), VEC(x, y, z));
}

#define AT(x, y, z) in_scene(scene, x, y, z)

typedef struct start {
    int64_t mass;
    double volume;
} start;

static start remember(const glaise_clay *clay) {
    return (start){glaise_clay_mass(clay), judge_clay(clay).volume};
}

static void check_and_destroy(glaise_clay *clay, start before, double limit, size_t shells) {
    mesh_facts facts = judge_clay(clay);
    REQUIRE(glaise_clay_mass(clay) == before.mass);
    CHECK_NEAR(facts.volume / before.volume, 1, limit);
    CHECK_NEAR((double)facts.shells, (double)shells, 0);
    glaise_clay_destroy(clay);
}

// The free 54 of the bar become a quarter circle, as beam theory has it for a pure moment.
static void bend_a_quarter(glaise_clay *clay, int scene) {
    const double radius = 54 / (GLAISE_PI / 2);
    pin_at(clay, VEC(0, 0, 0), 13);
    grab_and_turn(clay, AT(80, 0, 0), 13, AT(13 + radius - 80, radius + 13, 0), AT(0, 0, 1), 90);
}

TEST(a_bar_bends_into_an_arc_and_keeps_its_volume) {
    for (int scene = 0; scene < SCENES; scene++) {
        glaise_clay *clay = make_bar(1, AT(80, 0, 0));
        start before = remember(clay);
        bend_a_quarter(clay, scene);
        const double radius = 54 / (GLAISE_PI / 2);
        for (int step = 0; step <= 6; step++) {
            double angle = step * GLAISE_PI / 12;
            CHECK_NEAR(
                distance_to(clay, AT(13 + radius * sin(angle), radius * (1 - cos(angle)), 12)), 2,
                0.5);
        }
        CHECK_NEAR(distance_to(clay, AT(13 + radius, radius + 25, 0)), 2, 0.1);
        check_and_destroy(clay, before, BEND_VOLUME_LIMIT, 1);
    }
}

TEST(a_bar_twists_evenly_and_keeps_its_volume) {
    for (int scene = 0; scene < SCENES; scene++) {
        glaise_clay *clay = make_clay(test_context, 1);
        glaise_shape bar = glaise_box(AT(40, 0, 0), VEC(90, 24, 14));
        bar.rotation = glaise_quat_from_axis_angle(VEC(1, 2, 3), scene * 0.9);
        bar.rounding = 3;
        add_shape(clay, bar);
        set_fluidity(clay, 0);
        start before = remember(clay);
        pin_at(clay, AT(-5, 0, 0), 18);
        grab_and_turn(clay, AT(85, 0, 0), 18, VEC(0, 0, 0), AT(1, 0, 0), 180);
        // Halfway along it has made a quarter turn: the wide side lies along z.
        REQUIRE(distance_to(clay, AT(40, 0, 10)) < 0 && distance_to(clay, AT(40, 10, 0)) > 2);
        CHECK_NEAR(distance_to(clay, AT(80, 0, 9)), 2, 0.1);
        check_and_destroy(clay, before, BEND_VOLUME_LIMIT, 1);
    }
}

TEST(a_stretched_bar_necks_and_then_tears_in_two) {
    for (int scene = 0; scene < SCENES; scene++) {
        glaise_clay *clay = make_bar(1, AT(50, 0, 0));
        start before = remember(clay);
        pin_at(clay, VEC(0, 0, 0), 13);
        glaise_clay *necked = copy_of(clay);
        grab_and_move(necked, AT(50, 0, 0), 13, AT(30, 0, 0));
        // Even stretching would leave a radius of 6.7.
        double least = 10;
        for (int x = 25; x < 55; x++) {
            least = fmin(least, -distance_to(necked, AT(x, 0, 0)));
        }
        REQUIRE(least > 3 && least < 6);
        check_and_destroy(necked, before, TEAR_VOLUME_LIMIT, 1);
        grab_and_move(clay, AT(50, 0, 0), 13, AT(60, 15 * scene, 0));
        CHECK_NEAR(distance_to(clay, AT(110, 15 * scene, 0)), -10, 0.5);
        check_and_destroy(clay, before, TEAR_VOLUME_LIMIT, 2);
    }
}

TEST(balls_that_are_pushed_together_weld) {
    for (int scene = 0; scene < SCENES; scene++) {
        glaise_clay *clay = make_ball(18);
        add_shape(clay, glaise_sphere(AT(42, 7 * scene, 0), 18 - 4 * scene));
        set_fluidity(clay, 0);
        start before = remember(clay);
        glaise_grab grabs[] = {glaise_grab_at(AT(-10, 0, 0), 12),
                               glaise_grab_at(AT(50, 7 * scene, 0), 10)};
        grabs[0].move = AT(7, 0, 0);
        grabs[1].move = AT(-7 - 4 * scene, 0, 0);
        CHECK_OK(glaise_clay_grab(clay, grabs, 2, NULL, &test_error));
        CHECK_BELOW(distance_to(clay, AT(22, 3 * scene, 0)), -5);
        check_and_destroy(clay, before, BEND_VOLUME_LIMIT, 1);
    }
}

TEST(a_bar_folded_onto_itself_welds_and_does_not_pass_through) {
    const int scene = 1;
    glaise_clay *clay = make_bar(1, AT(110, 0, 0));
    start before = remember(clay);
    pin_at(clay, VEC(0, 0, 0), 13);
    grab_and_turn(clay, AT(110, 0, 0), 13, AT(-108, 16, 0), AT(0, 0, 1), 205);
    for (int y = 0; y <= 16; y += 2) {
        CHECK_BELOW(distance_to(clay, AT(8, y, 0)), -3);
    }
    check_and_destroy(clay, before, TEAR_VOLUME_LIMIT, 1);
}

TEST(bending_there_and_back_in_one_stroke_keeps_the_detail) {
    glaise_clay *clay = make_bar(1, VEC(80, 0, 0));
    for (int x = 20; x <= 60; x += 10) {
        add_shape(clay, glaise_sphere(VEC(x, 10, 0), 2));
    }
    pin_at(clay, VEC(0, 0, 0), 13);
    glaise_clay *before = copy_of(clay);
    glaise_shape poses[] = {glaise_sphere(VEC(80, 0, 0), 13), glaise_sphere(VEC(48, 47, 0), 13)};
    poses[1].rotation = glaise_quat_from_axis_angle(VEC(0, 0, 1), GLAISE_PI / 2);
    glaise_stroke_def def = glaise_stroke_defaults();
    def.brush = GLAISE_BRUSH_GRAB;
    def.tools = poses;
    def.tool_count = 1;
    glaise_stroke *stroke;
    CHECK_OK(glaise_stroke_begin(clay, &def, &stroke, &test_error));
    CHECK_OK(glaise_stroke_move(stroke, &poses[1], NULL, NULL, &test_error));
    CHECK_OK(glaise_stroke_move(stroke, &poses[0], NULL, NULL, &test_error));
    CHECK_OK(glaise_stroke_end(stroke, NULL, &test_error));
    CHECK_BELOW(deviation_between(clay, before).rms, 0.02);
    for (int x = 20; x <= 60; x += 10) {
        CHECK_BELOW(distance_to(clay, VEC(x, 13, 0)), 3 - 0.95 * 2);
    }
    glaise_clay_destroy(before);
    glaise_clay_destroy(clay);
}

TEST(the_cell_size_does_not_change_the_shape) {
    for (int scene = 0; scene < 3; scene++) {
        glaise_clay *clays[2];
        for (int i = 0; i < 2; i++) {
            clays[i] = make_bar(i ? 0.5 : 1, AT(80, 0, 0));
            if (scene == 0) {
                bend_a_quarter(clays[i], scene);
            } else if (scene == 1) {
                set_fluidity(clays[i], 0.8);
                grab_and_turn(clays[i], AT(75, 5, 0), 9, AT(5, 18, 4), AT(1, 0, 1), 30);
            } else {
                set_fluidity(clays[i], 0.3);
                pin_at(clays[i], VEC(0, 0, 0), 13);
                push_along(clays[i], 6, AT(65, -18, 0), AT(65, 0, 0));
            }
        }
        CHECK_BELOW(deviation_between(clays[0], clays[1]).most, 1);
        glaise_clay_destroy(clays[0]);
        glaise_clay_destroy(clays[1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bar_bends_into_an_arc_and_keeps_its_volume),
        cmocka_unit_test(a_bar_twists_evenly_and_keeps_its_volume),
        cmocka_unit_test(a_stretched_bar_necks_and_then_tears_in_two),
        cmocka_unit_test(balls_that_are_pushed_together_weld),
        cmocka_unit_test(a_bar_folded_onto_itself_welds_and_does_not_pass_through),
        cmocka_unit_test(bending_there_and_back_in_one_stroke_keeps_the_detail),
        cmocka_unit_test(the_cell_size_does_not_change_the_shape),
    };
    return RUN_TESTS(tests);
}
