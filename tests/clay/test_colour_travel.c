// Colour goes where the clay goes.
#include "support/colour.h"
#include "support/strokes.h"

// Its top is at y = 0.
static glaise_clay *make_slab(glaise_context *context) {
    glaise_clay *clay = make_clay(context, 1);
    add_coloured(clay, glaise_box(VEC(0.3, -15, 0.2), VEC(90, 30, 50)), 0, BLUE);
    return clay;
}

static void paint_line(glaise_clay *clay, double radius, glaise_vec3 from, glaise_vec3 to) {
    draw_line(clay, def_of_brush(GLAISE_BRUSH_PAINT, RED, 0), radius, from, to);
}

static glaise_vec3 top_at(const glaise_clay *clay, double x, double z) {
    glaise_hit hit;
    REQUIRE(glaise_clay_pick(clay, VEC(x, 50, z), VEC(0, -1, 0), &hit));
    return hit.point;
}

static double red_at(const glaise_clay *clay, double x, double z) {
    return material_at(clay, top_at(clay, x, z)).colour.r;
}

TEST(a_spot_goes_down_into_a_dent_far_deeper_than_the_paint) {
    for (int starts_inside = 0; starts_inside < 2; starts_inside++) {
        glaise_clay *clay = make_slab(test_context);
        paint_line(clay, 4, VEC(0, 0, 0), VEC(0, 0, 0));
        PRESS(clay, 10, {0, starts_inside ? 1 : 20, 0}, {0, 1, 0});
        CHECK_NEAR(top_at(clay, 0, 0).y, -9, 0.1);
        CHECK_BELOW(0.95, red_at(clay, 0, 0));
        CHECK_BELOW(red_at(clay, 12, 0), 0.01);
        glaise_clay_destroy(clay);
    }
}

TEST(a_groove_drags_a_stripe_along_and_leaves_its_ends) {
    glaise_clay *clay = make_slab(test_context);
    paint_line(clay, 4, VEC(-10, 0, -30), VEC(-10, 0, 30));
    PRESS(clay, 7, {-30, 12, 0}, {-30, 2, 0}, {30, 2, 0});
    double total = 0, moment = 0;
    for (int x = -30; x <= 30; x++) {
        total += red_at(clay, x, 0);
        moment += x * red_at(clay, x, 0);
    }
    CHECK_BELOW(4, total);
    CHECK_BELOW(-10 + 3, moment / total);
    CHECK_BELOW(0.99, red_at(clay, -10, 16));
    glaise_clay_destroy(clay);
}

TEST(a_rim_has_the_colour_of_the_clay_that_it_rose_from) {
    glaise_clay *clay = make_slab(test_context);
    paint_line(clay, 2.5, VEC(15, 0, -3), VEC(15, 0, 3));
    PRESS(clay, 11, {0, 20, 0}, {0, -6, 0});
    CHECK_BELOW(2.5, top_at(clay, 15, 0).y);
    CHECK_BELOW(0.8, fmax(red_at(clay, 15, 0), red_at(clay, 16, 0)));
    CHECK_BELOW(red_at(clay, -15, 0), SAME_COLOUR);
    glaise_clay_destroy(clay);
}

// The share of the surface that is neither clearly red nor clearly blue. None may be any other hue.
static double mixed_share(const glaise_clay *clay) {
    glaise_mesh *mesh = make_mesh(clay);
    double mixed = 0, count = (double)glaise_mesh_vertex_count(mesh);
    for (size_t v = 0; v < glaise_mesh_vertex_count(mesh); v++) {
        glaise_colour c = colour_of(mesh, v);
        CHECK_BELOW(colour_gap(c, (glaise_colour){c.r, 0.2 * (1 - c.r), 0.8 * (1 - c.r)}), 0.01);
        mixed += c.r > 0.2 && c.r < 0.8;
    }
    glaise_mesh_destroy(mesh);
    return mixed / count;
}

TEST(many_presses_neither_wash_a_pattern_out_nor_let_plain_clay_in) {
    uint64_t seed = 3;
    glaise_clay *clay = make_two_colour_ball(test_context, 24);
    int64_t mass = glaise_clay_mass(clay);
    for (int i = 0; i < 20; i++) {
        press_at_random(clay, &seed);
    }
    CHECK_BELOW(mixed_share(clay), 0.04);
    assert_int_equal(glaise_clay_mass(clay), mass);
    glaise_clay_destroy(clay);
}

TEST(no_brush_lets_plain_clay_in) {
    for (int brush = 0; brush < GLAISE_BRUSH_COUNT; brush++) {
        glaise_clay *red = make_ball(14);
        fill_colour(red, RED);
        glaise_clay *both = make_two_colour_ball(test_context, 14);
        glaise_stroke_def def = def_of_brush((glaise_brush)brush, RED, 0.5);
        def.strength = 1;
        def.snap = true;
        for (int pass = 0; pass < 3; pass++) {
            draw_line(red, def, 7, VEC(-6, 16, 1), VEC(6, 16, -1));
            draw_line(both, def, 7, VEC(-6, 16, 1), VEC(6, 16, -1));
        }
        CHECK_BELOW(farthest_colour(red, RED), SAME_COLOUR);
        CHECK_BELOW(mixed_share(both), 0.2);
        glaise_clay_destroy(red);
        glaise_clay_destroy(both);
    }
}

TEST(colour_leaves_the_shape_alone_and_is_the_same_on_every_path) {
    uint64_t hashes[3];
    for (int way = 0; way < 3; way++) {
        uint64_t seed = 8;
        glaise_context *context = make_context(way ? 3 : 1, way == 0);
        glaise_clay *clay = make_two_colour_ball(context, 14);
        if (way == 2) {
            fill_colour(clay, PLAIN);
        }
        add_coloured(clay, glaise_sphere(VEC(0, 14, 3), 6), 6, way == 2 ? PLAIN : RED);
        for (int i = 0; i < 3; i++) {
            press_at_random(clay, &seed);
        }
        hashes[way] = glaise_clay_hash(clay);
        REQUIRE(way != 1 || hashes[1] == hashes[0]);
        fill_colour(clay, PLAIN);
        hashes[way] = way ? glaise_clay_hash(clay) : hashes[way];
        glaise_clay_destroy(clay);
        glaise_context_destroy(context);
    }
    assert_int_equal(hashes[1], hashes[2]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spot_goes_down_into_a_dent_far_deeper_than_the_paint),
        cmocka_unit_test(a_groove_drags_a_stripe_along_and_leaves_its_ends),
        cmocka_unit_test(a_rim_has_the_colour_of_the_clay_that_it_rose_from),
        cmocka_unit_test(many_presses_neither_wash_a_pattern_out_nor_let_plain_clay_in),
        cmocka_unit_test(no_brush_lets_plain_clay_in),
        cmocka_unit_test(colour_leaves_the_shape_alone_and_is_the_same_on_every_path),
    };
    return RUN_TESTS(tests);
}
