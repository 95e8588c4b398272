// How true a press is. Cells are 1 mm, so every length is also in cells.
#include "clay/clay.h"
#include "support/strokes.h"

// The mesh's volume may differ from the starting mesh's by this share.
static const double VOLUME_LIMIT = 5e-4;

// How far a pressed surface may stray from its ideal form.
static const double IMPRINT_LIMIT = 0.02;

typedef struct start {
    int64_t mass;
    double volume;
} start;

static start remember(const glaise_clay *clay) {
    return (start){glaise_clay_mass(clay), judge_clay(clay).volume};
}

static void check_kept_and_destroy(glaise_clay *clay, start before) {
    REQUIRE(glaise_clay_mass(clay) == before.mass);
    mesh_facts facts = judge_clay(clay);
    CHECK_NEAR(facts.volume / before.volume, 1, VOLUME_LIMIT);
    REQUIRE(facts.shells == 1);
    glaise_clay_destroy(clay);
}

static void check_imprint(const glaise_clay *clay, glaise_vec3 center) {
    glaise_mesh *mesh = make_mesh(clay);
    double squared = 0;
    int count = 0;
    for (size_t v = 0; v < glaise_mesh_vertex_count(mesh); v++) {
        glaise_vec3 inward = glaise_vec3_sub(center, position_of(mesh, v));
        if (glaise_vec3_norm(inward) < 9 && degrees_between(inward, center) < 55) {
            squared += pow(glaise_vec3_norm(inward) - 8, 2);
            CHECK_BELOW(degrees_between(inward, normal_of(mesh, v)), 0.5);
            count++;
        }
    }
    REQUIRE(count > 150);
    CHECK_BELOW(sqrt(squared / count), IMPRINT_LIMIT);
    glaise_mesh_destroy(mesh);
}

static void check_tool_is_clear(const glaise_clay *clay, glaise_vec3 center) {
    int_box box = int_box_grow((int_box){int3_floor(center), int3_floor(center)}, 9);
    int3 cell = box.min;
    do {
        double depth = 8 - glaise_vec3_distance(int3_to_vec3(cell), center);
        CHECK_BELOW(fmin(depth, -grid_cell(&clay->now.grid, cell) / 4096.0), 0.01);
    } while (int_box_next(box, &cell));
}

static void check_even_rim(const glaise_clay *clay, glaise_vec3 axis) {
    glaise_vec3 side = glaise_vec3_normalize(glaise_vec3_cross(axis, VEC(0, 0, 1)));
    double lowest = INFINITY;
    double highest = 0;
    for (int turn = 0; turn < 36; turn++) {
        glaise_vec3 out =
            glaise_quat_rotate(glaise_quat_from_axis_angle(axis, turn * 0.1745), side);
        double height = 0;
        for (int step = 30; step < 55; step++) {
            glaise_hit hit;
            REQUIRE(glaise_clay_pick(clay, VEC(0, 0, 0),
                                     glaise_vec3_add(axis, glaise_vec3_scale(out, step * 0.01)),
                                     &hit));
            height = fmax(height, hit.distance - 30);
        }
        lowest = fmin(lowest, height);
        highest = fmax(highest, height);
    }
    CHECK_NEAR(lowest, 2, 0.5);
    CHECK_BELOW((highest - lowest) / highest, 0.05);
}

TEST(a_dent_takes_the_tools_shape_and_raises_an_even_rim) {
    const glaise_vec3 axes[] = {{0, 1, 0}, {1, 1, 0}, {0.3, 0.8, 0.5}};
    for (int i = 0; i < 3; i++) {
        glaise_vec3 axis = glaise_vec3_normalize(axes[i]);
        glaise_vec3 center = glaise_vec3_scale(axis, 30);
        glaise_clay *clay = make_ball(30);
        start before = remember(clay);
        PRESS(clay, 8, glaise_vec3_scale(axis, 40), center);
        check_imprint(clay, center);
        check_tool_is_clear(clay, center);
        check_even_rim(clay, axis);
        check_kept_and_destroy(clay, before);
    }
}

TEST(a_deep_hole_stays_open_and_keeps_the_volume) {
    glaise_clay *clay = make_ball(30);
    start before = remember(clay);
    PRESS(clay, 8, {0, 40, 0}, {0, 0, 0});
    glaise_hit hit;
    REQUIRE(glaise_clay_pick(clay, VEC(7, 60, 0), VEC(0, -1, 0), &hit));
    CHECK_NEAR(hit.point.y, -sqrt(64 - 49), 0.1);
    check_kept_and_destroy(clay, before);
}

TEST(a_groove_keeps_the_volume) {
    glaise_clay *clay = make_ball(30);
    start before = remember(clay);
    PRESS(clay, 8, {-14, 40, 0}, {-14, 29, 0}, {0, 32, 0}, {14, 29, 3});
    check_kept_and_destroy(clay, before);
}

