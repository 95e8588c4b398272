#include "clay/clay.h"
#include "support/colour.h"
#include "support/strokes.h"

static void freeze_line(glaise_clay *clay, double radius, double softness, glaise_vec3 from,
                        glaise_vec3 to) {
    draw_line(clay, def_of_brush(GLAISE_BRUSH_FREEZE, PLAIN, softness), radius, from, to);
}

// Compares the fully frozen cells that are at most `height` outside the surface, in every grid.
static void check_frozen_cells_stayed(const glaise_clay *before, const glaise_clay *after,
                                      int32_t height) {
    const clay_state *old = &before->now, *now = &after->now;
    int_box box = grid_bounds(&old->layers[LAYER_FROZEN], grid_extent());
    size_t compared = 0;
    int3 at = box.min;
    do {
        const brick *mask = grid_brick(&old->layers[LAYER_FROZEN], at);
        const brick *shape = grid_brick(&old->grid, at);
        for (int layer = -1; layer < LAYER_FROZEN; layer++) {
            const brick *was = grid_brick(layer < 0 ? &old->grid : &old->layers[layer], at);
            const brick *is = grid_brick(layer < 0 ? &now->grid : &now->layers[layer], at);
            for (int cell = 0; cell < BRICK_CELLS; cell++) {
                if (mask->cells[cell] == INT16_MAX && shape->cells[cell] <= height) {
                    assert_int_equal(is->cells[cell], was->cells[cell]);
                    compared++;
                }
            }
        }
    } while (int_box_next(box, &at));
    REQUIRE(compared > 500);
}

static double height_at(const glaise_clay *clay, double x) {
    glaise_hit hit;
    REQUIRE(glaise_clay_pick(clay, VEC(x, 50, 0), VEC(0, -1, 0), &hit));
    return hit.point.y;
}

TEST(no_brush_changes_a_frozen_cell) {
    glaise_clay *first = make_two_colour_ball(test_context, 16);
    freeze_line(first, 8, 0.5, VEC(1, 15, -8), VEC(-1, 15, 8));
    for (int brush = 0; brush < GLAISE_BRUSH_FREEZE; brush++) {
        glaise_clay *clay = copy_of(first);
        glaise_stroke_def def = def_of_brush((glaise_brush)brush, PLAIN, 0.5);
        draw_line(clay, def, 6, VEC(-11, 13, 0), VEC(8, 15, 1));
        REQUIRE(glaise_clay_hash(clay) != glaise_clay_hash(first));
        bool drags = brush == GLAISE_BRUSH_PUSH || brush == GLAISE_BRUSH_GRAB;
        check_frozen_cells_stayed(first, clay, drags ? 0 : CELL_EMPTY - 1);
        if (brush == GLAISE_BRUSH_PRESS || brush == GLAISE_BRUSH_SMOOTH ||
            brush == GLAISE_BRUSH_SMEAR) {
            assert_int_equal(glaise_clay_mass(clay), glaise_clay_mass(first));
        }
        glaise_clay_destroy(clay);
    }
    glaise_clay_destroy(first);
}

TEST(wholly_frozen_clay_keeps_its_hash) {
    glaise_clay *clay = make_two_colour_ball(test_context, 14);
    fill_frozen(clay, 1);
    uint64_t hash = glaise_clay_hash(clay);
    for (int brush = 0; brush < GLAISE_BRUSH_FREEZE; brush++) {
        draw_line(clay, def_of_brush((glaise_brush)brush, PLAIN, 0.5), 6, VEC(-6, 13, 0),
                  VEC(6, 13, 1));
        if (glaise_clay_hash(clay) != hash) {
            fail_msg("%s changed it", glaise_brush_name((glaise_brush)brush));
        }
    }
    carve_shape(clay, glaise_box(VEC(0, 0, 0), VEC(99, 99, 99)));
    fill_colour(clay, PLAIN);
    assert_int_equal(glaise_clay_hash(clay), hash);
    glaise_clay_destroy(clay);
}

