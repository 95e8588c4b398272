// Flawed meshes, against the same mesh without the flaw or a closed form.
#include "clay/clay.h"
#include "support/clay.h"
#include "support/soup.h"

static double stored_distance(const void *shape, glaise_vec3 point) {
    const glaise_clay *clay = shape;
    return (double)grid_cell(&clay->now.grid, int3_floor(point)) / CELL_UNIT;
}

// Both soups are emptied.
static double worst_difference(soup *flawed, soup *clean) {
    glaise_clay *repaired = soup_to_clay(flawed, 1);
    glaise_clay *expected = soup_to_clay(clean, 1);
    double difference = worst_cell_error(repaired, 17, stored_distance, expected);
    glaise_clay_destroy(repaired);
    glaise_clay_destroy(expected);
    return difference;
}

static soup ball(void) {
    soup s = {0};
    soup_ball(&s, 12, 180, 16);
    return s;
}

static soup box(void) {
    soup s = {0};
    soup_box(&s, VEC(-7.5, -9, -11.2), VEC(7, 9, 11));
    return s;
}

static void copy_triangle(soup *s, size_t index, bool flipped) {
    const glaise_vec3 *c = s->items + 3 * index;
    soup_triangle(s, c[flipped], c[!flipped], c[2]);
}

// A distance changes by at most a cell from one cell to the next. Streaks and terraces do not.
static double steepest_step(const glaise_clay *clay, int32_t reach) {
    int_box cells = {{-reach, -reach, -reach}, {reach, reach, reach}};
    int3 at = cells.min;
    int32_t steepest = 0;
    do {
        int32_t value = grid_cell(&clay->now.grid, at);
        for (int axis = 0; axis < 3; axis++) {
            int3 next = int3_add(at, (int3){axis == 0, axis == 1, axis == 2});
            steepest = int_max(steepest, abs(grid_cell(&clay->now.grid, next) - value));
        }
    } while (int_box_next(cells, &at));
    return (double)steepest / CELL_UNIT;
}

TEST(flipped_triangles_are_turned_back) {
    soup flawed = {0};
    soup clean = ball();
    uint64_t seed = 1;
    for (size_t i = 0; i < clean.count; i += 3) {
        soup_triangle(&flawed, clean.items[i], clean.items[i + 1], clean.items[i + 2]);
        if (random_bits(&seed) % 3 == 0) {
            soup_flip(&flawed, i / 3);
        }
    }
    CHECK_BELOW(worst_difference(&flawed, &clean), 0.0005);
}

TEST(repeated_and_degenerate_triangles_change_nothing) {
    soup flawed = ball();
    soup clean = ball();
    for (size_t i = 0; i < soup_count(&clean); i += 3) {
        copy_triangle(&flawed, i, i % 2);
    }
    soup_triangle(&flawed, VEC(1, 2, 3), VEC(1, 2, 3), VEC(1, 2, 3));
    soup_triangle(&flawed, VEC(-15, 0, 0), VEC(3, 0, 0), VEC(15, 0, 0));
    CHECK_BELOW(worst_difference(&flawed, &clean), 0.0005);
}

TEST(a_model_saved_with_its_back_faces_is_solid) {
    soup flawed = ball();
    soup clean = ball();
    for (size_t i = 0; i < soup_count(&clean); i++) {
        copy_triangle(&flawed, i, true);
    }
    CHECK_BELOW(worst_difference(&flawed, &clean), 0.0005);
}

TEST(a_loose_sheet_through_a_solid_leaves_no_trace) {
    soup flawed = box();
    soup clean = box();
    soup_quad(&flawed, VEC(-15, 0, -15), VEC(15, 0, -15), VEC(15, 0, 15), VEC(-15, 0, 15));
    CHECK_BELOW(worst_difference(&flawed, &clean), 0.0005);
}

TEST(a_box_without_any_one_side_comes_back_whole) {
    for (size_t side = 0; side < 6; side++) {
        soup flawed = box();
        soup clean = box();
        soup_remove(&flawed, 2 * side + 1);
        soup_remove(&flawed, 2 * side);
        CHECK_BELOW(worst_difference(&flawed, &clean), 0.0005);
    }
}