TEST(a_pinch_keeps_the_volume_and_is_even) {
    const glaise_vec3 ends[] = {{35, 0, 0}, {25, 0, 25}, {35, 2, 1}};
    for (int i = 0; i < 3; i++) {
        glaise_clay *clay = make_clay(test_context, 1);
        add_shape(clay, glaise_capsule(glaise_vec3_scale(ends[i], -1), ends[i], 10));
        start before = remember(clay);
        glaise_shape tools[] = {glaise_sphere(VEC(0, 0, 0), 8), glaise_sphere(VEC(0, 0, 0), 8)};
        glaise_path paths[] = {{(const glaise_vec3[]){{0, 20, 0}, {0, 10.5, 0}}, 2, NULL},
                               {(const glaise_vec3[]){{0, -20, 0}, {0, -10.5, 0}}, 2, NULL}};
        press_together(clay, tools, paths, 2);
        glaise_hit sides[2];
        REQUIRE(glaise_clay_pick(clay, VEC(0, 0, 0), VEC(0, 1, 0), &sides[0]));
        CHECK_NEAR(sides[0].distance, 2.5, 0.01);
        REQUIRE(glaise_clay_pick(clay, VEC(0, 0, 0), VEC(-4, 2, 9), &sides[0]));
        REQUIRE(glaise_clay_pick(clay, VEC(0, 0, 0), VEC(4, -2, -9), &sides[1]));
        CHECK_NEAR(sides[0].distance, sides[1].distance, 0.01);
        REQUIRE(sides[0].distance > 10.5);
        check_kept_and_destroy(clay, before);
    }
}

TEST(a_hundred_strokes_leave_one_piece_and_no_dust) {
    glaise_clay *clay = make_ball(30);
    start before = remember(clay);
    uint64_t seed = 3;
    for (int i = 0; i < 100; i++) {
        press_at_random(clay, &seed);
    }
    check_kept_and_destroy(clay, before);
}

static glaise_clay *make_slab(void) {
    glaise_clay *clay = make_clay(test_context, 1);
    add_shape(clay, glaise_box(VEC(0, -15, 0), VEC(170, 30, 70)));
    return clay;
}

static double height_at(const glaise_clay *clay, double x, double z) {
    glaise_hit hit;
    REQUIRE(glaise_clay_pick(clay, VEC(x, 30, z), VEC(0, -1, 0), &hit));
    return hit.point.y;
}

TEST(a_fast_stroke_leaves_no_gaps_or_scallops) {
    const glaise_shape tools[] = {glaise_sphere(VEC(0, 0, 0), 6),
                                  glaise_capsule(VEC(-2, 0, -3), VEC(2, 0, 3), 6),
                                  glaise_ellipsoid(VEC(0, 0, 0), VEC(3, 6, 8))};
    for (int i = 0; i < 3; i++) {
        glaise_clay *clay = make_slab();
        press_with(clay, tools[i], (const glaise_vec3[]){{-100, 2.3, 0}, {100, 2.3, 0}}, 2);
        double rim = height_at(clay, 0, 11);
        REQUIRE(rim > 0.5);
        for (int step = -100; step <= 100; step++) {
            CHECK_NEAR(height_at(clay, step * 0.3, 0), -3.7, 0.01);
            CHECK_NEAR(height_at(clay, step * 0.3, 11), rim, IMPRINT_LIMIT);
        }
        glaise_clay_destroy(clay);
    }
}

TEST(the_rate_of_input_hardly_changes_the_result) {
    enum { POINTS = 241 };
    glaise_vec3 slow[POINTS];
    for (int i = 0; i < POINTS; i++) {
        slow[i] = glaise_vec3_lerp(VEC(-30, 7, 0), VEC(30, 1, 0), i / (POINTS - 1.0));
    }
    glaise_clay *clay = make_slab();
    glaise_clay *other = make_slab();
    PRESS(clay, 6, slow[0], slow[POINTS - 1]);
    press_with(other, glaise_sphere(slow[0], 6), slow, POINTS);
    for (int x = -30; x <= 24; x += 6) {
        for (int z = 0; z < 20; z++) {
            CHECK_NEAR(height_at(clay, x, z), height_at(other, x, z), 0.25);
        }
    }
    glaise_clay_destroy(clay);
    glaise_clay_destroy(other);
}

TEST(a_turning_capsule_sweeps_a_smooth_disc) {
    glaise_clay *clay = make_slab();
    int64_t mass = glaise_clay_mass(clay);
    glaise_shape tool = glaise_capsule(VEC(-14, 2.5, 0), VEC(14, 2.5, 0), 4);
    glaise_stroke_def def = glaise_stroke_defaults();
    def.tools = &tool;
    def.tool_count = 1;
    glaise_stroke *stroke;
    CHECK_OK(glaise_stroke_begin(clay, &def, &stroke, &test_error));
    tool.rotation = glaise_quat_from_axis_angle(VEC(0, 1, 0), GLAISE_PI / 2);
    CHECK_OK(glaise_stroke_move(stroke, &tool, NULL, NULL, &test_error));
    CHECK_OK(glaise_stroke_end(stroke, NULL, &test_error));
    for (int degrees = 30; degrees <= 90; degrees++) {
        double angle = degrees * GLAISE_PI / 180;
        CHECK_NEAR(height_at(clay, 10 * cos(angle), -10 * sin(angle)), -1.5, 0.02);
    }
    REQUIRE(height_at(clay, 8, 8) > 0 && glaise_clay_mass(clay) == mass);
    glaise_clay_destroy(clay);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dent_takes_the_tools_shape_and_raises_an_even_rim),
        cmocka_unit_test(a_deep_hole_stays_open_and_keeps_the_volume),
        cmocka_unit_test(a_groove_keeps_the_volume),
        cmocka_unit_test(a_pinch_keeps_the_volume_and_is_even),
        cmocka_unit_test(a_hundred_strokes_leave_one_piece_and_no_dust),
        cmocka_unit_test(a_fast_stroke_leaves_no_gaps_or_scallops),
        cmocka_unit_test(the_rate_of_input_hardly_changes_the_result),
        cmocka_unit_test(a_turning_capsule_sweeps_a_smooth_disc),
    };
    return RUN_TESTS(tests);
}
