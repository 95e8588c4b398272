// What holds for every brush: input, pressure, snapping, neighbours and failure.
#include "support/brushes.h"
#include "support/pieces.h"

static const double TOP = SLAB_TOP;

static glaise_clay *make_bumpy_slab(double thickness) {
    glaise_clay *clay = make_slab(thickness);
    for (int x = -12; x <= 12; x += 6) {
        add_shape(clay, glaise_ellipsoid(VEC(x, TOP, x / 6.0), VEC(3, 1.5, 3)));
    }
    return clay;
}

TEST(the_rate_of_input_does_not_matter) {
    FOR_EACH_MOULDING_BRUSH(kind) {
        glaise_clay *whole = make_bumpy_slab(12);
        glaise_clay *piecemeal = copy_of(whole);
        uint64_t hash = glaise_clay_hash(whole);
        test_brush brush = make_brush(kind, 8);
        BRUSH(whole, brush, {-17, TOP, 0}, {17, TOP, 0});
        brush.tool.center = VEC(-17, TOP, 0);
        brush.def.tools = &brush.tool;
        brush.def.tool_count = 1;
        glaise_stroke *stroke;
        CHECK_OK(glaise_stroke_begin(piecemeal, &brush.def, &stroke, &test_error));
        for (uint64_t seed = 1; brush.tool.center.x < 17;) {
            brush.tool.center.x = fmin(brush.tool.center.x + random_between(&seed, 0, 0.2), 17);
            CHECK_OK(glaise_stroke_move(stroke, &brush.tool, NULL, NULL, &test_error));
        }
        CHECK_OK(glaise_stroke_end(stroke, NULL, &test_error));
        REQUIRE(glaise_clay_hash(whole) != hash);
        CHECK_BELOW(farthest_from(whole, NULL, piecemeal), 0.01);
        REQUIRE(glaise_clay_undo(whole) && glaise_clay_hash(whole) == hash);
        glaise_clay_destroy(whole);
        glaise_clay_destroy(piecemeal);
    }
}

TEST(one_point_makes_one_dab_even_a_little_off_the_surface) {
    glaise_clay *clay = make_slab(12);
    test_brush carve = make_brush(GLAISE_BRUSH_CARVE, 10);
    carve.def.strength = 0.2;
    for (int off = -5; off <= 5; off += 5) {
        BRUSH(clay, carve, {5 * off, TOP + off, 0});
        CHECK_NEAR(height_at(clay, 5 * off, 0), -0.6 * 10 * 0.2, 0.03);
    }
    uint64_t hash = glaise_clay_hash(clay);
    BRUSH(clay, carve, {0, TOP + 11, 20});
    REQUIRE(glaise_clay_hash(clay) == hash);
    glaise_clay_destroy(clay);
}

TEST(pressure_scales_the_depth) {
    const glaise_brush kinds[] = {GLAISE_BRUSH_CARVE, GLAISE_BRUSH_PRESS};
    for (size_t i = 0; i < 2; i++) {
        glaise_clay *clay = make_slab(12);
        test_brush brush = make_brush(kinds[i], 6);
        brush.def.snap = true;
        brush.pressures = (const double[]){0, 1};
        BRUSH(clay, brush, {-40, 0, 0}, {40, 0, 0});
        double full = kinds[i] == GLAISE_BRUSH_PRESS ? 2 : 0.6 * 6 * 0.5 * 16 / 15;
        for (int x = -20; x <= 20; x += 20) {
            CHECK_NEAR(height_at(clay, x, 0), -full * (x + 40) / 80, 0.1);
        }
        glaise_clay_destroy(clay);
    }
}

TEST(a_snapped_path_follows_the_surface_between_its_points) {
    glaise_clay *clay = make_ball(25);
    test_brush press = make_brush(GLAISE_BRUSH_PRESS, 4);
    press.def.snap = true;
    press.def.depth = 1.5;
    BRUSH(clay, press, {-60, 20, 0}, {9, 3, 0});
    for (int degrees = -60; degrees <= 60; degrees += 10) {
        glaise_hit hit;
        double angle = degrees * GLAISE_PI / 180;
        REQUIRE(glaise_clay_pick(clay, VEC(0, 0, 0), VEC(sin(angle), cos(angle), 0), &hit));
        CHECK_NEAR(hit.distance, 23.5, 0.1);
    }
    glaise_clay_destroy(clay);
}

TEST(the_far_side_of_a_thin_wall_and_a_separate_piece_stay_as_they_are) {
    FOR_EACH_MOULDING_BRUSH(kind) {
        glaise_clay *clay = make_bumpy_slab(4);
        add_shape(clay, glaise_sphere(VEC(0, TOP + 5, 7), 3));
        glaise_clay *ball = make_clay(test_context, 1);
        add_shape(ball, glaise_sphere(VEC(0, TOP + 5, 7), 3));
        test_brush brush = make_brush(kind, 10);
        brush.def.strength = 0.25;
        BRUSH(clay, brush, {-15, TOP, 0}, {15, TOP, 0});
        for (int x = -20; x <= 20; x++) {
            glaise_hit under;
            REQUIRE(glaise_clay_pick(clay, VEC(x, -20, x % 5), VEC(0, 1, 0), &under));
            CHECK_NEAR(under.point.y, TOP - 4, 0.005);
        }
        CHECK_BELOW(farthest_from(ball, NULL, clay), 0.1);
        REQUIRE(judge_clay(clay).shells == 2);
        glaise_clay_destroy(ball);
        glaise_clay_destroy(clay);
    }
}

