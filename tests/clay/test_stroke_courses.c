// Strokes that follow curves and timings.
#include "clay/stroke/course.h"
#include "support/brushes.h"
#include "support/colour.h"

static glaise_curve *curve_through(const glaise_vec3 *points, size_t count) {
    glaise_curve_def def = glaise_curve_defaults();
    def.points = points;
    def.count = count;
    glaise_curve *curve;
    CHECK_OK(glaise_curve_create(&def, &curve, &test_error));
    return curve;
}

static const glaise_vec3 WAVE[] = {{-30, 0, 0}, {-10, 0, 15}, {5, 0, -15}, {30, 0, 5}};
static const glaise_timing_key THERE_AND_BACK[] = {
    {0.1, 0.2}, {0.3, 1}, {0.4, 1}, {0.6, 0}, {0.9, 0.7}};

TEST(each_tool_keeps_to_its_own_curve_timing_and_pressures) {
    enum { TOOLS = 4 };
    glaise_clay *clay = make_clay(test_context, 1);
    glaise_curve *wave = curve_through(WAVE, 4);
    const double pressures[] = {0, 1, 0.5};
    glaise_timing timings[TOOLS] = {glaise_timing_linear(), glaise_timing_sine(0.2, 0.6),
                                    glaise_timing_parabolic(0.5, 0.5),
                                    glaise_timing_keyed(THERE_AND_BACK, 5)};
    const glaise_curve *curves[TOOLS] = {wave, wave, wave, wave};
    glaise_shape tools[TOOLS] = {0};
    glaise_path path = {NULL, 3, pressures}, paths[TOOLS] = {path, path, path, path};
    glaise_stroke_def def = glaise_stroke_defaults();
    def.tool_count = TOOLS;
    def.curves = curves;
    def.timings = timings;
    course courses[TOOLS] = {0};
    CHECK_OK(courses_plan(clay, &def, tools, paths, courses, NULL, &test_error));
    for (int tool = 0; tool < TOOLS; tool++) {
        for (int i = 0; i <= 1000; i++) {
            double share = glaise_timing_share(timings[tool], i / 1e3);
            double u = glaise_curve_parameter(wave, share * glaise_curve_length(wave));
            waypoint here = course_walk_to(&courses[tool], i / 1e3);
            CHECK_BELOW(glaise_vec3_distance(here.point, glaise_curve_point(wave, u)), 0.06);
            CHECK_NEAR(here.pressure, u < 0.5 ? 2 * u : 1.5 - u, 0.005);
        }
        free(courses[tool].corners.items);
    }
    glaise_curve_destroy(wave);
    glaise_clay_destroy(clay);
}

TEST(a_groove_follows_its_curve_and_stops_where_its_timing_does) {
    glaise_clay *clay = make_slab(10);
    glaise_curve *wave = curve_through(WAVE, 4);
    const glaise_curve *curves[] = {wave};
    glaise_timing_key keys[] = {{0, 0}, {0.5, 0.7}, {1, 0.5}};
    glaise_timing timing = glaise_timing_keyed(keys, 3);
    glaise_shape tool = glaise_sphere(VEC(0, 0, 0), 4);
    glaise_stroke_def def = glaise_stroke_defaults();
    def.tools = &tool;
    def.tool_count = 1;
    def.curves = curves;
    def.timings = &timing;
    def.snap = true;
    def.depth = 1.5;
    int64_t mass = (int64_t)glaise_clay_mass(clay);
    CHECK_OK(glaise_clay_stroke(clay, &def, NULL, NULL, &test_error));
    assert_int_equal(glaise_clay_mass(clay), mass);
    for (int i = 1; i <= 20; i++) {
        glaise_vec3 p = glaise_curve_along(wave, glaise_curve_length(wave) * i / 20);
        if (i <= 13 || i >= 17) {
            CHECK_NEAR(height_at(clay, p.x, p.z), i <= 13 ? -1.5 : 0, 0.25);
        }
    }
    keys[1].share = 2;
    CHECK_FAILS(glaise_clay_stroke(clay, &def, NULL, NULL, &test_error), GLAISE_ERROR_ARGUMENT,
                "key 2");
    def.curves = NULL;
    CHECK_FAILS(glaise_clay_stroke(clay, &def, NULL, NULL, &test_error), GLAISE_ERROR_ARGUMENT,
                "at least one point");
    glaise_curve_destroy(wave);
    glaise_clay_destroy(clay);
}

TEST(on_the_wheel_a_timing_shapes_the_spiral) {
    glaise_clay *clay = make_clay(test_context, 1);
    add_shape(clay, glaise_cylinder(VEC(0, -4, 0), VEC(0, 44, 0), 15));
    CHECK_OK(glaise_clay_start_wheel(clay, GLAISE_AXIS_Y, 1, &test_error));
    glaise_timing timing = glaise_timing_parabolic(1, 1);
    glaise_stroke_def def = def_of_brush(GLAISE_BRUSH_PAINT, RED, 0);
    def.timings = &timing;
    def.seconds = 1;
    draw_line(clay, def, 3, VEC(15, 0, 0), VEC(15, 40, 0));
    for (int i = 3; i <= 7; i++) {
        double t = i / 10.0, x = 14.8 * cos(2 * GLAISE_PI * t), z = 14.8 * sin(2 * GLAISE_PI * t);
        CHECK_BELOW(colour_gap(material_at(clay, VEC(x, 40 * t * t, z)).colour, RED), 0.01);
        CHECK_BELOW(colour_gap(material_at(clay, VEC(x, 40 * t, z)).colour, PLAIN), 0.01);
    }
    glaise_clay_destroy(clay);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_tool_keeps_to_its_own_curve_timing_and_pressures),
        cmocka_unit_test(a_groove_follows_its_curve_and_stops_where_its_timing_does),
        cmocka_unit_test(on_the_wheel_a_timing_shapes_the_spiral),
    };
    return RUN_TESTS(tests);
}