TEST(a_cut_pipe_is_capped_with_rings) {
    const double profile[][2] = {{12, -9}, {12, 9}, {6, 9}, {6, -9}, {12, -9}};
    soup clean = {0};
    soup_lathe(&clean, profile, 5, 24);
    soup walls = {0};
    soup_lathe(&walls, profile, 2, 24);
    soup_lathe(&walls, profile + 2, 2, 24);
    CHECK_BELOW(worst_difference(&walls, &clean), 0.02);
}

TEST(triangles_that_miss_each_other_by_rounding_are_joined) {
    soup flawed = ball();
    soup clean = ball();
    uint64_t seed = 2;
    for (size_t i = 0; i < flawed.count; i++) {
        glaise_vec3 slip = glaise_vec3_scale(random_direction(&seed), 0.003);
        flawed.items[i] = glaise_vec3_add(flawed.items[i], slip);
    }
    CHECK_BELOW(worst_difference(&flawed, &clean), 0.01);
}

TEST(sides_cut_into_different_numbers_of_strips_enclose_the_box) {
    soup clean = box();
    soup flawed = {0};
    for (size_t side = 0; side < 6; side++) {
        const glaise_vec3 *c = clean.items + 6 * side;
        double strips = (double)side + 2;
        for (size_t i = 0; i < side + 2; i++) {
            double from = (double)i / strips;
            double to = (double)(i + 1) / strips;
            soup_quad(&flawed, glaise_vec3_lerp(c[0], c[1], from), glaise_vec3_lerp(c[0], c[1], to),
                      glaise_vec3_lerp(c[5], c[2], to), glaise_vec3_lerp(c[5], c[2], from));
        }
    }
    CHECK_BELOW(worst_difference(&flawed, &clean), 0.02);
}

TEST(an_open_dome_gets_a_flat_base) {
    soup s = {0};
    soup_ball(&s, 16, 90, 96);
    uint64_t seed = 3;
    soup_move(&s, 0, random_rotation(&seed), VEC(0, 0, 0));
    glaise_clay *clay = soup_to_clay(&s, 1);
    double volume = 2 * GLAISE_PI / 3 * 16 * 16 * 16;
    CHECK_NEAR(glaise_clay_volume(clay), volume, 0.005 * volume);
    CHECK_BELOW(steepest_step(clay, 21), 1.001);
    glaise_clay_destroy(clay);
}

static double saddle_height(double x, double z) {
    return (x * x - z * z) / 100;
}

// A shallow saddle is nearly a soap film, so it is what its own rim should give.
TEST(a_wavy_rim_gets_a_smooth_cap) {
    const double profile[][2] = {{0, -12}, {20, -12}, {20, 0}};
    soup s = {0};
    soup_lathe(&s, profile, 3, 128);
    for (glaise_vec3 *p = s.items; p < s.items + s.count; p++) {
        p->y = p->y == 0 ? saddle_height(p->x, p->z) : p->y;
    }
    glaise_clay *clay = soup_to_clay(&s, 0.5);
    uint64_t seed = 4;
    for (int i = 0; i < 200; i++) {
        glaise_vec3 above = VEC(random_between(&seed, -13, 13), 10, random_between(&seed, -13, 13));
        glaise_hit hit;
        REQUIRE(glaise_clay_pick(clay, above, VEC(0, -1, 0), &hit));
        CHECK_NEAR(hit.point.y, saddle_height(above.x, above.z), 0.06);
        CHECK_BELOW(degrees_between(hit.normal, VEC(-above.x / 50, 1, above.z / 50)), 2);
    }
    glaise_clay_destroy(clay);
}

TEST(a_ball_full_of_holes_is_one_solid) {
    for (uint64_t trial = 0; trial < 4; trial++) {
        uint64_t seed = trial;
        soup s = {0};
        soup_ball(&s, 14, 180, 32);
        for (int i = 0; i < 200; i++) {
            soup_remove(&s, random_bits(&seed) % soup_count(&s));
        }
        glaise_clay *clay = soup_to_clay(&s, 1);
        mesh_facts facts = judge_clay(clay);
        assert_int_equal(facts.shells, 1);
        assert_int_equal(facts.genus, 0);
        double volume = 4 * GLAISE_PI / 3 * 14 * 14 * 14;
        CHECK_NEAR(facts.volume, volume, 0.03 * volume); // the facets alone lose 1.6%
        CHECK_BELOW(steepest_step(clay, 18), 1.03);
        glaise_clay_destroy(clay);
    }
}