TEST(carving_through_a_wall_leaves_one_slot_and_no_dust) {
    glaise_clay *clay = make_slab(3);
    test_brush carve = make_brush(GLAISE_BRUSH_CARVE, 12);
    carve.def.strength = 1;
    BRUSH(clay, carve, {-25, TOP, -3}, {25, TOP, 4});
    mesh_facts facts = judge_clay(clay);
    REQUIRE(facts.shells == 1);
    REQUIRE(facts.genus == 1);
    glaise_clay_destroy(clay);
}

TEST(frozen_clay_stays_and_new_clay_takes_the_colour_under_it) {
    glaise_material blue = {{0, 0, 1}, 0, 1};
    FOR_EACH_MOULDING_BRUSH(kind) {
        glaise_clay *clay = make_bumpy_slab(8);
        CHECK_OK(glaise_clay_fill(clay, GLAISE_LAYER_COLOUR | GLAISE_LAYER_FROZEN, blue, NULL,
                                  &test_error));
        glaise_clay *before = copy_of(clay);
        BRUSH(clay, make_brush(kind, 10), {-6, TOP, 0}, {6, TOP, 0});
        CHECK_BELOW(farthest_from(clay, NULL, before), 0.003);
        CHECK_OK(glaise_clay_clear(clay, GLAISE_LAYER_FROZEN, NULL, &test_error));
        BRUSH(clay, make_brush(kind, 10), {-6, TOP, 0}, {6, TOP, 0});
        CHECK_BELOW(0.2, farthest_from(clay, NULL, before));
        glaise_material top;
        REQUIRE(glaise_clay_material(clay, VEC(0, 9, 0), &top));
        CHECK_NEAR(top.colour.b, 1, 0.01);
        glaise_clay_destroy(before);
        glaise_clay_destroy(clay);
    }
}

static void stroke_at_random(glaise_clay *clay, glaise_brush kind, uint64_t *seed) {
    double radius = random_between(seed, 2, 9);
    test_brush brush = make_brush(kind, radius);
    uint64_t shape = random_bits(seed) % 4;
    brush.tool = shape == 0 ? glaise_capsule(VEC(0, 0, 0), VEC(radius, 0, 0), radius)
                 : shape == 1
                     ? glaise_ellipsoid(VEC(0, 0, 0), VEC(radius, 1.4 * radius, 0.8 * radius))
                     : brush.tool;
    brush.tool.rotation = random_rotation(seed);
    brush.def.strength = random_between(seed, 0, 1);
    brush.def.snap = true;
    glaise_vec3 from = glaise_vec3_scale(random_direction(seed), 30);
    int64_t mass = glaise_clay_mass(clay);
    BRUSH(clay, brush, from, glaise_vec3_add(from, glaise_vec3_scale(random_direction(seed), 15)));
    REQUIRE(glaise_clay_mass(clay) == mass ||
            (kind != GLAISE_BRUSH_SMOOTH && kind != GLAISE_BRUSH_SMEAR));
}

TEST(random_strokes_leave_one_body_that_is_the_same_on_any_processor) {
    uint64_t hashes[2];
    for (int run = 0; run < 2; run++) {
        glaise_context *context = make_context(run ? 3 : 1, run);
        glaise_clay *clay = make_clay(context, 1);
        add_shape(clay, glaise_sphere(VEC(0, 0, 0), 20));
        uint64_t seed = 7;
        for (int i = 0; i < 5; i++) {
            FOR_EACH_MOULDING_BRUSH(kind) {
                stroke_at_random(clay, kind, &seed);
            }
        }
        mesh_facts facts = judge_clay(clay);
        REQUIRE(facts.shells == 1 && facts.genus == 0);
        // The mass equals the mesh's volume only while the band is a true distance.
        CHECK_NEAR(glaise_clay_volume(clay) / facts.volume, 1, 0.003);
        hashes[run] = glaise_clay_hash(clay);
        glaise_clay_destroy(clay);
        glaise_context_destroy(context);
    }
    REQUIRE(hashes[0] == hashes[1]);
}

static bool stop_when_spent(void *left, const char *stage, double fraction) {
    (void)stage;
    (void)fraction;
    return (*(int *)left)-- > 0;
}

