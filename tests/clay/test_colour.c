// Adding in colour, filling and painting.
#include "clay/clay.h"
#include "support/colour.h"
#include "support/strokes.h"

static double memory_used(void) {
    return (double)glaise_context_memory_used(test_context);
}

TEST(a_coloured_ball_is_coloured_inside_and_costs_little_more) {
    glaise_clay *plain = make_ball(60);
    double plain_bytes = memory_used();
    glaise_clay_destroy(plain);
    glaise_clay *clay = make_clay(test_context, 1);
    add_coloured(clay, glaise_sphere(VEC(0, 0, 0), 60), 0, RED);
    CHECK_BELOW(memory_used(), 1.15 * plain_bytes);
    carve_shape(clay, glaise_box(VEC(0, 100, 0), VEC(200, 200, 200)));
    CHECK_BELOW(farthest_colour(clay, RED), SAME_COLOUR);
    carve_shape(clay, glaise_box(VEC(0, 0, 0), VEC(200, 200, 200)));
    assert_int_equal(glaise_clay_layers(clay), 0);
    glaise_clay_destroy(clay);
}

TEST(plain_clay_pays_nothing) {
    glaise_clay *clay = make_ball(20);
    glaise_clay_set_history_limit(clay, 0);
    add_coloured(clay, glaise_sphere(VEC(20, 0, 0), 8), 4, PLAIN);
    PRESS(clay, 5, {0, 30, 0}, {0, 21, 0}, {8, 20, 0});
    draw_line(clay, def_of_brush(GLAISE_BRUSH_THAW, PLAIN, 0), 9, VEC(0, 20, 0), VEC(0, 0, 20));
    assert_int_equal(glaise_clay_layers(clay), 0);
    glaise_mesh *mesh = make_mesh(clay);
    REQUIRE(!glaise_mesh_colours(mesh));
    glaise_mesh_destroy(mesh);

    uint64_t hash = glaise_clay_hash(clay);
    double bytes = memory_used();
    const unsigned all = GLAISE_LAYER_COLOUR | GLAISE_LAYER_WETNESS | GLAISE_LAYER_FROZEN;
    CHECK_OK(glaise_clay_fill(clay, all, (glaise_material){RED, -0.5, 1}, NULL, &test_error));
    assert_int_equal(glaise_clay_layers(clay), all);
    CHECK_NEAR(material_at(clay, VEC(1, 2, 3)).wetness, -0.5, SAME_COLOUR);
    CHECK_OK(glaise_clay_clear(clay, all, NULL, &test_error));
    assert_int_equal(glaise_clay_hash(clay), hash);
    CHECK_NEAR(memory_used(), bytes, 0);
    glaise_clay_destroy(clay);
}

TEST(a_fillet_holds_only_the_two_colours_that_it_joins) {
    uint64_t seed = 5;
    for (int round = 0; round < 6; round++) {
        glaise_vec3 axis = random_direction(&seed);
        double blend = round ? random_between(&seed, 2, 30) : 0;
        glaise_clay *clay = make_clay(test_context, 1);
        add_coloured(clay, glaise_sphere(glaise_vec3_scale(axis, -14), 16), 0, BLUE);
        add_coloured(clay, glaise_sphere(glaise_vec3_scale(axis, 14), 16), blend, RED);
        glaise_mesh *mesh = into_mesh(clay);
        for (size_t v = 0; v < glaise_mesh_vertex_count(mesh); v++) {
            glaise_colour c = colour_of(mesh, v);
            CHECK_BELOW(colour_gap(c, (glaise_colour){c.r, 0.2 * (1 - c.r), 0.8 * (1 - c.r)}),
                        3e-4);
            // By symmetry, each side is chiefly its own ball's.
            double along = glaise_vec3_dot(position_of(mesh, v), axis);
            REQUIRE(fabs(along) < 1 || (c.r > 0.5) == (along > 0));
            REQUIRE(fabs(along) > 1 || blend < 10 || fabs(c.r - 0.5) < 0.2);
        }
        glaise_mesh_destroy(mesh);
    }
}

