#include "support/brushes.h"

static const double TOP = SLAB_TOP;

static void set_symmetry(glaise_clay *clay, const char *mirrors, int radial, glaise_vec3 center) {
    glaise_symmetry symmetry = glaise_symmetry_defaults();
    for (; *mirrors; mirrors++) {
        symmetry.mirror[*mirrors - 'x'] = true;
    }
    symmetry.radial = radial;
    symmetry.center = center;
    CHECK_OK(glaise_clay_set_symmetry(clay, &symmetry, &test_error));
}

static glaise_vec3 flip_x(glaise_vec3 p) {
    return VEC(4 - p.x, p.y, p.z);
}

static glaise_vec3 flip_y(glaise_vec3 p) {
    return VEC(p.x, -2 - p.y, p.z);
}

static glaise_vec3 flip_z(glaise_vec3 p) {
    return VEC(p.x, p.y, 6 - p.z);
}

static glaise_vec3 fifth_turn(glaise_vec3 p) {
    return glaise_quat_rotate(glaise_quat_from_axis_angle(VEC(0, 1, 0), 2 * GLAISE_PI / 5), p);
}

TEST(a_line_drawn_out_from_the_mirror_has_no_gap_there) {
    glaise_clay *clay = make_slab(20);
    set_symmetry(clay, "x", 1, VEC(0, 0, 0));
    BRUSH(clay, make_brush(GLAISE_BRUSH_CREASE, 8), {0, TOP, 0}, {35, TOP, 0});
    double depth = height_at(clay, 20, 0);
    CHECK_BELOW(depth, -1);
    CHECK_NEAR(height_at(clay, 0, 0), depth, -0.2 * depth);
    glaise_clay_destroy(clay);
}

TEST(a_mirror_reflects_every_brush_and_its_tool) {
    glaise_vec3 (*const flips[])(glaise_vec3) = {flip_x, flip_y, flip_z};
    const char *const names[] = {"x", "y", "z"};
    uint64_t seed = 3;
    for (glaise_brush kind = GLAISE_BRUSH_PRESS; kind <= GLAISE_BRUSH_STAMP; kind++) {
        glaise_clay *clay = make_clay(test_context, 1);
        add_shape(clay, glaise_box(VEC(2, -1, 3), VEC(36.6, 36.6, 36.6)));
        glaise_clay *before = copy_of(clay);
        set_symmetry(clay, names[kind % 3], 1, VEC(2, -1, 3));
        test_brush brush = make_brush(kind, 7);
        brush.tool = kind % 2 ? glaise_capsule(VEC(0, 0, 0), VEC(6, 2, 1), 5)
                              : glaise_ellipsoid(VEC(0, 0, 0), VEC(9, 4, 6));
        brush.tool.rotation = random_rotation(&seed);
        brush.def.snap = true;
        BRUSH(clay, brush, {14, 18, 16}, {21, 12, 14});
        CHECK_BELOW(0.3, farthest_from(clay, NULL, before));
        CHECK_BELOW(farthest_from(clay, flips[kind % 3], clay), 0.05);
        glaise_clay_destroy(before);
        glaise_clay_destroy(clay);
    }
}

TEST(tools_that_meet_on_the_mirror_do_the_work_of_one) {
    const glaise_brush kinds[] = {GLAISE_BRUSH_PRESS, GLAISE_BRUSH_BUILD, GLAISE_BRUSH_CARVE,
                                  GLAISE_BRUSH_CREASE, GLAISE_BRUSH_INFLATE};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        glaise_clay *plain = make_slab(12);
        glaise_clay *mirrored = copy_of(plain);
        set_symmetry(mirrored, "z", 1, VEC(0, 0, 0));
        test_brush brush = make_brush(kinds[i], 8);
        brush.def.snap = true;
        BRUSH(plain, brush, {-15, TOP, 0}, {15, TOP, 0});
        BRUSH(mirrored, brush, {-15, TOP, 0}, {15, TOP, 0});
        CHECK_BELOW(farthest_from(plain, NULL, mirrored), 0.05);
        glaise_clay_destroy(plain);
        glaise_clay_destroy(mirrored);
    }
}