TEST(a_shell_that_crosses_itself_is_solid_where_it_overlaps) {
    // The profile loops over itself, so that the shell winds twice around a ring.
    const double crossing[][2] = {{0, -10}, {12, -10}, {12, 4}, {4, 4},
                                  {4, -4},  {8, -4},   {8, 10}, {0, 10}};
    const double outline[][2] = {{0, -10}, {12, -10}, {12, 4}, {8, 4}, {8, 10}, {0, 10}};
    soup flawed = {0};
    soup clean = {0};
    soup_lathe(&flawed, crossing, 8, 20);
    soup_lathe(&clean, outline, 6, 20);
    CHECK_BELOW(worst_difference(&flawed, &clean), 0.02);
}

TEST(sharp_tips_leave_no_crumbs) {
    const double spike[][2] = {{0, -12}, {7, -12}, {0, 20}};
    for (uint64_t trial = 0; trial < 30; trial++) {
        uint64_t seed = trial;
        soup s = {0};
        soup_lathe(&s, spike, 3, 3 + (int)(trial % 3));
        soup_move(&s, 0, random_rotation(&seed), VEC(0, 0, 0));
        glaise_clay *clay = soup_to_clay(&s, 1);
        assert_int_equal(judge_clay(clay).shells, 1);
        glaise_clay_destroy(clay);
    }
}

TEST(any_tangle_of_triangles_gives_sound_clay_or_a_clear_error) {
    int solids = 0;
    for (uint64_t trial = 0; trial < 30; trial++) {
        uint64_t seed = trial;
        glaise_vec3 points[8];
        for (int i = 0; i < 8; i++) {
            points[i] = glaise_vec3_scale(random_direction(&seed), 8);
            points[i] = trial % 2 ? points[i] : int3_to_vec3(int3_floor(points[i]));
        }
        soup s = {0};
        for (uint64_t i = 0; i <= trial; i++) {
            uint64_t bits = random_bits(&seed);
            soup_triangle(&s, points[bits & 7], points[bits >> 8 & 7], points[bits >> 16 & 7]);
        }
        glaise_mesh *mesh = soup_to_mesh(&s);
        glaise_voxelise_def def = glaise_voxelise_defaults();
        def.cell = 1;
        glaise_clay *clay;
        if (glaise_clay_from_mesh(test_context, mesh, &def, NULL, &clay, &test_error) ==
            GLAISE_OK) {
            CHECK_BELOW(judge_clay(clay).volume, 4 * GLAISE_PI / 3 * 9 * 9 * 9);
            CHECK_BELOW(steepest_step(clay, 13), 2); // removing a speck can leave a small step
            solids++;
        } else {
            assert_int_equal(test_error.status, GLAISE_ERROR_DATA);
        }
        glaise_clay_destroy(clay);
        glaise_mesh_destroy(mesh);
    }
    assert_true(solids > 15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flipped_triangles_are_turned_back),
        cmocka_unit_test(repeated_and_degenerate_triangles_change_nothing),
        cmocka_unit_test(a_model_saved_with_its_back_faces_is_solid),
        cmocka_unit_test(a_loose_sheet_through_a_solid_leaves_no_trace),
        cmocka_unit_test(a_box_without_any_one_side_comes_back_whole),
        cmocka_unit_test(a_cut_pipe_is_capped_with_rings),
        cmocka_unit_test(triangles_that_miss_each_other_by_rounding_are_joined),
        cmocka_unit_test(sides_cut_into_different_numbers_of_strips_enclose_the_box),
        cmocka_unit_test(an_open_dome_gets_a_flat_base),
        cmocka_unit_test(a_wavy_rim_gets_a_smooth_cap),
        cmocka_unit_test(a_ball_full_of_holes_is_one_solid),
        cmocka_unit_test(a_shell_that_crosses_itself_is_solid_where_it_overlaps),
        cmocka_unit_test(sharp_tips_leave_no_crumbs),
        cmocka_unit_test(any_tangle_of_triangles_gives_sound_clay_or_a_clear_error),
    };
    return RUN_TESTS(tests);
}