TEST(a_shape_takes_over_the_clay_that_it_overlaps) {
    glaise_clay *clay = make_clay(test_context, 0.5);
    add_coloured(clay, glaise_sphere(VEC(0, 0, 0), 20), 0, BLUE);
    add_coloured(clay, glaise_sphere(VEC(0, 0, 0), 14), 0, RED);
    add_shape(clay, glaise_sphere(VEC(0, 0, 0), 6));
    CHECK_BELOW(farthest_colour(clay, BLUE), SAME_COLOUR);
    CHECK_BELOW(colour_gap(material_at(clay, VEC(0, 900, 0)).colour, BLUE), SAME_COLOUR);
    CHECK_BELOW(colour_gap(material_at(clay, VEC(7, 7, 0)).colour, RED), SAME_COLOUR);
    CHECK_BELOW(colour_gap(material_at(clay, VEC(1, 2, 3)).colour, PLAIN), SAME_COLOUR);
    REQUIRE(glaise_clay_undo(clay));
    CHECK_BELOW(colour_gap(material_at(clay, VEC(1, 2, 3)).colour, RED), SAME_COLOUR);
    glaise_clay_destroy(clay);
}

TEST(paint_follows_its_formula_at_any_rate_of_input) {
    const double radius = 8, length = 30, strength = 0.7;
    for (int moves = 1; moves < 200; moves *= 13) {
        glaise_clay *clay = make_ball(30);
        int64_t mass = glaise_clay_mass(clay);
        glaise_stroke_def def = def_of_brush(GLAISE_BRUSH_PAINT, RED, 0.5);
        glaise_shape tool = glaise_sphere(VEC(-length / 2, 0, 0), radius);
        def.tools = &tool;
        def.tool_count = 1;
        def.strength = strength;
        glaise_stroke *stroke;
        CHECK_OK(glaise_stroke_begin(clay, &def, &stroke, &test_error));
        for (int move = 1; move <= 2 * moves; move++) {
            tool.center.x = length * (0.5 - fabs((double)move / moves - 1));
            CHECK_OK(glaise_stroke_move(stroke, &tool, NULL, NULL, &test_error));
        }
        CHECK_OK(glaise_stroke_end(stroke, NULL, &test_error));
        for (int y = 0; y < 11; y++) {
            double t = fmin(fmax((radius - hypot(y, 2)) / (0.5 * radius), 0), 1);
            double share = strength * t * t * (3 - 2 * t);
            CHECK_NEAR(material_at(clay, VEC(y - 5, y, 2)).colour.g, PLAIN.g * (1 - share), 1e-4);
        }
        assert_int_equal(glaise_clay_mass(clay), mass);
        REQUIRE(glaise_clay_undo(clay) && glaise_clay_layers(clay) == 0);
        glaise_clay_destroy(clay);
    }
}

TEST(pressure_fades_a_stroke_and_each_brush_has_its_opposite) {
    glaise_clay *clay = make_ball(30);
    glaise_stroke_def def = def_of_brush(GLAISE_BRUSH_WET, PLAIN, 0);
    glaise_shape tool = glaise_sphere(VEC(0, 0, 0), 2);
    def.tools = &tool;
    def.tool_count = 1;
    glaise_path path = {(const glaise_vec3[]){{-25, 0, 0}, {25, 0, 0}}, 2, (const double[]){0, 1}};
    CHECK_OK(glaise_clay_stroke(clay, &def, &path, NULL, &test_error));
    for (int x = -20; x <= 20; x += 10) {
        CHECK_NEAR(material_at(clay, VEC(x, 0, 0)).wetness, (x + 25) / 50.0, 0.03);
    }
    static const struct {
        glaise_brush brush;
        bool invert;
        double wetness, frozen;
    } steps[] = {{GLAISE_BRUSH_DRY, false, -1, 0},  {GLAISE_BRUSH_FREEZE, false, -1, 1},
                 {GLAISE_BRUSH_WET, false, -1, 1},  {GLAISE_BRUSH_THAW, false, -1, 0},
                 {GLAISE_BRUSH_DRY, true, 1, 0},    {GLAISE_BRUSH_THAW, true, 1, 1},
                 {GLAISE_BRUSH_FREEZE, true, 1, 0}, {GLAISE_BRUSH_WET, true, -1, 0}};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        def = def_of_brush(steps[i].brush, PLAIN, 0.5);
        def.invert = steps[i].invert;
        draw_line(clay, def, 8, VEC(0, 0, 0), VEC(1, 0, 0));
        CHECK_NEAR(material_at(clay, VEC(0, 1, 0)).wetness, steps[i].wetness, 0);
        CHECK_NEAR(material_at(clay, VEC(0, 1, 0)).frozen, steps[i].frozen, 0);
    }
    glaise_clay_destroy(clay);
}

