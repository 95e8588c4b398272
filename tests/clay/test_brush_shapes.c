// What each brush does to the surface.
#include "support/brushes.h"

static const double TOP = SLAB_TOP;

static double ripple_along(const glaise_clay *clay, double z) {
    double low = INFINITY;
    double high = -INFINITY;
    for (int i = -40; i <= 40; i++) {
        low = fmin(low, height_at(clay, 0.25 * i, z));
        high = fmax(high, height_at(clay, 0.25 * i, z));
    }
    return high - low;
}

// A pass adds up (1 - q^2)^2 along a chord, which gives 16/15 (1 - z^2)^2.5.
TEST(a_carved_groove_has_the_section_that_the_falloff_adds_up_to) {
    for (int sign = -1; sign <= 1; sign += 2) {
        glaise_clay *clay = make_slab(12);
        test_brush carve = make_brush(GLAISE_BRUSH_CARVE, 10);
        carve.def.strength = 0.15;
        carve.def.invert = sign > 0;
        BRUSH(clay, carve, {-30, TOP, 0}, {30, TOP, 0});
        for (int z = 0; z <= 12; z += 2) {
            double expected = 0.6 * 10 * 0.15 * 16 / 15 * pow(fmax(1 - z * z / 100.0, 0), 2.5);
            CHECK_NEAR(height_at(clay, 0, z), sign * expected, 0.03);
        }
        glaise_clay_destroy(clay);
    }
}

TEST(a_stroke_is_even_along_its_length) {
    const glaise_brush brushes[] = {GLAISE_BRUSH_BUILD, GLAISE_BRUSH_CARVE, GLAISE_BRUSH_CREASE,
                                    GLAISE_BRUSH_INFLATE};
    for (size_t i = 0; i < 4; i++) {
        glaise_clay *clay = make_slab(12);
        BRUSH(clay, make_brush(brushes[i], 10), {-40, TOP, 0.3}, {40, TOP, 0.3});
        REQUIRE(fabs(height_at(clay, 0, 0)) > 1.5);
        for (int z = 0; z < 10; z += 3) {
            CHECK_BELOW(ripple_along(clay, z), 0.02);
        }
        glaise_clay_destroy(clay);
    }
}

TEST(build_lays_a_flat_strip_and_fills_hollows_first) {
    glaise_clay *clay = make_slab(12);
    carve_shape(clay, glaise_sphere(VEC(15, TOP + 3.5, 0), 5));
    BRUSH(clay, make_brush(GLAISE_BRUSH_BUILD, 12), {-35, TOP, 0}, {35, TOP, 0});
    double middle = height_at(clay, -10, 0);
    REQUIRE(middle > 1.5 && height_at(clay, -10, 6) > 0.8 * middle);
    CHECK_NEAR(height_at(clay, 15, 0), middle, 0.3);
    glaise_clay_destroy(clay);
}

TEST(a_crease_is_far_narrower_than_a_carved_groove) {
    glaise_clay *clay = make_slab(12);
    BRUSH(clay, make_brush(GLAISE_BRUSH_CREASE, 10), {-30, TOP, -15}, {30, TOP, -15});
    BRUSH(clay, make_brush(GLAISE_BRUSH_CARVE, 10), {-30, TOP, 15}, {30, TOP, 15});
    CHECK_BELOW(height_at(clay, 0, -12) / height_at(clay, 0, -15), 0.4);
    CHECK_BELOW(0.7, height_at(clay, 0, 18) / height_at(clay, 0, 15));
    glaise_clay_destroy(clay);
}

TEST(inflating_fattens_a_limb_sideways_too) {
    glaise_clay *clay = make_clay(test_context, 1);
    add_shape(clay, glaise_capsule(VEC(-40, 0, 0), VEC(40, 0, 0), 4));
    BRUSH(clay, make_brush(GLAISE_BRUSH_INFLATE, 14), {-25, 4, 0}, {25, 4, 0});
    glaise_hit side;
    REQUIRE(glaise_clay_pick(clay, VEC(0, 0, 50), VEC(0, 0, -1), &side));
    CHECK_BELOW(5, side.point.z);
    glaise_clay_destroy(clay);
}

TEST(flatten_makes_a_plane_facet_on_a_ball) {
    glaise_clay *clay = make_ball(25);
    test_brush flatten = make_brush(GLAISE_BRUSH_FLATTEN, 14);
    flatten.def.strength = 1;
    BRUSH(clay, flatten, {0, 25, 0});
    CHECK_BELOW(height_at(clay, 0, 0), 24);
    CHECK_NEAR(height_at(clay, 4, 3), height_at(clay, 0, 0), 0.02); // a ball's drops by 0.5
    glaise_clay_destroy(clay);
}

