#include "support/brushes.h"
#include "support/strokes.h"

static glaise_wheel judged;
static double judged_angle;

static glaise_vec3 turned(glaise_vec3 p) {
    glaise_quat turn =
        glaise_quat_from_axis_angle(glaise_axis_direction(judged.axis), judged_angle);
    return glaise_vec3_add(judged.center,
                           glaise_quat_rotate(turn, glaise_vec3_sub(p, judged.center)));
}

// The most that the surface strays from itself when it is turned.
static double out_of_round(const glaise_clay *clay) {
    judged = glaise_clay_wheel(clay);
    double worst = 0;
    for (int i = 1; i <= 3; i++) {
        judged_angle = 0.9 * i;
        worst = fmax(worst, farthest_from(clay, turned, clay));
    }
    return worst;
}

static glaise_clay *lump_on_wheel(double speed) {
    glaise_clay *clay = make_clay(test_context, 1);
    glaise_shape lump = glaise_cylinder(VEC(0, 0, 0), VEC(0, 20, 0), 20);
    lump.rounding = 4;
    add_shape(clay, lump);
    CHECK_OK(glaise_clay_start_wheel(clay, GLAISE_AXIS_Y, speed, &test_error));
    return clay;
}

TEST(the_axis_goes_through_the_centre_of_mass_and_stays_there) {
    glaise_clay *clay = make_clay(test_context, 0.5);
    CHECK_FAILS(glaise_clay_start_wheel(clay, GLAISE_AXIS_Y, 1, &test_error), GLAISE_ERROR_ARGUMENT,
                "add some clay");
    add_shape(clay, glaise_sphere(VEC(3, 4, 5), 16));
    add_shape(clay, glaise_sphere(VEC(39, 4, -13), 8));
    CHECK_OK(glaise_clay_start_wheel(clay, GLAISE_AXIS_Y, 2, &test_error));
    CHECK_BELOW(glaise_vec3_distance(glaise_clay_wheel(clay).center, VEC(7, 4, 3)), 0.01);
    CHECK_NEAR(glaise_clay_wheel(clay).head, -12, 0.01);
    uint64_t hash = glaise_clay_hash(clay);
    CHECK_OK(glaise_clay_turn_wheel(clay, 0.125, &test_error));
    REQUIRE(glaise_clay_hash(clay) == hash);
    add_shape(clay, glaise_sphere(VEC(-40, 0, 0), 8));
    CHECK_OK(glaise_clay_start_wheel(clay, GLAISE_AXIS_Y, -1, &test_error));
    CHECK_OK(glaise_clay_turn_wheel(clay, 0.125, &test_error));
    CHECK_NEAR(glaise_clay_wheel(clay).angle, GLAISE_PI / 4, 1e-12);
    CHECK_NEAR(glaise_clay_wheel(clay).center.x, 7, 0.01);
    CHECK_FAILS(glaise_clay_turn_wheel(clay, 1e9, &test_error), GLAISE_ERROR_ARGUMENT, "turns");
    glaise_clay_destroy(clay);
}

// Turning anticlockwise about Y takes +Z to +X, so that is the clay that comes to a tool at +X.
TEST(a_quarter_turn_marks_a_quarter_of_the_pot_on_the_side_that_comes_to_the_tool) {
    for (int speed = -1; speed <= 1; speed += 2) {
        glaise_clay *clay = lump_on_wheel(speed);
        test_brush press = make_brush(GLAISE_BRUSH_PRESS, 4);
        press.def.seconds = 0.25;
        BRUSH(clay, press, {12, 22.5, 0});
        CHECK_NEAR(height_at(clay, 8.485, speed * 8.485) + SLAB_TOP, 18.5, 0.1);
        CHECK_NEAR(height_at(clay, 0, -speed * 12) + SLAB_TOP, 20, 0.02);
        CHECK_NEAR(glaise_clay_wheel(clay).angle, speed * GLAISE_PI / 2, 1e-12);
        glaise_clay_destroy(clay);
    }
}

TEST(two_hands_throw_a_round_pot_of_the_same_mass) {
    glaise_clay *clay = lump_on_wheel(2);
    int64_t mass = glaise_clay_mass(clay);
    press_with(clay, glaise_capsule(VEC(0, -15, 0), VEC(0, 15, 0), 6),
               (const glaise_vec3[]){{0, 45, 0}, {0, 26, 0}, {7, 26, 0}}, 3);
    const glaise_shape hands[] = {glaise_sphere(VEC(0, 0, 0), 11), glaise_sphere(VEC(0, 0, 0), 14)};
    const glaise_path paths[] = {
        {(const glaise_vec3[]){{0, 16, 0}, {4, 16, 0}, {4, 60, 0}}, 3, NULL},
        {(const glaise_vec3[]){{0, 8, 42}, {0, 14, 34}, {0, 60, 34}}, 3, NULL}};
    press_together(clay, hands, paths, 2);
    REQUIRE(glaise_clay_mass(clay) == mass);
    mesh_facts facts = judge_clay(clay);
    REQUIRE(facts.shells == 1 && facts.genus == 0);
    CHECK_BELOW(out_of_round(clay), 0.25);
    glaise_hit hit;
    REQUIRE(glaise_clay_pick(clay, VEC(0, 28, 0), VEC(1, 0, 2), &hit));
    CHECK_NEAR(hit.distance, 15, 0.15);
    REQUIRE(glaise_clay_pick(clay, VEC(9, -20, 0), VEC(0, 1, 0), &hit));
    CHECK_NEAR(hit.point.y, 0, 0.1);
    glaise_clay_destroy(clay);
}