TEST(a_change_of_colour_alone_refreshes_its_patches) {
    glaise_clay *clay = make_ball(30);
    glaise_mesher *mesher;
    CHECK_OK(glaise_mesher_create(&mesher, &test_error));
    const glaise_patch *patches;
    size_t all, count;
    CHECK_OK(glaise_mesher_update(mesher, clay, &patches, &all, &test_error));
    REQUIRE(!patches[0].colours);
    draw_line(clay, def_of_brush(GLAISE_BRUSH_PAINT, RED, 0.5), 6, VEC(0, 30, 0), VEC(4, 30, 0));
    CHECK_OK(glaise_mesher_update(mesher, clay, &patches, &count, &test_error));
    REQUIRE(count > 0 && count < all / 10);
    double reddest = 0;
    for (const glaise_patch *p = patches; p < patches + count; p++) {
        for (size_t i = 0; i < 3 * p->vertex_count; i += 3) {
            glaise_vec3 at = VEC(p->positions[i], p->positions[i + 1], p->positions[i + 2]);
            CHECK_NEAR(p->colours[i], material_at(clay, at).colour.r, 0.005);
            reddest = fmax(reddest, p->colours[i]);
        }
    }
    CHECK_NEAR(reddest, 1, SAME_COLOUR);
    size_t painted = count;
    REQUIRE(glaise_clay_undo(clay));
    CHECK_OK(glaise_mesher_update(mesher, clay, &patches, &count, &test_error));
    assert_int_equal(count, painted);
    glaise_mesher_destroy(mesher);
    glaise_clay_destroy(clay);
}

static bool cancel(void *user, const char *stage, double fraction) {
    (void)user, (void)stage, (void)fraction;
    return false;
}

TEST(a_wrong_or_cancelled_fill_changes_nothing) {
    glaise_clay *clay = make_two_colour_ball(test_context, 20);
    uint64_t hash = glaise_clay_hash(clay);
    const glaise_status wrong = GLAISE_ERROR_ARGUMENT;
    glaise_error *e = &test_error;
    CHECK_FAILS(glaise_clay_fill(clay, 1, (glaise_material){{255, 0, 0}, 0, 0}, NULL, e), wrong,
                "0 to 1");
    CHECK_FAILS(glaise_clay_fill(clay, 2, (glaise_material){RED, NAN, 0}, NULL, e), wrong,
                "wetness");
    CHECK_FAILS(glaise_clay_fill(clay, 4, (glaise_material){RED, 0, -1}, NULL, e), wrong, "frozen");
    CHECK_FAILS(glaise_clay_clear(clay, 8, NULL, e), wrong, "not a set of layers");
    CHECK_FAILS(glaise_clay_fill(clay, 1, (glaise_material){RED, 0, 0},
                                 &(glaise_monitor){.progress = cancel}, e),
                GLAISE_CANCELLED, "");
    assert_int_equal(glaise_clay_hash(clay), hash);
    glaise_material unused;
    REQUIRE(!glaise_clay_material(clay, VEC(NAN, 0, 0), &unused));
    glaise_clay_destroy(clay);
}

TEST(filling_a_solid_that_is_too_large_is_refused_at_once) {
    glaise_clay *clay = make_clay(test_context, 1);
    REQUIRE(
        grid_fill(&clay->now.grid, (int_box){{-614, -614, -614}, {409, 409, 409}}, &brick_solid));
    CHECK_FAILS(glaise_clay_fill(clay, GLAISE_LAYER_COLOUR, (glaise_material){RED, 0, 0}, NULL,
                                 &test_error),
                GLAISE_ERROR_LIMIT, "filling this much clay");
    glaise_clay_destroy(clay);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_coloured_ball_is_coloured_inside_and_costs_little_more),
        cmocka_unit_test(plain_clay_pays_nothing),
        cmocka_unit_test(a_fillet_holds_only_the_two_colours_that_it_joins),
        cmocka_unit_test(a_shape_takes_over_the_clay_that_it_overlaps),
        cmocka_unit_test(paint_follows_its_formula_at_any_rate_of_input),
        cmocka_unit_test(pressure_fades_a_stroke_and_each_brush_has_its_opposite),
        cmocka_unit_test(a_change_of_colour_alone_refreshes_its_patches),
        cmocka_unit_test(a_wrong_or_cancelled_fill_changes_nothing),
        cmocka_unit_test(filling_a_solid_that_is_too_large_is_refused_at_once),
    };
    return RUN_TESTS(tests);
}
