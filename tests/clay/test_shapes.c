#include "support/clay.h"

#include <stdlib.h>
#include <string.h>

static const double PI = GLAISE_PI;

static glaise_shape rounded(glaise_shape shape, double rounding) {
    shape.rounding = rounding;
    return shape;
}

TEST(every_shape_has_its_volume_when_added_and_when_carved) {
    const glaise_vec3 from = {-9, 1, 2};
    const glaise_vec3 to = {11, 1, 2};
    const struct {
        glaise_shape shape;
        double volume;
    } cases[] = {
        {glaise_sphere(from, 9), 4 * PI * 243},
        {glaise_ellipsoid(from, VEC(12, 5, 8)), 4 * PI * 160},
        {glaise_capsule(from, to, 6), PI * 36 * 20 + 4 * PI * 72},
        {glaise_box(to, VEC(10, 15, 20)), 3000},
        {rounded(glaise_box(to, VEC(16, 16, 16)), 3), 1000 + 600 * 3 + 30 * PI * 9 + 36 * PI},
        {glaise_cylinder(from, to, 7), PI * 49 * 20},
        {glaise_cone(from, to, 9, 0), PI * 81 * 20 / 3},
        {glaise_cone(from, to, 4, 9), PI * (16 + 36 + 81) * 20 / 3},
        {glaise_torus(from, 10, 4), 2 * PI * PI * 160},
    };
    uint64_t seed = 1;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        glaise_shape shape = cases[i].shape;
        shape.rotation = random_rotation(&seed);
        glaise_clay *clay = make_clay(test_context, 0.4);
        add_shape(clay, shape);
        mesh_facts facts = judge_clay(clay);
        REQUIRE(facts.shells == 1 && facts.genus == (shape.kind == GLAISE_TORUS));
        CHECK_NEAR(facts.volume / cases[i].volume, 1, 0.004);
        CHECK_NEAR(glaise_clay_volume(clay) / cases[i].volume, 1, 0.002);
        add_shape(clay, glaise_sphere(VEC(0, 0, 0), 30));
        double whole = glaise_clay_volume(clay);
        carve_shape(clay, shape);
        CHECK_NEAR((whole - glaise_clay_volume(clay)) / cases[i].volume, 1, 0.002);
        glaise_clay_destroy(clay);
    }
}

TEST(a_rotation_turns_a_shape_about_its_centre) {
    glaise_clay *clay = make_clay(test_context, 0.5);
    glaise_shape cone = glaise_cone(VEC(0, 0, 0), VEC(20, 0, 0), 8, 2);
    cone.rotation = glaise_quat_from_axis_angle(VEC(0, 0, 1), PI / 2);
    add_shape(clay, cone);
    glaise_hit hit;
    REQUIRE(glaise_clay_pick(clay, VEC(50, 5, 0), VEC(-1, 0, 0), &hit));
    CHECK_NEAR(hit.point.x, 10 + 3.5, 0.01);
    glaise_clay_destroy(clay);
}

TEST(a_rounded_cone_keeps_its_sides) {
    glaise_clay *clay = make_clay(test_context, 0.25);
    add_shape(clay, rounded(glaise_cone(VEC(0, 0, 0), VEC(0, 20, 0), 15, 0), 2));
    glaise_hit hit;
    REQUIRE(glaise_clay_pick(clay, VEC(50, 8, 0), VEC(-1, 0, 0), &hit));
    CHECK_NEAR(hit.point.x, 9, 0.01);
    // The tip becomes a ball whose centre is 2 / sin(half angle) below it.
    REQUIRE(glaise_clay_pick(clay, VEC(0, 50, 0), VEC(0, -1, 0), &hit));
    CHECK_NEAR(hit.point.y, 20 - 2 / 0.6 + 2, 0.01);
    glaise_clay_destroy(clay);
}

