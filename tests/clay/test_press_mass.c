// Where the displaced clay goes, in awkward cases too.
#include "clay/clay.h"
#include "support/strokes.h"

#include <string.h>

static int64_t mass_within(const glaise_clay *clay, int_box cells) {
    int64_t mass = 0;
    int3 cell = cells.min;
    do {
        mass += cell_mass(grid_cell(&clay->now.grid, cell));
    } while (int_box_next(cells, &cell));
    return mass;
}

TEST(a_tool_that_starts_inside_loses_no_mass) {
    glaise_clay *clay = make_ball(40);
    int64_t mass = glaise_clay_mass(clay);
    PRESS(clay, 5, {1, 2, 3});
    REQUIRE(judge_clay(clay).shells == 2);
    glaise_hit hit;
    REQUIRE(glaise_clay_pick(clay, VEC(1, 2, 3), VEC(0, 1, 0), &hit));
    CHECK_NEAR(hit.distance, 5, 0.01);
    REQUIRE(glaise_clay_mass(clay) == mass &&
            mass_within(clay, (int_box){{-45, -45, -45}, {45, 45, 45}}) == mass);
    glaise_clay_destroy(clay);
}

TEST(a_tool_bigger_than_the_piece_squashes_it) {
    glaise_clay *clay = make_ball(12);
    int64_t mass = glaise_clay_mass(clay);
    PRESS(clay, 1000, {0, 1015, 0}, {0, 1000, 0});
    glaise_mesh *mesh = make_mesh(clay);
    glaise_bounds bounds = glaise_mesh_bounds(mesh);
    REQUIRE(check_watertight(mesh).shells == 1 && glaise_clay_mass(clay) == mass);
    REQUIRE(bounds.max.y < 0.2 && bounds.max.x > 14);
    glaise_mesh_destroy(mesh);
    PRESS(clay, 40, {0, 45, 0}, {0, -60, 0});
    REQUIRE(glaise_clay_mass(clay) == mass);
    glaise_clay_destroy(clay);
}

static void note_stop(void *user, const char *message) {
    *(bool *)user = strstr(message, "nowhere to go") != NULL;
}

TEST(a_tool_that_swallows_the_piece_stops_and_says_so) {
    glaise_clay *clay = make_ball(10);
    uint64_t hash = glaise_clay_hash(clay);
    glaise_shape tool = glaise_sphere(VEC(0, 0, 0), 30);
    glaise_stroke_def def = glaise_stroke_defaults();
    def.tools = &tool;
    def.tool_count = 1;
    bool warned = false;
    glaise_monitor monitor = {.warning = note_stop, .user = &warned};
    glaise_path path = {(const glaise_vec3[]){{0, 0, 0}, {5, 0, 0}}, 2, NULL};
    CHECK_OK(glaise_clay_stroke(clay, &def, &path, &monitor, &test_error));
    REQUIRE(warned && glaise_clay_hash(clay) == hash);
    glaise_clay_destroy(clay);
}

static glaise_clay *make_two_balls(void) {
    glaise_clay *clay = make_clay(test_context, 1);
    add_shape(clay, glaise_sphere(VEC(-20, 0, 0), 18));
    add_shape(clay, glaise_sphere(VEC(20, 0, 0), 18));
    return clay;
}

TEST(a_separate_piece_nearby_is_untouched) {
    glaise_clay *before = make_two_balls();
    glaise_clay *clay = make_two_balls();
    PRESS(clay, 6, {-9, 26, 0}, {-12, 16, 0});
    REQUIRE(glaise_clay_hash(clay) != glaise_clay_hash(before));
    int_box cells = {{0, -22, -22}, {42, 22, 22}};
    int3 cell = cells.min;
    do {
        int32_t old = grid_cell(&before->now.grid, cell);
        REQUIRE(old > CELL_UNIT || grid_cell(&clay->now.grid, cell) == old);
    } while (int_box_next(cells, &cell));
    glaise_clay_destroy(before);
    glaise_clay_destroy(clay);
}

TEST(one_tool_on_two_pieces_keeps_the_mass_of_each) {
    glaise_clay *clay = make_two_balls();
    int_box right = {{0, -25, -25}, {45, 25, 25}};
    int64_t mass = glaise_clay_mass(clay);
    int64_t right_mass = mass_within(clay, right);
    glaise_shape rod = glaise_capsule(VEC(-25, -1, 0), VEC(25, 1, 0), 4);
    press_with(clay, rod, (const glaise_vec3[]){{0, 25, 0}, {0, 19, 0}}, 2);
    glaise_hit hit;
    REQUIRE(glaise_clay_pick(clay, VEC(20, 40, 0), VEC(0, -1, 0), &hit) && hit.point.y < 16);
    REQUIRE(glaise_clay_mass(clay) == mass && mass_within(clay, right) == right_mass);
    glaise_clay_destroy(clay);
}