TEST(a_stroke_that_is_cancelled_or_short_of_memory_changes_nothing) {
    const glaise_vec3 path[] = {{0, 12, 0}, {5, 11, 0}};
    int failures = 0;
    for (glaise_status status = GLAISE_ERROR_MEMORY; status != GLAISE_OK; failures++) {
        glaise_context_def def = glaise_context_defaults();
        def.memory_limit = 250000 + 40000 * (size_t)failures;
        glaise_context *context;
        CHECK_OK(glaise_context_create(&def, &context, &test_error));
        glaise_clay *clay = make_clay(context, 1);
        add_shape(clay, glaise_sphere(VEC(0, 0, 0), 12));
        uint64_t hash = glaise_clay_hash(clay);
        int left = failures % 6;
        glaise_monitor monitor = {.progress = stop_when_spent, .user = &left};
        REQUIRE(try_brush(clay, make_brush(GLAISE_BRUSH_BUILD, 5), path, 2, &monitor) != GLAISE_OK);
        REQUIRE(glaise_clay_hash(clay) == hash);
        status = try_brush(clay, make_brush(GLAISE_BRUSH_STAMP, 5), path, 2, NULL);
        REQUIRE((status == GLAISE_OK) == (glaise_clay_hash(clay) != hash));
        glaise_clay_destroy(clay);
        REQUIRE(glaise_context_memory_used(context) == 0);
        glaise_context_destroy(context);
    }
    REQUIRE(failures > 5);
}

TEST(bad_settings_are_refused_by_name) {
    glaise_clay *clay = make_ball(8);
    test_brush brush = make_brush(GLAISE_BRUSH_SMOOTH, 4);
    brush.def.invert = true;
    CHECK_FAILS(TRY_BRUSH(clay, brush, {0, 8, 0}), GLAISE_ERROR_ARGUMENT, "no opposite");
    brush = make_brush(GLAISE_BRUSH_STAMP, 4);
    brush.def.strength = NAN;
    CHECK_FAILS(TRY_BRUSH(clay, brush, {0, 8, 0}), GLAISE_ERROR_ARGUMENT, "strength");
    brush.def.strength = 1;
    brush.pressures = (const double[]){1.5};
    CHECK_FAILS(TRY_BRUSH(clay, brush, {0, 8, 0}), GLAISE_ERROR_ARGUMENT, "pressure");
    brush.pressures = NULL;
    brush.def.stamp = (glaise_stamp){.heights = (const float[]){0, NAN}, .width = 2, .height = 1};
    CHECK_FAILS(TRY_BRUSH(clay, brush, {0, 8, 0}), GLAISE_ERROR_ARGUMENT, "pixel 1, 0");
    brush.def.stamp.width = 0;
    CHECK_FAILS(TRY_BRUSH(clay, brush, {0, 8, 0}), GLAISE_ERROR_ARGUMENT, "sides");
    REQUIRE(glaise_clay_undo_steps(clay) == 1);
    glaise_clay_destroy(clay);
}

TEST(a_brush_far_larger_than_the_piece_costs_no_more_than_the_piece) {
    FOR_EACH_MOULDING_BRUSH(kind) {
        glaise_clay *clay = make_ball(8);
        BRUSH(clay, make_brush(kind, 1e5), {0, 8, 0}, {1, 8, 0});
        CHECK_BELOW(glaise_clay_volume(clay), 20000);
        glaise_clay_destroy(clay);
    }
}

TEST(a_stroke_that_misses_the_clay_warns) {
    const glaise_brush brushes[] = {GLAISE_BRUSH_CARVE, GLAISE_BRUSH_FREEZE};
    glaise_clay *clay = make_ball(10);
    for (size_t i = 0; i < 2; i++) {
        int warnings = 0;
        glaise_monitor monitor = count_warnings(&warnings);
        CHECK_OK(try_brush(clay, make_brush(brushes[i], 4), &(glaise_vec3){0, 10, 0}, 1, &monitor));
        REQUIRE(warnings == 0);
        CHECK_OK(try_brush(clay, make_brush(brushes[i], 4), &(glaise_vec3){0, 30, 0}, 1, &monitor));
        REQUIRE(warnings == 1);
    }
    glaise_clay_destroy(clay);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rate_of_input_does_not_matter),
        cmocka_unit_test(one_point_makes_one_dab_even_a_little_off_the_surface),
        cmocka_unit_test(pressure_scales_the_depth),
        cmocka_unit_test(a_snapped_path_follows_the_surface_between_its_points),
        cmocka_unit_test(the_far_side_of_a_thin_wall_and_a_separate_piece_stay_as_they_are),
        cmocka_unit_test(carving_through_a_wall_leaves_one_slot_and_no_dust),
        cmocka_unit_test(frozen_clay_stays_and_new_clay_takes_the_colour_under_it),
        cmocka_unit_test(random_strokes_leave_one_body_that_is_the_same_on_any_processor),
        cmocka_unit_test(a_stroke_that_is_cancelled_or_short_of_memory_changes_nothing),
        cmocka_unit_test(bad_settings_are_refused_by_name),
        cmocka_unit_test(a_brush_far_larger_than_the_piece_costs_no_more_than_the_piece),
        cmocka_unit_test(a_stroke_that_misses_the_clay_warns),
    };
    return RUN_TESTS(tests);
}
