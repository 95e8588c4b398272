#include "scripts.h"

#define CORNER "local corner = {{0, 0, 0}, {6, 0, 0}, {0, 6, 0}, {0, 0, 6}}; "

TEST(volumes_are_tables_that_other_calls_take) {
    CHECK_OK(run_lua(
        NEAR CORNER
        "local hull = glaise.convex_hull(corner)\n"
        "assert(#hull.vertices == 4 and #hull.triangles == 4)\n"
        "near(glaise.collider(hull):distance{1, 2, 1.5}, -1.5 / math.sqrt(3), 1e-9)\n"
        "local ball, obb = glaise.bounding_ball(corner), glaise.bounding_obb(corner)\n"
        "near(glaise.collider(glaise.sphere(ball)):distance(ball.center), -ball.radius, 1e-9)\n"
        "assert(glaise.collider(glaise.box(obb)):distance{0, 0, 6} < 1e-9)\n"
        "local far = {{3, 3, 3}}\n"
        "assert(glaise.overlap(glaise.bounding_box(corner), glaise.bounding_box(far)))\n"
        "assert(not glaise.overlap(glaise.bounding_dop(corner, 14), glaise.bounding_dop(far, "
        "26)))\n"
        "assert(glaise.overlap(obb, obb) and not glaise.overlap(ball, {center = {30, 0, 0}, radius "
        "= 1}))\n"
        "local function box(x) return {min = {x, 0, 0}, max = {x + 1, 1, 1}} end\n"
        "local found = glaise.broad_phase():pairs{box(0), box(5), box(0.5)}\n"
        "assert(#found == 1 and found[1][1] == 1 and found[1][2] == 3)"));
}

TEST(colliders_meet_at_their_poses) {
    CHECK_OK(run_lua(
        NEAR BALL CORNER
        "local lump, cube = glaise.collider(clay), glaise.collider(glaise.box{size = 2})\n"
        "assert(lump:contains{0, 7, 0} and not lump:contains{0, 9, 0})\n"
        "near(lump:nearest(cube, {other_pose = {position = {0, 12, 0}}}).distance, 3, 0.05)\n"
        "local found = cube:contacts({normal = {0, 1, 0}}, {pose = {position = {0, 1.5, 0}}, "
        "margin = 1})\n"
        "assert(#found == 4 and found[1].normal.y == -1 and found[1].other_point.y == 0)\n"
        "near(cube:sweep(lump, {pose = {position = {0, 19, 0}}, to = {position = {0, -81, 0}}}), "
        "0.1, 1e-3)\n"
        "assert(not cube:sweep(lump, {pose = {position = {0, 19, 0}}}))\n"
        "local _, high = cube:bounds{rotate = {axis = {0, 0, 1}, degrees = 45}}\n"
        "near(high.x, math.sqrt(2), 1e-12)\n"
        "assert(not lump:crosses{hull = corner})\n"
        "local cuts = lump:crossings({hull = corner}, {other_pose = {position = {4, 0, 0}}})\n"
        "near(lump:distance(cuts[1].from), 0, 0.1); assert(cuts[1].other_triangle <= 4)\n"
        "clay:save('ball.stl'); near(glaise.collider{file = 'ball.stl'}:distance{0, 0, 0}, -8, "
        "0.1)"));
}

TEST(mistakes_name_the_cause) {
    CHECK_LUA_FAILS("glaise.collider{hul = {}}", "hull");
    CHECK_LUA_FAILS("glaise.collider{}", "just one of");
    CHECK_LUA_FAILS("glaise.collider(3)", "a shape, a clay");
    CHECK_LUA_FAILS("glaise.convex_hull{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}", "one plane");
    CHECK_LUA_FAILS(CORNER "glaise.collider{vertices = corner, triangles = {{1, 2, 5}}}",
                    "triangles[1][3]");
    CHECK_LUA_FAILS("local c = glaise.collider(glaise.sphere{radius = 1}); c:crosses(c)",
                    "use contacts");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_WORKSPACE(volumes_are_tables_that_other_calls_take),
        IN_WORKSPACE(colliders_meet_at_their_poses),
        IN_WORKSPACE(mistakes_name_the_cause),
    };
    return RUN_TESTS(tests);
}