TEST(random_presses_over_random_masks_keep_the_mass_and_the_frozen_cells) {
    uint64_t seed = 11;
    for (int round = 0; round < 4; round++) {
        glaise_clay *clay = make_ball(18);
        for (int i = 0; i < 3; i++) {
            freeze_line(clay, random_between(&seed, 6, 12), random_between(&seed, 0, 0.7),
                        glaise_vec3_scale(random_direction(&seed), 18),
                        glaise_vec3_scale(random_direction(&seed), 18));
        }
        glaise_clay *first = copy_of(clay);
        for (int i = 0; i < 5; i++) {
            press_at_random(clay, &seed);
        }
        assert_int_equal(glaise_clay_mass(clay), glaise_clay_mass(first));
        check_frozen_cells_stayed(first, clay, CELL_EMPTY - 1);
        judge_clay(clay);
        glaise_clay_destroy(first);
        glaise_clay_destroy(clay);
    }
}

TEST(adding_and_carving_spare_frozen_clay) {
    for (int round = 0; round < 4; round++) {
        glaise_clay *clay = make_two_colour_ball(test_context, 20);
        freeze_line(clay, 10, 0.5, VEC(0, 20, 0), VEC(0, 0, 0));
        glaise_clay *first = copy_of(clay);
        glaise_shape shape = glaise_box(VEC(0, 20, 0), VEC(60, 40, 60));
        CHECK_OK((round & 1 ? glaise_clay_add : glaise_clay_carve)(clay, &shape, round & 2 ? 5 : 0,
                                                                   NULL, &test_error));
        check_frozen_cells_stayed(first, clay, round & 1 ? CELL_UNIT : CELL_EMPTY - 1);
        glaise_hit hit;
        REQUIRE(glaise_clay_pick(clay, VEC(0, 10, 0), VEC(0, 1, 0), &hit));
        CHECK_NEAR(hit.point.y, 20, 0.01);
        CHECK_NEAR(height_at(clay, 14), round & 1 ? 40 : 0, round & 2 ? 1.25 : 0.01);
        judge_clay(clay);
        glaise_clay_destroy(first);
        glaise_clay_destroy(clay);
    }
}

static glaise_clay *make_slab(void) {
    glaise_clay *clay = make_clay(test_context, 1);
    add_shape(clay, glaise_box(VEC(0, -10, 0), VEC(90, 20, 40)));
    return clay;
}

TEST(half_frozen_clay_takes_half_a_dent_at_any_rate_of_input) {
    for (int moves = 1; moves <= 40; moves *= 40) {
        glaise_clay *clay = make_slab();
        fill_frozen(clay, 0.5);
        glaise_shape tool = glaise_sphere(VEC(0, 8, 0), 8);
        glaise_stroke_def def = glaise_stroke_defaults();
        def.tools = &tool;
        def.tool_count = 1;
        glaise_stroke *stroke;
        CHECK_OK(glaise_stroke_begin(clay, &def, &stroke, &test_error));
        for (int move = 1; move <= moves; move++) {
            tool.center.y = 8 - 4.0 * move / moves;
            CHECK_OK(glaise_stroke_move(stroke, &tool, NULL, NULL, &test_error));
        }
        CHECK_OK(glaise_stroke_end(stroke, NULL, &test_error));
        CHECK_NEAR(height_at(clay, 0), -2, 0.1);
        glaise_clay_destroy(clay);
    }
}

TEST(a_groove_climbs_a_soft_mask_without_a_terrace) {
    glaise_clay *clay = make_slab();
    freeze_line(clay, 24, 0.7, VEC(24, 0, -30), VEC(24, 0, 30));
    PRESS(clay, 7, {-25, 10, 0}, {-25, 3, 0}, {30, 3, 0});
    CHECK_NEAR(height_at(clay, -10), -4, 0.05);
    CHECK_NEAR(height_at(clay, 22), 0, 0.001);
    for (int x = -10; x < 22; x++) {
        double rise = height_at(clay, x + 1) - height_at(clay, x);
        double bend = rise - (height_at(clay, x) - height_at(clay, x - 1));
        CHECK_BELOW(-0.05, rise);
        CHECK_BELOW(fabs(bend), 0.15);
    }
    glaise_clay_destroy(clay);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_brush_changes_a_frozen_cell),
        cmocka_unit_test(wholly_frozen_clay_keeps_its_hash),
        cmocka_unit_test(random_presses_over_random_masks_keep_the_mass_and_the_frozen_cells),
        cmocka_unit_test(adding_and_carving_spare_frozen_clay),
        cmocka_unit_test(half_frozen_clay_takes_half_a_dent_at_any_rate_of_input),
        cmocka_unit_test(a_groove_climbs_a_soft_mask_without_a_terrace),
    };
    return RUN_TESTS(tests);
}
