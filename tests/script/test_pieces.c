#include "scripts.h"

TEST(a_move_scales_and_turns_about_a_point_and_then_shifts) {
    CHECK_OK(run_lua(
        NEAR BALL
        "clay:move{about = {10, 0, 0}, scale = 1.5, offset = {0, 0, 5},\n"
        "  rotate = {axis = {0, 0, 1}, degrees = 90}}:mirror{normal = {0, 0, 1}, at = {0, 0, 1}}\n"
        "local low, high = clay:bounds()\n"
        "near(low.x, -2, 0.1); near(high.y, -3, 0.1); near(high.z, 9, 0.1)\n"
        "assert(clay:make_symmetric{normal = {0, -1, 0}}:parts() == 2)\n"
        "assert(clay:undo() and clay:parts() == 1)"));
}

TEST(cuts_and_splits_take_planes_and_lines) {
    CHECK_OK(run_lua(
        NEAR BALL
        "local whole = clay:volume()\n"
        "near(clay:copy():cut{normal = {1, 1, 0}, keep = 'back'}:volume(), whole / 2, 10)\n"
        "near(clay:copy(glaise.box{center = {10, 0, 0}, size = 20}):volume(), whole / 2, 10)\n"
        "clay:cut{path = {{2, -9, 0, 0.5}, {2, 9, 0, 1}}, sight = {0, 0, -1}, radius = 2}\n"
        "local parts = clay:split()\n"
        "assert(#parts == 2 and parts[1]:mass() + parts[2]:mass() == clay:mass())\n"
        "assert(clay:subtract(parts[1]):parts() == 1 and #glaise.clay():split() == 0)"));
}

TEST(mistakes_with_pieces_name_the_line_and_the_remedy) {
    CHECK_LUA_FAILS(BALL "clay:cut{}", "test.lua:1: clay:cut needs either a plane");
    CHECK_LUA_FAILS(BALL "clay:cut{path = {{0, 0, 0}, {1, 0, 0}}}", "\"sight\"");
    CHECK_LUA_FAILS(BALL "clay:cut{normal = {0, 1, 0}, keep = 'left'}", "front or back");
    CHECK_LUA_FAILS(BALL "clay:join(glaise.sphere{radius = 1})", "must be a clay");
    CHECK_LUA_FAILS(BALL "clay:move{ofset = {1, 0, 0}}", "did you mean \"offset\"");
    CHECK_LUA_FAILS(BALL "clay:hollow{drains = {{0, 0, 0}}}", "drain_radius");
}

TEST(a_document_loads_at_another_cell_resolution_or_size) {
    CHECK_OK(run_lua(
        NEAR BALL "clay:save('a.glaise')\n"
                  "local fine = glaise.load('a.glaise', {cell = 0.25})\n"
                  "assert(fine:cell() == 0.25 and not fine:undo()); near(fine:volume(), "
                  "clay:volume(), 1e-3)\n"
                  "near(glaise.load('a.glaise', {resolution = 40}):cell(), 0.4, 1e-3)\n"
                  "local big = glaise.load('a.glaise', {size = 80})\n"
                  "assert(big:mass() == clay:mass()); near(select(2, big:bounds()).x, 40, 1e-3)\n"
                  "big = glaise.load('a.glaise', {size = 32, cell = 1})\n"
                  "near(big:volume() / clay:volume(), 8, 0.01); assert(big:cell() == 1)"));
    CHECK_LUA_FAILS("glaise.load('a.glaise', {cell = 0.0001})", "a.glaise: at a cell of");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_WORKSPACE(a_move_scales_and_turns_about_a_point_and_then_shifts),
        IN_WORKSPACE(cuts_and_splits_take_planes_and_lines),
        IN_WORKSPACE(mistakes_with_pieces_name_the_line_and_the_remedy),
        IN_WORKSPACE(a_document_loads_at_another_cell_resolution_or_size),
    };
    return RUN_TESTS(tests);
}
