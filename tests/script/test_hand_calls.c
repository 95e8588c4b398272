#include "scripts.h"

/// Starts a script with `clay`, a pinned ball of radius 15, and `poke`, rows that dent its top.
#define POKE                                                                                       \
    "local clay = glaise.clay{cell = 1}:add(glaise.sphere{radius = 15})"                           \
    ":pin{center = {0, -8, 0}, radius = 8}; local hash, mass = clay:hash(), clay:mass(); "         \
    "local poke = {{time = 0, at = 'index', position = {0, 35, 0}, pressures = {index = 0.6}}, "   \
    "{time = 0.4, position = {0, 10, 0}}, {time = 0.6}}; "

TEST(a_posed_hand_puts_the_named_part_at_its_position) {
    CHECK_OK(run_lua(NEAR
                     "local hand = glaise.hand{side = 'left', size = 150, at = 'index',\n"
                     "  position = {1, 2, 3}, rotate = {axis = {0, 1, 0}, degrees = 90}}\n"
                     "near(hand.fingertips.index.z, 3, 1e-9); near(hand.fingertips[2].x, 1, 1e-9)\n"
                     "near(hand.position.x, 130, 10); near(hand.rotate.degrees, 90, 1e-9)\n"
                     "assert(hand.side == 'left' and #hand.landmarks == 21)\n"
                     "assert(hand.landmarks[1].x == hand.position.x and not hand.touching)\n"
                     "local tips = glaise.hand{at = 'pinch', pressures = 1}.fingertips\n"
                     "near(tips.thumb.y + tips.index.y, 0, 1e-9)\n"
                     "assert(glaise.hand{pressures = {0, 0, 0.5, 0, 0}}.pressures.middle == 0.5)"));
}

TEST(rows_are_replayed_as_one_step_with_a_log) {
    CHECK_OK(run_lua(NEAR POKE
                     "local same, result = clay:replay(poke, {log = true, force = 'resultant'})\n"
                     "assert(same == clay and clay:mass() == mass and clay:hash() ~= hash)\n"
                     "assert(result.right.touching and not result.left and result.seconds == 0.6)\n"
                     "local log = result.log\n"
                     "assert(#log.time == 601 and #log.tz == 601 and log.time[101] == 0.1)\n"
                     "assert(log.fy[1] == 0 and log.fy[400] > 0 and log.touching[400] == 1)\n"
                     "near(log.index_y[1], 35, 0.1)\n"
                     "near(log.index_y[601], result.right.fingertips.index.y, 1e-6)\n"
                     "assert(clay:undo() and clay:hash() == hash)"));
}

TEST(live_hands_do_what_the_same_rows_do) {
    CHECK_OK(
        run_lua(NEAR POKE
                "local copy, result = clay:copy():replay(poke)\n"
                "do\n"
                "  local hands <close> = clay:hands()\n"
                "  hands:move{at = 'index', position = {0, 35, 0}, pressures = {index = 0.6},\n"
                "    seconds = 0}:move{position = {0, 10, 0}, seconds = 0.4}\n"
                "  hands:move{seconds = 0.2}\n"
                "  near(hands:state().fingertips.index.y, result.right.fingertips.index.y, 0.05)\n"
                "  assert(not hands:state('left').present and not clay:undo())\n"
                "end\n"
                "near(clay:distance{0, 15, 0}, copy:distance{0, 15, 0}, 0.05)\n"
                "assert(clay:hash() ~= hash and clay:undo() and clay:hash() == hash)"));
}

TEST(two_hands_move_together_and_each_move_places_its_pin) {
    CHECK_OK(
        run_lua(NEAR BALL
                "local hands = clay:hands{pin_radius = 3}\n"
                "hands:move{{position = {100, 99, 0}}, {side = 'left', position = {-100, 99, 0}}}\n"
                "hands:move{{position = {110, 99, 0}, seconds = 0.1},\n"
                "  {side = 'left', position = {-110, 99, 0}, seconds = 0.8}}\n"
                "hands:move{pin = true, seconds = 0.2}:move{pin = true, seconds = 0.2}:let_go()\n"
                "near(hands:state().position.x, 110, 0.1)\n"
                "near(hands:state('left').position.x, -110, 0.1)\n"
                "assert(hands:state('left').present)\n"
                "assert(#clay:pins() == 2 and clay:pins()[2].radius == 3)"));
}

TEST(a_snapshot_is_refused_during_a_stroke) {
    CHECK_OK(run_lua(BALL "local hands = clay:hands():move{at = 'index', position = {0, 35, 0},\n"
                          "  pressures = {index = 0.6}}:move{position = {0, 10, 0}}\n"
                          "local other = glaise.clay{cell = 2}\n"
                          "for _, call in ipairs{{clay.save, clay, 'a.stl'}, {clay.copy, clay},\n"
                          "    {clay.split, clay}, {other.join, other, clay}} do\n"
                          "  local done, why = pcall(table.unpack(call))\n"
                          "  assert(not done and tostring(why):find('let_go'), why)\n"
                          "end\n"
                          "hands:let_go()\n"
                          "clay:copy():save('a.stl')"));
}

