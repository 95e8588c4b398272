#include "scripts.h"

TEST(a_colour_may_be_spelt_and_written_in_any_usual_way) {
    CHECK_OK(run_lua(
        NEAR BALL
        "local orange = clay:copy():fill{colour = '#ff6600'}:hash()\n"
        "for _, c in ipairs{'#FF6600', 'ff6600', '#f60', {1, 0.4, 0}, {r = 1, g = 0.4, b = 0}} do\n"
        "  assert(clay:copy():fill{color = c}:hash() == orange)\n"
        "end\n"
        "clay:add(glaise.sphere{center = {20, 0, 0}, radius = 4, color = '#00f'})\n"
        "clay:add(glaise.sphere{center = {-20, 0, 0}, radius = 4, color = '#00f'}, {colour = "
        "'#0f0'})\n"
        "near(clay:material{20, 0, 0}.color[3], 1, 1e-4)\n"
        "near(clay:material{-30, 0, 0}.colour[2], 1, 1e-4)\n"
        "clay:fill{colour = clay:material{20, 0, 0}.colour}\n"
        "near(clay:material{0, 0, 0}.colour[3], 1, 1e-4)\n"
        "assert(glaise.clay():material{0, 0, 0} == nil)"));
}

TEST(scripts_paint_freeze_and_clear) {
    CHECK_OK(run_lua(
        NEAR BALL
        "local plain, top = clay:hash(), {0, 8, 0}\n"
        "clay:stroke{colour = '#000', radius = 5, strength = 0.5, path = {top}}\n"
        "near(clay:material(top).colour[1], 94 / 255, 1e-4)\n"
        "clay:stroke{brush = 'freeze', radius = 6, softness = 0, path = {top}}:fill{wetness = -1}\n"
        "assert(clay:material(top).frozen == 1 and clay:material(top).wetness == 0)\n"
        "assert(clay:material{0, -8, 0}.wetness == -1)\n"
        "assert(clay:clear('frozen'):clear('wetness'):clear('color'):hash() == plain)"));
}

TEST(a_wrong_colour_says_what_would_do) {
    CHECK_LUA_FAILS(BALL "clay:fill{colour = 'red'}",
                    "colour must be a colour, such as \"#ff8000\"");
    CHECK_LUA_FAILS(BALL "clay:fill{color = 0xff0000}", "color must be a colour");
    CHECK_LUA_FAILS(BALL "clay:fill{colour = {255, 0, 0}}", "divide it by 255");
    CHECK_LUA_FAILS(BALL "clay:fill{colour = '#fff', color = '#000'}", "not both");
    CHECK_LUA_FAILS(BALL "clay:fill{}", "needs the field \"colour\", \"wetness\" or \"frozen\"");
    CHECK_LUA_FAILS(BALL "clay:fill{wetness = 2}", "from -1 to 1");
    CHECK_LUA_FAILS(BALL "clay:clear('frozn')", "did you mean \"frozen\"?");
    CHECK_LUA_FAILS(BALL "clay:stroke{brush = 'paint', radius = 1, path = {{0, 0, 0}}}",
                    "needs the field \"colour\"");
    CHECK_LUA_FAILS(BALL "clay:stroke{brush = 'press', colour = '#fff'}",
                    "only with the brush \"paint\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_WORKSPACE(a_colour_may_be_spelt_and_written_in_any_usual_way),
        IN_WORKSPACE(scripts_paint_freeze_and_clear),
        IN_WORKSPACE(a_wrong_colour_says_what_would_do),
    };
    return RUN_TESTS(tests);
}