TEST(smooth_removes_bumps_of_any_size_under_its_own_and_keeps_the_mass) {
    for (int size = 2; size <= 8; size *= 2) {
        glaise_clay *clay = make_slab(30);
        add_shape(clay, glaise_sphere(VEC(0, TOP - 0.3 * size, 0), size));
        int64_t mass = glaise_clay_mass(clay);
        BRUSH(clay, make_brush(GLAISE_BRUSH_SMOOTH, 20), {-20, TOP, 0}, {20, TOP, 0});
        REQUIRE(glaise_clay_mass(clay) == mass);
        CHECK_BELOW(height_at(clay, 0, 0) - height_at(clay, 0, size), 0.3 * 0.7 * size);
        REQUIRE(judge_clay(clay).shells == 1);
        glaise_clay_destroy(clay);
    }
}

TEST(smooth_leaves_a_ball_and_a_thin_limb_on_it_as_they_are) {
    glaise_clay *clay = make_ball(16);
    add_shape(clay, glaise_capsule(VEC(0, 0, 0), VEC(45, 3, 2), 2.5));
    glaise_clay *before = copy_of(clay);
    test_brush smooth = make_brush(GLAISE_BRUSH_SMOOTH, 10);
    smooth.def.strength = 1;
    smooth.def.snap = true;
    for (int pass = 0; pass < 6; pass++) {
        BRUSH(clay, smooth, {0, 20, 0}, {15, 8, 1}, {18, 4, 1}, {45, 6, 2});
    }
    REQUIRE(glaise_clay_mass(clay) == glaise_clay_mass(before) && judge_clay(clay).shells == 1);
    for (int x = 18; x <= 42; x++) {
        glaise_hit hit;
        REQUIRE(glaise_clay_nearest(clay, VEC(x, x / 15.0, x / 22.5), &hit));
        CHECK_NEAR(hit.distance, -2.5, 0.25);
    }
    CHECK_NEAR(height_at(clay, 0, 0), height_at(before, 0, 0), 0.05);
    CHECK_BELOW(farthest_from(before, NULL, clay), 1);
    glaise_clay_destroy(before);
    glaise_clay_destroy(clay);
}

TEST(smear_carries_a_bump_and_its_colour_and_keeps_the_mass) {
    glaise_clay *clay = make_slab(12);
    glaise_shape bump = glaise_sphere(VEC(0, TOP - 3, 0), 5);
    CHECK_OK(glaise_clay_add_coloured(clay, &bump, 0, (glaise_colour){0, 0, 1}, NULL, &test_error));
    int64_t mass = glaise_clay_mass(clay);
    test_brush smear = make_brush(GLAISE_BRUSH_SMEAR, 16);
    smear.def.strength = 1;
    BRUSH(clay, smear, {0, TOP, 0}, {12, TOP, 0});
    REQUIRE(glaise_clay_mass(clay) == mass);
    CHECK_NEAR(height_at(clay, 12, 0), 2, 0.3);
    CHECK_NEAR(height_at(clay, -1, 0), 0, 0.15);
    glaise_material there;
    REQUIRE(glaise_clay_material(clay, VEC(12, TOP + 2, 0), &there));
    CHECK_NEAR(there.colour.b, 1, 0.1);
    glaise_clay_destroy(clay);
}

// Seen from above, the top of a picture is towards -Z. White rises by 0.25 x 12 x 0.5.
TEST(a_stamp_is_turned_by_its_tool_or_its_stroke_and_repeats_at_its_spacing) {
    test_brush stamp = make_brush(GLAISE_BRUSH_STAMP, 12);
    stamp.def.strength = 0.5;
    glaise_clay *clay = make_slab(12);
    BRUSH(clay, stamp, {0, TOP, 0});
    CHECK_NEAR(height_at(clay, 6, -6), 1.5, 0.03);
    CHECK_NEAR(fabs(height_at(clay, -6, -6)) + fabs(height_at(clay, 6, 6)), 0, 0.01);
    glaise_clay_undo(clay);
    stamp.tool.rotation = glaise_quat_from_axis_angle(VEC(0, 1, 0), GLAISE_PI / 2);
    BRUSH(clay, stamp, {0, TOP, 0});
    CHECK_NEAR(height_at(clay, -6, -6), 1.5, 0.03);
    glaise_clay_undo(clay);
    stamp.def.stamp.follows_stroke = true;
    stamp.def.stamp.spacing = 2.5;
    BRUSH(clay, stamp, {-30, TOP, 0}, {30, TOP, 0});
    for (int x = -30; x <= 30; x += 30) {
        CHECK_NEAR(height_at(clay, x + 6, 6), 1.5, 0.03);
        CHECK_NEAR(height_at(clay, x - 6, 6), 0, 0.01);
    }
    glaise_clay_destroy(clay);
}

