#include "scripts.h"

/// Starts a script with `clay`: a stiff bar of radius 6, from the origin to x = 40.
#define BAR                                                                                        \
    "local clay = glaise.clay{cell = 1}:add(glaise.capsule{from = {0, 0, 0}, to = {40, 0, 0}, "    \
    "radius = 6}); clay.fluidity = 0; local mass = clay:mass(); "

/// Gives a script whole(clay), which fails unless it is one part with no bubbles.
#define WHOLE                                                                                      \
    "local function whole(c) local parts, bubbles = c:parts(); "                                   \
    "if parts ~= 1 or bubbles ~= 0 then error(parts .. ' parts, ' .. bubbles .. ' bubbles', 2) "   \
    "end end; "

TEST(a_grab_turns_about_the_grabbed_point_in_degrees) {
    CHECK_OK(run_lua(NEAR BAR
                     "local hash = clay:hash()\n"
                     "assert(clay:grab{at = {40, 0, 0}, radius = 9, move = {0, 0, 5},\n"
                     "  rotate = {axis = {0, 0, 2}, degrees = 90}} == clay)\n"
                     "near(clay:distance{40, -40, 5}, -6, 0.3)\n"
                     "near(clay:distance{40, 10, 5}, 4, 0.1)\n"
                     "assert(clay:mass() == mass and clay:undo() and clay:hash() == hash)"));
}

TEST(pins_are_listed_removed_and_undone_and_fluidity_is_not_undone) {
    CHECK_OK(run_lua(BALL
                     "assert(clay.fluidity == 0.8 and #clay:pins() == 0)\n"
                     "clay:pin{radius = 1}:pin{center = {1, 2, 3}, radius = 2}:pin{radius = 3}\n"
                     "clay.fluidity = 0.25\n"
                     "local pins = clay:unpin(1):pins()\n"
                     "assert(#pins == 2 and pins[1].center.z == 3 and pins[2].radius == 3)\n"
                     "assert(#clay:unpin():pins() == 0)\n"
                     "assert(clay:undo() and clay:undo() and clay:undo() and #clay:pins() == 2)\n"
                     "assert(clay.fluidity == 0.25)\n"
                     "local loaded = glaise.load(clay:save('a.glaise') and 'a.glaise')\n"
                     "assert(loaded.fluidity == 0.25 and loaded:pins()[2].radius == 2)"));
}

TEST(a_push_carries_stiff_clay_and_only_dents_fluid_clay) {
    CHECK_OK(run_lua(NEAR BALL
                     "for _, fluidity in ipairs{0, 1} do\n"
                     "  local c = clay:copy(); c.fluidity = fluidity\n"
                     "  c:stroke{brush = 'push', radius = 3, path = {{-13, 0, 0}, {-8, 0, 0}}}\n"
                     "  near(c:distance{20, 0, 0}, 12 - 3 * (1 - fluidity), 0.15)\n"
                     "  assert(c:mass() == clay:mass())\n"
                     "end"));
}

TEST(three_hands_and_two_pins_work_at_once_and_colour_goes_along) {
    CHECK_OK(
        run_lua(NEAR WHOLE
                "local clay = glaise.clay{cell = 1}\n"
                "clay:add(glaise.capsule{from = {-50, 0, 0}, to = {50, 0, 0}, radius = 5})\n"
                "clay:add(glaise.sphere{center = {50, 0, 0}, radius = 6}, {colour = '#0000ff'})\n"
                "clay.fluidity = 0.1\n"
                "clay:pin{center = {-25, 0, 0}, radius = 7}:pin{center = {25, 0, 0}, radius = 7}\n"
                "clay:grab{{at = {-50, 0, 0}, radius = 7, move = {2, -7, 0}},\n"
                "  {at = {0, 0, 0}, radius = 7, move = {0, 0, 4}},\n"
                "  {at = {50, 0, 0}, radius = 7, move = {-3, 9, 2}}}\n"
                "near(clay:distance{-48, -7, 0}, -5, 0.4); near(clay:distance{0, 0, 11}, 2, 0.3)\n"
                "near(clay:distance{47, 9, 10}, 2, 0.2); near(clay:distance{25, 6, 0}, 1, 0.01)\n"
                "near(clay:material{47, 15, 2}.colour[3], 1, 0.02); whole(clay)"));
}

