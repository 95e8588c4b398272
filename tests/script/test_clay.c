#include "scripts.h"

static glaise_clay *empty_clay(double cell) {
    glaise_clay_def def = glaise_clay_defaults();
    def.cell = cell;
    glaise_clay *clay;
    CHECK_OK(glaise_clay_create(test_context, &def, &clay, &test_error));
    return clay;
}

static glaise_clay *ball(void) {
    glaise_clay *clay = empty_clay(1);
    glaise_shape shape = glaise_sphere(VEC(0, 0, 0), 8);
    CHECK_OK(glaise_clay_add(clay, &shape, 0, NULL, &test_error));
    return clay;
}

static void check_script_gives(const char *source, const glaise_clay *expected) {
    glaise_document *pieces;
    CHECK_OK(run_for_pieces(source, &pieces));
    assert_int_equal(glaise_clay_hash(glaise_document_piece(pieces, 0)),
                     glaise_clay_hash(expected));
    glaise_document_destroy(pieces);
}

TEST(each_shape_has_the_volume_and_place_of_its_fields) {
    CHECK_OK(run_lua(
        NEAR "local pi = math.pi\n"
             "local function check(shape, volume, low, high)\n"
             "  local clay = glaise.clay{cell = 0.5}:add(shape)\n"
             "  near(clay:volume(), volume, volume * 0.02)\n"
             "  local min, max = clay:bounds()\n"
             "  for i = 1, 3 do near(min[i], low[i], 0.4); near(max[i], high[i], 0.4) end\n"
             "end\n"
             "check(glaise.sphere{center = {1, 2, 3}, radius = 5}, 4/3 * pi * 125,\n"
             "      {-4, -3, -2}, {6, 7, 8})\n"
             "check(glaise.ellipsoid{radii = {4, 5, 6}}, 4/3 * pi * 120, {-4, -5, -6}, {4, 5, 6})\n"
             "check(glaise.box{size = {x = 6, y = 8, z = 10}}, 480, {-3, -4, -5}, {3, 4, 5})\n"
             "check(glaise.box{size = 10, rounding = 2}, 216 + 432 + 72 * pi + 32/3 * pi,\n"
             "      {-5, -5, -5}, {5, 5, 5})\n"
             "check(glaise.torus{radius = 7, tube_radius = 3}, 2 * pi^2 * 63,\n"
             "      {-10, -3, -10}, {10, 3, 10})\n"
             "check(glaise.capsule{from = {0, 0, 0}, to = {9, 0, 0}, radius = 4},\n"
             "      pi * 144 + 4/3 * pi * 64, {-4, -4, -4}, {13, 4, 4})\n"
             "check(glaise.cylinder{from = {0, 0, 0}, to = {0, 0, 9}, radius = 4}, pi * 144,\n"
             "      {-4, -4, 0}, {4, 4, 9})\n"
             "check(glaise.cone{from = {0, 0, 0}, to = {0, 20, 0}, radius = 6, to_radius = 4},\n"
             "      pi * 20 / 3 * 76, {-6, 0, -6}, {6, 20, 6})\n"));
}

TEST(rotate_turns_anticlockwise_in_degrees) {
    CHECK_OK(run_lua("local clay = glaise.clay{cell = 1}:add(glaise.box{size = {30, 4, 4},\n"
                     "  rotate = {axis = {0, 0, 1e300}, degrees = 45}})\n"
                     "assert(clay:distance{8, 8, 0} < 0 and clay:distance{8, -8, 0} > 0)"));
}

TEST(blend_is_given_beside_the_shape_or_within_it) {
    glaise_clay *clay = ball();
    glaise_shape bump = glaise_sphere(VEC(9, 0, 0), 4);
    CHECK_OK(glaise_clay_add(clay, &bump, 3, NULL, &test_error));
    check_script_gives(
        BALL "return clay:add(glaise.sphere{center = {9,0,0}, radius = 4}, {blend = 3})", clay);
    check_script_gives(
        BALL "return clay:add(glaise.sphere{center = {9,0,0}, radius = 4, blend = 3})", clay);
    glaise_clay_undo(clay);
    CHECK_OK(glaise_clay_carve(clay, &bump, 2, NULL, &test_error));
    check_script_gives(BALL "return clay:carve(glaise.sphere{center = {9,0,0}, radius = 4,"
                            "blend = 5}, {blend = 2})",
                       clay);
    glaise_clay_destroy(clay);
}

