#include "scripts.h"

TEST(scripts_emit_particles_onto_obstacles) {
    CHECK_OK(run_lua(
        NEAR BALL
        "local p = glaise.particles{bounce = 0, radius = 1, capacity = 9}\n"
        "p:obstacles{clay, {collider = glaise.box{size = 10}, position = {50, 0, 0}}}\n"
        "p:emit{position = {0, 20, 0}, burst = 1, life = 5}\n"
        "p:emit{emitter = 2, position = {50, 20, 0}, burst = 1}:step(0.01, 10)\n"
        "collectgarbage()\n"
        "near(p:step(0.01):get(1).position.y, 9, 0.05); near(p:get(2).position.y, 6, 1e-6)\n"
        "near(p:get(1).age, 0.11, 1e-9); assert(p:get(1).life == 5 and p:get(2).id == 2)\n"
        "near(p:obstacles{}:step(0.1):get(2).position.y, 6 - 49.05, 1e-6)\n"
        "assert(p:step(5):count() == 1)\n"
        "p = glaise.particles{}:emit{velocity = {10, 0, 0}, spread = 60, burst = 200}:step(0)\n"
        "local least = 10\n"
        "for i = 1, 200 do least = math.min(least, p:get(i).velocity.x) end\n"
        "near(least, 5.1, 0.1)"));
}

TEST(scripts_give_actors_roles) {
    CHECK_OK(run_lua(
        NEAR "local a = glaise.actors{capacity = 3}:add{}:add{role = 2}:add{role = 3}\n"
             "a:role{target = {0, 50, 0}}:role{role = 2, threat = {1, 0, 0}, max_speed = 10}\n"
             "a:role{role = 3, path = glaise.curve{points = {{0, 0, 0}, {0, 0, 80}}}}\n"
             "collectgarbage(); a:step(0.02, 250)\n"
             "near(a:get(1).position.y, 50, 0.01); near(a:get(2).velocity.x, -10, 0.01)\n"
             "near(a:get(3).position.z, 80, 0.01); assert(a:get(3).role == 3 and a:count() == 3)"));
}

TEST(scripts_set_lattices_and_name_bones) {
    CHECK_OK(run_lua(
        NEAR BALL
        "local l = glaise.lattice{min = {0, 0, 0}, max = {2, 2, 2}, points = {2, 2, 2}}\n"
        "near(l:set(2, 1, 2, l:get(2, 1, 2) + {8, 0, 0}):apply{1, 1, 1}.x, 2, 1e-12)\n"
        "l:place(function(p, i, j) return j == 2 and {p.x, 4, p.z} or nil end)\n"
        "assert(l:get(1, 2, 1).y == 4 and l:get(2, 1, 2).x == 10)\n"
        "local joints = glaise.joints{{name = 'pivot', offset = {20, 0, 0}, axis = {0, 0, 1}}}\n"
        "local rig = clay:rig(joints, {angles = {pivot = 10},\n"
        "  bones = {{joint = 'pivot', from = {0, 0, 0}, to = {1, 0, 0}}}})\n"
        "joints = nil; collectgarbage()\n"
        "near(rig:pose({pivot = 100}, {position = {0, 0, 5}}):distance{20, -20, 13}, 0, 0.05)"));
}

TEST(mistakes_are_named) {
    CHECK_LUA_FAILS("glaise.particles{gravty = {0, 0, 0}}", "did you mean \"gravity\"?");
    CHECK_LUA_FAILS("glaise.particles{}:emit{spread = 200}", "0 to 180 degrees");
    CHECK_LUA_FAILS("glaise.particles{}:get(1)", "none yet");
    CHECK_LUA_FAILS("glaise.particles{}:obstacles{5}", "obstacles[1]");
    CHECK_LUA_FAILS("glaise.actors{}:role{follow = 1}", "needs a path");
    CHECK_LUA_FAILS("glaise.actors{capacity = 2}:add{count = 3}", "raise the capacity");
    CHECK_LUA_FAILS(BALL "clay:deformed(clay)", "glaise.lattice");
    CHECK_LUA_FAILS(BALL "clay:rig()", "first argument");
    CHECK_LUA_FAILS("glaise.lattice{min = {0, 0, 0}, max = {1, 1, 1}}:get(1, 5, 1)", "1 to 4");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_WORKSPACE(scripts_emit_particles_onto_obstacles),
        IN_WORKSPACE(scripts_give_actors_roles),
        IN_WORKSPACE(scripts_set_lattices_and_name_bones),
        IN_WORKSPACE(mistakes_are_named),
    };
    return RUN_TESTS(tests);
}