// Where both distances are d, the quadratic smooth minimum is d - blend / 4.
TEST(a_blend_wider_than_the_band_follows_the_smooth_minimum) {
    const double blend = 14;
    for (int sign = -1; sign <= 1; sign += 2) {
        glaise_clay *clay = make_ball(30);
        glaise_shape other = glaise_sphere(VEC(30, 13, 7), 20);
        CHECK_OK((sign > 0 ? glaise_clay_add : glaise_clay_carve)(clay, &other, blend, NULL,
                                                                  &test_error));
        glaise_mesh *mesh = make_mesh(clay);
        REQUIRE(check_watertight(mesh).shells == 1);
        size_t in_fillet = 0;
        for (size_t v = 0; v < glaise_mesh_vertex_count(mesh); v++) {
            double a = sign * (glaise_vec3_norm(position_of(mesh, v)) - 30);
            double b = glaise_vec3_distance(position_of(mesh, v), other.center) - 20;
            double overlap = fmax(blend - fabs(a - b), 0);
            CHECK_NEAR(fmin(a, b) - overlap * overlap / (4 * blend), 0, 0.02);
            in_fillet += overlap > 1;
        }
        REQUIRE(in_fillet > 2000);
        glaise_mesh_destroy(mesh);
        glaise_clay_destroy(clay);
    }
}

TEST(memory_follows_the_area_wherever_the_clay_is) {
    double per_area[2];
    for (int i = 0; i < 2; i++) {
        double radius = i ? 120 : 40;
        glaise_clay *clay = make_clay(test_context, 1);
        add_shape(clay, glaise_sphere(VEC(-400000, 0, 0), radius));
        add_shape(clay, glaise_sphere(VEC(400000, 400000, -400000), radius));
        CHECK_NEAR(glaise_clay_volume(clay) / (8 * PI / 3 * pow(radius, 3)), 1, 2e-4);
        per_area[i] = (double)glaise_context_memory_used(test_context) / (radius * radius);
        glaise_clay_destroy(clay);
    }
    CHECK_NEAR(per_area[1] / per_area[0], 1, 0.1);
}

TEST(a_shape_past_the_memory_limit_is_refused_with_a_cell_that_fits) {
    glaise_context_def def = glaise_context_defaults();
    def.memory_limit = 4 << 20;
    glaise_context *context;
    CHECK_OK(glaise_context_create(&def, &context, &test_error));
    glaise_shape ball = glaise_sphere(VEC(0, 0, 0), 1000);
    glaise_clay *clay = make_clay(context, 0.01);
    CHECK_FAILS(glaise_clay_add(clay, &ball, 0, NULL, &test_error), GLAISE_ERROR_LIMIT,
                "use a cell of ");
    glaise_clay_destroy(clay);
    clay = make_clay(context, strtod(strstr(test_error.message, "use a cell of ") + 14, NULL));
    add_shape(clay, ball);
    REQUIRE(judge_clay(clay).shells == 1);
    glaise_clay_destroy(clay);
    glaise_context_destroy(context);
}

TEST(a_wrong_shape_is_refused_with_its_fault) {
    const struct {
        glaise_shape shape;
        const char *words;
    } cases[] = {
        {glaise_sphere(VEC(0, 0, 0), 0), "radius above 0"},
        {glaise_sphere(VEC(NAN, 0, 0), 1), "not finite"},
        {glaise_box(VEC(0, 0, 0), VEC(1, -1, 1)), "size above 0"},
        {glaise_cylinder(VEC(1, 1, 1), VEC(1, 1, 1), 1), "different ends"},
        {glaise_torus(VEC(0, 0, 0), 5, 0), "tube radius"},
    };
    glaise_clay *clay = make_clay(test_context, 1);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        CHECK_FAILS(glaise_clay_add(clay, &cases[i].shape, 0, NULL, &test_error),
                    GLAISE_ERROR_ARGUMENT, cases[i].words);
    }
    glaise_shape far = glaise_sphere(VEC(0, 6e5, 0), 5);
    CHECK_FAILS(glaise_clay_add(clay, &far, 0, NULL, &test_error), GLAISE_ERROR_LIMIT,
                "from the origin");
    CHECK_FAILS(glaise_clay_carve(clay, &far, -1, NULL, &test_error), GLAISE_ERROR_ARGUMENT,
                "blend");
    REQUIRE(glaise_clay_undo_steps(clay) == 0);
    glaise_clay_destroy(clay);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_has_its_volume_when_added_and_when_carved),
        cmocka_unit_test(a_rotation_turns_a_shape_about_its_centre),
        cmocka_unit_test(a_rounded_cone_keeps_its_sides),
        cmocka_unit_test(a_blend_wider_than_the_band_follows_the_smooth_minimum),
        cmocka_unit_test(memory_follows_the_area_wherever_the_clay_is),
        cmocka_unit_test(a_shape_past_the_memory_limit_is_refused_with_a_cell_that_fits),
        cmocka_unit_test(a_wrong_shape_is_refused_with_its_fault),
    };
    return RUN_TESTS(tests);
}