TEST(a_stroke_gives_each_tool_its_own_path) {
    const glaise_shape tools[] = {glaise_sphere(VEC(0, 0, 0), 3),
                                  glaise_ellipsoid(VEC(0, 0, 0), VEC(2, 3, 4))};
    const glaise_vec3 points[] = {{0, 12, 0}, {0, 8, 0}, {3, 8, 0}, {-12, 0, 0}, {-8, 0, 0}};
    const glaise_path paths[] = {{points, 3, NULL}, {points + 3, 2, NULL}};
    glaise_stroke_def def = glaise_stroke_defaults();
    def.tools = tools;
    def.tool_count = 1;
    glaise_clay *clay = ball();
    CHECK_OK(glaise_clay_stroke(clay, &def, paths, NULL, &test_error));
    check_script_gives(BALL "return clay:stroke{brush = 'press', radius = 3,"
                            "path = {{0,12,0}, {x = 0, y = 8, z = 0}, {3,8,0}}}",
                       clay);
    check_script_gives(BALL "return clay:stroke{tool = glaise.sphere{center = {5,5,5}, radius = 3},"
                            "path = {{0,12,0}, {0,8,0}, {3,8,0}}}",
                       clay);
    glaise_clay_undo(clay);
    def.tool_count = 2;
    CHECK_OK(glaise_clay_stroke(clay, &def, paths, NULL, &test_error));
    check_script_gives(BALL "return clay:stroke{tools = {"
                            "{radius = 3, path = {{0,12,0}, {0,8,0}, {3,8,0}}},"
                            "{tool = glaise.ellipsoid{radii = {2,3,4}},"
                            " path = {{-12,0,0}, {-8,0,0}}}}}",
                       clay);
    glaise_clay_destroy(clay);
}

TEST(one_call_is_one_undo_step_and_a_copy_stays_apart) {
    CHECK_OK(run_lua(BALL "local before, mass, twin = clay:hash(), clay:mass(), clay:copy()\n"
                          "assert(math.type(mass) == 'integer' and mass == clay:volume() * 4096)\n"
                          "clay:stroke{radius = 3, path = {{0,12,0}, {0,7,0}, {3,7,0}}}\n"
                          "local after = clay:hash()\n"
                          "assert(after ~= before and clay:mass() == mass)\n"
                          "assert(twin:hash() == before and twin:cell() == 1 and not twin:undo())\n"
                          "assert(clay:undo() and clay:hash() == before)\n"
                          "assert(clay:redo() and clay:hash() == after and not clay:redo())\n"
                          "assert(not glaise.clay{history = 0}:add(glaise.box{size = 2}):undo())\n"
                          "assert(glaise.clay{history = '1M'}:add(glaise.box{size = 2}):undo())"));
}

TEST(queries_find_the_surface_of_a_ball) {
    CHECK_OK(run_lua(BALL NEAR
                     "local hit = clay:pick{from = {0, 50, 0}, direction = {0, -3, 0}}\n"
                     "near(hit.point.y, 8, 0.1); near(hit.normal[2], 1, 0.01)\n"
                     "near(hit.distance, 42, 0.1)\n"
                     "assert(clay:pick{from = {0, 50, 0}, direction = {1, 0, 0}} == nil)\n"
                     "near(clay:nearest{30, 0, 0}.point.x, 8, 0.1)\n"
                     "near(clay:distance{0, 0, 5}, -3, 0.1)\n"
                     "hit.point.y = 20; assert(hit.point[2] == 20 and #hit.point == 3)\n"
                     "near(clay:distance(hit.point), 12, 0.1)\n"
                     "clay:carve(glaise.sphere{radius = 4})\n"
                     "clay:add(glaise.box{center = {20, 0, 0}, size = 4})\n"
                     "local parts, cavities = clay:parts(); assert(parts == 2 and cavities == 1)"));
}

TEST(empty_clay_has_no_surface) {
    CHECK_OK(run_lua("local clay = glaise.clay()\n"
                     "assert(clay:cell() == 0.5 and clay:mass() == 0 and clay:parts() == 0)\n"
                     "assert(clay:bounds() == nil and clay:nearest{0, 0, 0} == nil)\n"
                     "assert(clay:distance{0, 0, 0} == math.huge)"));
}