TEST(each_tools_clay_lands_around_that_tool) {
    glaise_clay *clay = make_ball(30);
    int_box top = {{-35, 0, -35}, {35, 40, 35}};
    int64_t top_mass = mass_within(clay, top);
    glaise_shape tools[] = {glaise_sphere(VEC(0, 0, 0), 6), glaise_sphere(VEC(0, 0, 0), 4)};
    glaise_path paths[] = {{(const glaise_vec3[]){{0, 38, 0}, {0, 30, 0}}, 2, NULL},
                           {(const glaise_vec3[]){{0, -36, 0}, {0, -33, 0}, {1, -33, 0}}, 3, NULL}};
    press_together(clay, tools, paths, 2);
    glaise_hit hit;
    REQUIRE(glaise_clay_pick(clay, VEC(0, 0, 0), VEC(0, -1, 0), &hit));
    CHECK_NEAR(hit.distance, 29, 0.02);
    REQUIRE(mass_within(clay, top) == top_mass);
    glaise_clay_destroy(clay);
}

static glaise_shape random_tool(uint64_t *seed) {
    double radius = exp(random_between(seed, -1, 2.5));
    glaise_vec3 half = glaise_vec3_scale(random_direction(seed), radius);
    glaise_shape tools[] = {glaise_sphere(half, radius),
                            glaise_capsule(glaise_vec3_scale(half, -1), half, radius),
                            glaise_ellipsoid(half, VEC(radius, radius / 3, 1.5 * radius))};
    glaise_shape tool = tools[random_bits(seed) % 3];
    tool.rotation = random_rotation(seed);
    return tool;
}

static uint64_t maul(glaise_context *context) {
    glaise_clay *clay = make_clay(context, 1);
    add_shape(clay, glaise_torus(VEC(0, 0, 0), 10, 6));
    int64_t mass = glaise_clay_mass(clay);
    uint64_t seed = 4;
    for (size_t i = 0; i < 8; i++) {
        glaise_shape tools[3];
        glaise_vec3 points[3][2];
        glaise_path paths[3];
        for (size_t t = 0; t < 3; t++) {
            tools[t] = random_tool(&seed);
            points[t][0] = glaise_vec3_scale(random_direction(&seed), 14);
            points[t][1] =
                glaise_vec3_add(points[t][0], glaise_vec3_scale(random_direction(&seed), 5));
            paths[t] = (glaise_path){points[t], 2, NULL};
        }
        press_together(clay, tools, paths, 1 + i % 3);
        REQUIRE(glaise_clay_mass(clay) == mass);
    }
    CHECK_NEAR(judge_clay(clay).volume / glaise_clay_volume(clay), 1, 0.01);
    uint64_t hash = glaise_clay_hash(clay);
    glaise_clay_destroy(clay);
    return hash;
}

TEST(random_tools_keep_the_mass_and_give_the_same_bytes_on_every_path) {
    glaise_context *single = make_context(1, false);
    glaise_context *plain = make_context(3, true);
    REQUIRE(maul(single) == maul(plain));
    glaise_context_destroy(single);
    glaise_context_destroy(plain);
}

TEST(a_wrong_stroke_is_refused) {
    glaise_clay *clay = make_ball(5);
    glaise_shape tool = glaise_box(VEC(0, 0, 0), VEC(1, 1, 1));
    glaise_stroke_def def = glaise_stroke_defaults();
    glaise_path path = {(const glaise_vec3[]){{0, 5, 0}, {0, NAN, 0}}, 2, NULL};
    CHECK_FAILS(glaise_clay_stroke(clay, &def, &path, NULL, &test_error), GLAISE_ERROR_ARGUMENT,
                "one tool");
    def.tools = &tool;
    def.tool_count = 1;
    CHECK_FAILS(glaise_clay_stroke(clay, &def, &path, NULL, &test_error), GLAISE_ERROR_ARGUMENT,
                "a sphere");
    tool = glaise_sphere(VEC(0, 0, 0), 2);
    CHECK_FAILS(glaise_clay_stroke(clay, &def, &path, NULL, &test_error), GLAISE_ERROR_ARGUMENT,
                "point 2");
    path.points = (const glaise_vec3[]){{0, 5, 0}, {0, 1e9, 0}};
    CHECK_FAILS(glaise_clay_stroke(clay, &def, &path, NULL, &test_error), GLAISE_ERROR_LIMIT,
                "from the origin");
    REQUIRE(glaise_clay_undo_steps(clay) == 1);
    glaise_clay_destroy(clay);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tool_that_starts_inside_loses_no_mass),
        cmocka_unit_test(a_tool_bigger_than_the_piece_squashes_it),
        cmocka_unit_test(a_tool_that_swallows_the_piece_stops_and_says_so),
        cmocka_unit_test(a_separate_piece_nearby_is_untouched),
        cmocka_unit_test(one_tool_on_two_pieces_keeps_the_mass_of_each),
        cmocka_unit_test(each_tools_clay_lands_around_that_tool),
        cmocka_unit_test(random_tools_keep_the_mass_and_give_the_same_bytes_on_every_path),
        cmocka_unit_test(a_wrong_stroke_is_refused),
    };
    return RUN_TESTS(tests);
}