TEST(a_held_tool_trues_a_lopsided_piece_on_each_axis) {
    for (glaise_axis axis = GLAISE_AXIS_X; axis <= GLAISE_AXIS_Z; axis++) {
        glaise_vec3 along = glaise_axis_direction(axis);
        glaise_vec3 out = glaise_axis_direction((axis + 2) % 3);
        glaise_vec3 center = VEC(5.3, -2.1, 7);
        glaise_clay *clay = make_clay(test_context, 1);
        add_shape(clay, glaise_ellipsoid(
                            center, glaise_vec3_add(VEC(14, 14, 14), glaise_vec3_scale(out, 3))));
        int64_t mass = glaise_clay_mass(clay);
        CHECK_OK(glaise_clay_start_wheel(clay, axis, 1, &test_error));
        BRUSH(clay, make_brush(GLAISE_BRUSH_PRESS, 5),
              glaise_vec3_add(center, glaise_vec3_scale(out, 24)),
              glaise_vec3_add(center, glaise_vec3_scale(out, 17)));
        REQUIRE(glaise_clay_mass(clay) == mass);
        for (int i = 0; i < 24; i++) {
            glaise_hit hit;
            REQUIRE(glaise_clay_pick(clay, center,
                                     glaise_quat_rotate(glaise_quat_from_axis_angle(along, i), out),
                                     &hit));
            CHECK_NEAR(hit.distance, 12, 0.05);
        }
        glaise_clay_destroy(clay);
    }
}

TEST(frame_by_frame_an_inside_and_an_outside_tool_leave_a_round_wall) {
    glaise_clay *clay = lump_on_wheel(3);
    glaise_shape hollow = glaise_cylinder(VEC(0, 4, 0), VEC(0, 40, 0), 11);
    hollow.rounding = 4; // cells cannot hold a sharp edge round
    CHECK_OK(glaise_clay_carve(clay, &hollow, 4, NULL, &test_error));
    int64_t mass = glaise_clay_mass(clay);
    glaise_shape tools[] = {glaise_sphere(VEC(5, 14, 0), 5), glaise_sphere(VEC(26, 14, 0), 5)};
    glaise_stroke_def def = glaise_stroke_defaults();
    def.tools = tools;
    def.tool_count = 2;
    glaise_stroke *stroke;
    CHECK_OK(glaise_stroke_begin(clay, &def, &stroke, &test_error));
    for (int frame = 1; frame <= 160; frame++) {
        double squeeze = 2.5 * fmin(frame / 110.0, 1);
        tools[0].center.x = 5 + squeeze;
        tools[1].center.x = 26 - squeeze;
        CHECK_OK(glaise_clay_turn_wheel(clay, 1.0 / 60, &test_error));
        CHECK_OK(glaise_stroke_move(stroke, tools, NULL, NULL, &test_error));
        REQUIRE(glaise_clay_mass(clay) == mass && !glaise_stroke_is_blocked(stroke));
    }
    CHECK_OK(glaise_stroke_end(stroke, NULL, &test_error));
    REQUIRE(judge_clay(clay).shells == 1);
    CHECK_BELOW(out_of_round(clay), 0.25);
    for (int i = 0; i < 24; i++) {
        glaise_hit hit;
        REQUIRE(glaise_clay_pick(clay, VEC(0, 14, 0), VEC(cos(i), 0, sin(i)), &hit));
        CHECK_NEAR(hit.distance, 12.5, 0.1);
    }
    glaise_clay_destroy(clay);
}

TEST(a_held_brush_goes_round_once_and_leaves_no_seam) {
    glaise_clay *clay = lump_on_wheel(1);
    BRUSH(clay, make_brush(GLAISE_BRUSH_CARVE, 5), {20, 10, 0});
    glaise_hit hit;
    REQUIRE(glaise_clay_pick(clay, VEC(0, 10, 0), VEC(-1, 0, 0), &hit));
    CHECK_NEAR(hit.distance, 18.5, 0.2);
    CHECK_BELOW(out_of_round(clay), 0.12);
    glaise_clay_destroy(clay);
}

TEST(a_band_painted_on_the_wheel_has_level_edges) {
    glaise_clay *clay = lump_on_wheel(1);
    test_brush paint = make_brush(GLAISE_BRUSH_PAINT, 3);
    paint.def.colour = (glaise_colour){0, 0, 1};
    BRUSH(clay, paint, {20, 7, 0}, {20, 13, 0});
    for (int i = 0; i < 24; i++) {
        for (int y = 6; y <= 14; y += 8) {
            glaise_material there;
            REQUIRE(glaise_clay_material(clay, VEC(20 * cos(i), y, 20 * sin(i)), &there));
            CHECK_NEAR(there.colour.b, 1, 0.03);
        }
    }
    glaise_clay_destroy(clay);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_axis_goes_through_the_centre_of_mass_and_stays_there),
        cmocka_unit_test(
            a_quarter_turn_marks_a_quarter_of_the_pot_on_the_side_that_comes_to_the_tool),
        cmocka_unit_test(two_hands_throw_a_round_pot_of_the_same_mass),
        cmocka_unit_test(a_held_tool_trues_a_lopsided_piece_on_each_axis),
        cmocka_unit_test(frame_by_frame_an_inside_and_an_outside_tool_leave_a_round_wall),
        cmocka_unit_test(a_held_brush_goes_round_once_and_leaves_no_seam),
        cmocka_unit_test(a_band_painted_on_the_wheel_has_level_edges),
    };
    return RUN_TESTS(tests);
}