TEST(returned_pieces_come_in_a_fixed_order) {
    glaise_document *pieces;
    CHECK_OK(run_for_pieces("local function c(cell) return glaise.clay{cell = cell} end\n"
                            "return c(1), {c(2), c(3), head = c(6), arm = c(4), arms = c(5)}",
                            &pieces));
    const char *names[] = {"", "", "", "arm", "arms", "head"};
    assert_int_equal(glaise_document_piece_count(pieces), 6);
    for (size_t i = 0; i < 6; i++) {
        assert_string_equal(glaise_document_piece_name(pieces, i), names[i]);
        CHECK_NEAR(glaise_clay_cell(glaise_document_piece(pieces, i)), (double)i + 1, 0);
    }
    glaise_document_destroy(pieces);
}

TEST(a_result_that_is_not_clay_is_refused) {
    glaise_document *pieces;
    CHECK_FAILS(run_for_pieces(BALL, &pieces), GLAISE_ERROR_DATA,
                "test.lua: the script returned no");
    CHECK_FAILS(run_for_pieces("return {}", &pieces), GLAISE_ERROR_DATA, "\"return clay\"");
    CHECK_FAILS(run_for_pieces("return 3", &pieces), GLAISE_ERROR_DATA, "returned a number");
    CHECK_FAILS(run_for_pieces(BALL "return {a = clay, b = 'x'}", &pieces), GLAISE_ERROR_DATA,
                "entry \"b\" is a string");
    assert_null(pieces);
    assert_int_equal(glaise_context_memory_used(test_context), 0);
}

TEST(saved_clay_loads_again) {
    CHECK_OK(run_lua(
        BALL NEAR "clay:save('a.glaise'); assert(glaise.load('a.glaise'):hash() == clay:hash())\n"
                  "glaise.clay{cell = 1}:add(glaise.box{size = {6, 20, 10}}):save('b.STL')\n"
                  "local function height(options)\n"
                  "  local loaded = glaise.load('b.STL', options)\n"
                  "  local low, high = loaded:bounds(); return high.y - low.y, loaded:cell()\n"
                  "end\n"
                  "near(height{cell = 1}, 20, 0.2); near(height{cell = 1, size = 30}, 30, 0.2)\n"
                  "near(height{cell = 1, up = 'y'}, 10, 0.2)\n"
                  "near(select(2, height{resolution = 10}), 2, 0.01)"));
    CHECK_LUA_FAILS("glaise.load('a.glaise', {up = 'z'})", "test.lua:1: a.glaise: a document is");
    CHECK_LUA_FAILS("glaise.load('b.STL', {cell = 1, resolution = 9})", "give only one");
    CHECK_LUA_FAILS("\nglaise.load('none.obj')", "test.lua:2: none.obj");
}

TEST(piece_picks_from_a_document_of_several) {
    glaise_document *pieces;
    CHECK_OK(run_for_pieces("return {body = glaise.clay{cell = 1}, head = glaise.clay{cell = 2}}",
                            &pieces));
    CHECK_OK(glaise_document_save(pieces, "two.glaise", NULL, NULL, &test_error));
    glaise_document_destroy(pieces);
    CHECK_OK(run_lua("assert(glaise.load('two.glaise', {piece = 'head'}):cell() == 2)\n"
                     "assert(glaise.load('two.glaise', {piece = 1}):cell() == 1)"));
    CHECK_LUA_FAILS("glaise.load('two.glaise')", "two.glaise: it holds 2 pieces");
    CHECK_LUA_FAILS("glaise.load('two.glaise', {piece = 3})", "from 1 to 2");
    CHECK_LUA_FAILS("glaise.load('two.glaise', {piece = 'haed'})", "did you mean \"head\"?");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_WORKSPACE(each_shape_has_the_volume_and_place_of_its_fields),
        IN_WORKSPACE(rotate_turns_anticlockwise_in_degrees),
        IN_WORKSPACE(blend_is_given_beside_the_shape_or_within_it),
        IN_WORKSPACE(a_stroke_gives_each_tool_its_own_path),
        IN_WORKSPACE(one_call_is_one_undo_step_and_a_copy_stays_apart),
        IN_WORKSPACE(queries_find_the_surface_of_a_ball),
        IN_WORKSPACE(empty_clay_has_no_surface),
        IN_WORKSPACE(returned_pieces_come_in_a_fixed_order),
        IN_WORKSPACE(a_result_that_is_not_clay_is_refused),
        IN_WORKSPACE(saved_clay_loads_again),
        IN_WORKSPACE(piece_picks_from_a_document_of_several),
    };
    return RUN_TESTS(tests);
}