TEST(a_groove_keeps_its_depth_where_it_crosses_the_mirror) {
    glaise_clay *clay = make_slab(12);
    set_symmetry(clay, "z", 1, VEC(0, 0, 0));
    test_brush carve = make_brush(GLAISE_BRUSH_CARVE, 8);
    carve.def.strength = 0.25;
    BRUSH(clay, carve, {-45, TOP, -12}, {45, TOP, 12});
    double alone = height_at(clay, 33, 33 * 12 / 45.0);
    for (int x = -30; x <= 30; x += 3) {
        CHECK_NEAR(height_at(clay, x, x * 12 / 45.0) / alone, 1, 0.2);
    }
    glaise_clay_destroy(clay);
}

TEST(radial_symmetry_repeats_strokes_and_shapes_as_one_undo_step) {
    glaise_clay *clay = make_ball(20);
    set_symmetry(clay, "", 5, VEC(0, 0, 0));
    uint64_t hash = glaise_clay_hash(clay);
    add_shape(clay, glaise_capsule(VEC(30, 0, 0), VEC(34, 6, 5), 4));
    REQUIRE(judge_clay(clay).shells == 6);
    BRUSH(clay, make_brush(GLAISE_BRUSH_BUILD, 6), {0, 20, 0}, {12, 16, 0});
    CHECK_BELOW(farthest_from(clay, fifth_turn, clay), 0.15);
    REQUIRE(glaise_clay_undo(clay) && glaise_clay_undo(clay) && glaise_clay_hash(clay) == hash);
    glaise_clay_destroy(clay);
}

TEST(every_shape_is_reflected_and_one_on_the_mirror_is_blended_once) {
    glaise_clay *clay = make_clay(test_context, 1);
    set_symmetry(clay, "xyz", 1, VEC(2, -1, 3));
    glaise_shape cone = glaise_cone(VEC(10, 10, 12), VEC(18, 14, 20), 4, 2);
    cone.rotation = glaise_quat_from_axis_angle(VEC(1, 2, 3), 0.4);
    add_shape(clay, cone);
    carve_shape(clay, glaise_box(VEC(10, 10, 12), VEC(3, 5, 4)));
    REQUIRE(judge_clay(clay).shells == 8);
    CHECK_BELOW(farthest_from(clay, flip_x, clay) + farthest_from(clay, flip_y, clay) +
                    farthest_from(clay, flip_z, clay),
                0.02);
    glaise_clay_destroy(clay);

    uint64_t hashes[2];
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        clay = make_ball(10);
        set_symmetry(clay, mirrored ? "xz" : "", 1 + 5 * mirrored, VEC(0, 0, 0));
        glaise_shape nose = glaise_capsule(VEC(0, 8, 0), VEC(0, 16, 0), 3);
        CHECK_OK(glaise_clay_add(clay, &nose, 3, NULL, &test_error));
        hashes[mirrored] = glaise_clay_hash(clay);
        glaise_clay_destroy(clay);
    }
    REQUIRE(hashes[0] == hashes[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_drawn_out_from_the_mirror_has_no_gap_there),
        cmocka_unit_test(a_mirror_reflects_every_brush_and_its_tool),
        cmocka_unit_test(tools_that_meet_on_the_mirror_do_the_work_of_one),
        cmocka_unit_test(a_groove_keeps_its_depth_where_it_crosses_the_mirror),
        cmocka_unit_test(radial_symmetry_repeats_strokes_and_shapes_as_one_undo_step),
        cmocka_unit_test(every_shape_is_reflected_and_one_on_the_mirror_is_blended_once),
    };
    return RUN_TESTS(tests);
}