TEST(a_stamp_finer_than_the_cells_gives_its_mean_and_no_false_pattern) {
    static float stripes[200 * 200];
    for (size_t i = 0; i < sizeof stripes / sizeof *stripes; i++) {
        stripes[i] = (float)(i % 2);
    }
    test_brush stamp = make_brush(GLAISE_BRUSH_STAMP, 16);
    stamp.def.stamp = (glaise_stamp){.heights = stripes, .width = 200, .height = 200};
    stamp.def.strength = 0.25;
    glaise_clay *clay = make_slab(12);
    BRUSH(clay, stamp, {0, TOP, 0});
    CHECK_NEAR(height_at(clay, 0, 0), 0.5, 0.06);
    CHECK_BELOW(ripple_along(clay, 0), 0.12);
    glaise_clay_destroy(clay);
}

// The tool's own section is the truth: a circle of radius 0.25, sunk to its middle.
TEST(a_groove_half_a_millimetre_wide_is_clean_on_a_piece_of_80) {
    glaise_clay *clay = make_clay(test_context, 0.08);
    add_shape(clay, glaise_capsule(VEC(-36, 0, 0), VEC(36, 0, 0), 4));
    test_brush needle = make_brush(GLAISE_BRUSH_PRESS, 0.25);
    needle.def.snap = true;
    needle.def.depth = 0.25;
    const double slant = 0.5; // round the rod, so that the groove does not follow the cells
    glaise_vec3 up = VEC(0, cos(slant), sin(slant));
    BRUSH(clay, needle, {25, 4 * up.y, 4 * up.z}, {30, 4 * up.y, 4 * up.z});
    for (int i = 0; i < 40; i++) {
        for (int side = -1; side <= 1; side++) {
            glaise_hit hit;
            glaise_vec3 down = VEC(0, -cos(slant + side), -sin(slant + side));
            REQUIRE(glaise_clay_pick(clay, VEC(26 + 0.07 * i, 4 * up.y, 4 * up.z), down, &hit));
            CHECK_NEAR(hit.distance, 0.25, 0.02);
        }
    }
    BRUSH(clay, make_brush(GLAISE_BRUSH_CARVE, 0.3), {-30, 4, 0.013}, {-25, 4, 0.013});
    for (int i = 0; i < 40; i++) {
        CHECK_NEAR(height_at(clay, -29 + 0.07 * i, 0) + SLAB_TOP, 4 - 0.09, 0.01);
        CHECK_NEAR(height_at(clay, -29 + 0.07 * i, 0.3) + SLAB_TOP, sqrt(16 - 0.09), 0.005);
    }
    glaise_clay_destroy(clay);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_carved_groove_has_the_section_that_the_falloff_adds_up_to),
        cmocka_unit_test(a_stroke_is_even_along_its_length),
        cmocka_unit_test(build_lays_a_flat_strip_and_fills_hollows_first),
        cmocka_unit_test(a_crease_is_far_narrower_than_a_carved_groove),
        cmocka_unit_test(inflating_fattens_a_limb_sideways_too),
        cmocka_unit_test(flatten_makes_a_plane_facet_on_a_ball),
        cmocka_unit_test(smooth_removes_bumps_of_any_size_under_its_own_and_keeps_the_mass),
        cmocka_unit_test(smooth_leaves_a_ball_and_a_thin_limb_on_it_as_they_are),
        cmocka_unit_test(smear_carries_a_bump_and_its_colour_and_keeps_the_mass),
        cmocka_unit_test(a_stamp_is_turned_by_its_tool_or_its_stroke_and_repeats_at_its_spacing),
        cmocka_unit_test(a_stamp_finer_than_the_cells_gives_its_mean_and_no_false_pattern),
        cmocka_unit_test(a_groove_half_a_millimetre_wide_is_clean_on_a_piece_of_80),
    };
    return RUN_TESTS(tests);
}