// Gliding the joints' angles instead would sweep the thumb through what it is about to pinch.
TEST(one_long_move_takes_the_thumb_where_many_short_ones_do) {
    CHECK_OK(run_lua(NEAR "local clay = glaise.clay{cell = 2}\n"
                          "local _, result = clay:replay({{time = 0}, {time = 1, pressures = 1}},\n"
                          "  {log = true})\n"
                          "for ms = 100, 900, 100 do\n"
                          "  local tip = glaise.hand{pressures = ms / 1000}.fingertips.thumb\n"
                          "  near(result.log.thumb_y[ms + 1], tip.y, 0.3)\n"
                          "  near(result.log.thumb_z[ms + 1], tip.z, 0.3)\n"
                          "end"));
}

TEST(hands_are_returned_and_saved_beside_clay) {
    glaise_document *pieces;
    CHECK_OK(run_for_pieces(POKE "clay:save('a.glaise', {hands = {glaise.hand{side = 'left'}}})\n"
                                 "return clay:replay(poke, {size = 120})",
                            &pieces));
    REQUIRE(glaise_document_piece_count(pieces) == 1 && !glaise_document_hand(pieces, GLAISE_LEFT));
    REQUIRE(glaise_document_hand(pieces, GLAISE_RIGHT)->size == 120);
    glaise_document_destroy(pieces);
    CHECK_OK(glaise_document_load(test_context, "a.glaise", NULL, NULL, &pieces, &test_error));
    REQUIRE(glaise_document_hand(pieces, GLAISE_LEFT));
    glaise_document_destroy(pieces);
}

TEST(hands_that_are_dropped_keep_their_work) {
    glaise_document *pieces;
    CHECK_OK(run_for_pieces(POKE "poke[1].time, poke[2].time = nil, nil\n"
                                 "clay:hands():move(poke[1]):move(poke[2]); collectgarbage()\n"
                                 "assert(clay:hash() ~= hash); return clay",
                            &pieces));
    glaise_hit top;
    REQUIRE(glaise_clay_nearest(glaise_document_piece(pieces, 0), VEC(0, 15, 0), &top));
    REQUIRE(top.distance > 1);
    glaise_document_destroy(pieces);
    CHECK_LUA_FAILS(POKE "poke[1].time, poke[2].time = nil, nil\n"
                         "clay:hands():move(poke[1]):move(poke[2]); error('half way')",
                    "half way");
}

TEST(mistakes_name_the_field_and_the_remedy) {
    CHECK_LUA_FAILS("glaise.hand{presures = 1}", "did you mean \"pressures\"");
    CHECK_LUA_FAILS("glaise.hand{pressures = {indx = 1}}", "did you mean \"index\"");
    CHECK_LUA_FAILS("glaise.hand{size = 18}", "size must be from 40 to 400");
    CHECK_LUA_FAILS("return glaise.hand().fingertip", "did you mean \"fingertips\"");
    CHECK_LUA_FAILS(BALL "clay:hands():letgo()", "did you mean \"let_go\"");
    CHECK_LUA_FAILS(BALL "clay:hands().move{}", "write it with a colon");
    CHECK_LUA_FAILS(BALL "clay:hands():move{mode = 'cary'}", "did you mean \"carry\"");
    CHECK_LUA_FAILS(BALL "clay:hands():move{seconds = 1e9}", "3600 at most");
    CHECK_LUA_FAILS(BALL "clay:hands():move{{}, {}}", "moves the right hand again");
    CHECK_LUA_FAILS(BALL "clay:replay{{time = 1}, {time = 0}}", "take[2] is refused: the right");
    CHECK_LUA_FAILS(BALL "clay:replay{{time = 1, landmarks = {{0, 0, 0}}}}", "21 points, not 1");
    CHECK_LUA_FAILS(BALL "clay:replay{{time = 1, lost = true}}", "never shows a hand");
    CHECK_LUA_FAILS(BALL "clay:replay('none.csv')", "none.csv: cannot be read");
    CHECK_LUA_FAILS(BALL "clay:save('a.png', {hands = {clay}})", "hands[1] must be a hand");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_WORKSPACE(a_posed_hand_puts_the_named_part_at_its_position),
        IN_WORKSPACE(rows_are_replayed_as_one_step_with_a_log),
        IN_WORKSPACE(live_hands_do_what_the_same_rows_do),
        IN_WORKSPACE(two_hands_move_together_and_each_move_places_its_pin),
        IN_WORKSPACE(a_snapshot_is_refused_during_a_stroke),
        IN_WORKSPACE(one_long_move_takes_the_thumb_where_many_short_ones_do),
        IN_WORKSPACE(hands_are_returned_and_saved_beside_clay),
        IN_WORKSPACE(hands_that_are_dropped_keep_their_work),
        IN_WORKSPACE(mistakes_name_the_field_and_the_remedy),
    };
    return RUN_TESTS(tests);
}