TEST(clay_folded_into_a_pin_stays_in_the_hand) {
    CHECK_OK(run_lua(NEAR WHOLE
                     "local clay = glaise.clay{cell = 1}\n"
                     "clay:add(glaise.box{center = {35, 0, 0}, size = {80, 8, 24}, rounding = 2,\n"
                     "  rotate = {axis = {1, 0, 0}, degrees = 15}})\n"
                     "clay.fluidity = 0\n"
                     "clay:pin{radius = 18}:grab{at = {70, 0, 0}, radius = 14,\n"
                     "  move = {-62, 11, 0}, rotate = {axis = {0, 0, 1}, degrees = 180}}\n"
                     "near(clay:distance{0, 11, 0}, 3, 0.3); whole(clay)"));
}

TEST(crushing_and_pulling_several_ways_leave_no_bubbles) {
    CHECK_OK(run_lua(
        WHOLE
        "local clay = glaise.clay{cell = 1}:add(glaise.sphere{radius = 32})\n"
        "local star = clay:copy()\n"
        "clay.fluidity = 1\n"
        "whole(clay:grab{at = {0, 0, 32}, radius = 12, move = {0, 0, -16}})\n"
        "local grabs = {}\n"
        "for i = 1, 5 do\n"
        "  local x, y, far = math.cos(i * 1.2566 + 0.2), math.sin(i * 1.2566 + 0.2), 16 + 4 * i\n"
        "  grabs[i] = {at = {30 * x, 30 * y, 0}, radius = 10, move = {far * x, far * y, 2 * i}}\n"
        "end\n"
        "star.fluidity = 9 / 11\n"
        "whole(star:grab(grabs))"));
}

TEST(a_hollow_survives_a_grab) {
    CHECK_OK(run_lua(BAR
                     "clay:carve(glaise.sphere{center = {20, 0, 0}, radius = 3})\n"
                     "clay:pin{radius = 8}:grab{at = {40, 0, 0}, radius = 8, move = {0, 8, 0}}\n"
                     "assert(select(2, clay:parts()) == 1 and clay:distance{20, 4, 0} > 2)"));
}

TEST(mistakes_name_the_line_and_the_remedy) {
    CHECK_LUA_FAILS(BALL "clay:grab{at = {8, 0, 0}, radius = 3, mvoe = {1, 0, 0}}",
                    "test.lua:1: clay:grab has no field \"mvoe\": did you mean \"move\"");
    CHECK_LUA_FAILS(BALL "clay:grab{at = {8, 0, 0}, raduis = 3}", "did you mean \"radius\"");
    CHECK_LUA_FAILS(BALL "clay:grab{{at = {8, 0, 0}, radius = 3}, {at = {0, 8, 0}, radius = 3,"
                         "rotat = {}}}",
                    "did you mean \"rotate\"");
    CHECK_LUA_FAILS(BALL "clay:grab{{at = {8, 0, 0}, radius = 3}, move = {1, 0, 0}}",
                    "a list of grabs");
    CHECK_LUA_FAILS(BALL "clay:grab{at = {8, 0, 0}, radius = 3,"
                         "rotate = {axis = {0, 1, 0}, degres = 5}}",
                    "did you mean \"degrees\"");
    CHECK_LUA_FAILS(BALL "clay:grab{radius = 3}", "\"at\"");
    CHECK_LUA_FAILS(BALL "clay:stroke{brush = 'psuh', radius = 3, path = {{0, 0, 0}}}",
                    "did you mean \"push\"");
    CHECK_LUA_FAILS(BALL "clay:pin{centre = {0, 0, 0}, radius = 3}", "did you mean \"center\"");
    CHECK_LUA_FAILS(BALL "clay:pin{radius = 3}:unpin(2)", "the pin's number");
    CHECK_LUA_FAILS(BALL "clay:unpin(1)", "the clay has none");
    CHECK_LUA_FAILS(BALL "clay.fluidty = 0", "did you mean \"fluidity\"");
    CHECK_LUA_FAILS(BALL "clay.fluidity = 2", "from 0 to 1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_WORKSPACE(a_grab_turns_about_the_grabbed_point_in_degrees),
        IN_WORKSPACE(pins_are_listed_removed_and_undone_and_fluidity_is_not_undone),
        IN_WORKSPACE(a_push_carries_stiff_clay_and_only_dents_fluid_clay),
        IN_WORKSPACE(three_hands_and_two_pins_work_at_once_and_colour_goes_along),
        IN_WORKSPACE(clay_folded_into_a_pin_stays_in_the_hand),
        IN_WORKSPACE(crushing_and_pulling_several_ways_leave_no_bubbles),
        IN_WORKSPACE(a_hollow_survives_a_grab),
        IN_WORKSPACE(mistakes_name_the_line_and_the_remedy),
    };
    return RUN_TESTS(tests);
}
