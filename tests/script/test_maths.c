// Points, rotations, matrices, transforms and geometry in scripts.
#include "scripts.h"

#include <stdio.h>

#define START                                                                                      \
    NEAR "local P, R, T, M = glaise.point, glaise.rotation, glaise.transform, glaise.matrix; "     \
         "local function at(a, b) if P(a):distance(b) > 1e-9 then error(tostring(P(a)), 2) end "   \
         "end; "                                                                                   \
         "local q = R{axis = {0, 0, 1}, degrees = 90}\n"

TEST(points_do_arithmetic) {
    CHECK_OK(run_lua(
        START
        "local p = P(1, 2, 2)\n"
        "assert(p + {1, 1, 1} == P{2, 3, 3} and {1, 1, 1} - p == P{x = 0, y = -1, z = -1})\n"
        "assert(2 * p == p * 2 and p * p == P(1, 4, 4) and -p / 2 == P(-0.5, -1, -1) and p ~= {})\n"
        "assert(p:norm() == 3 and p:norm_squared() == 9 and p:dot{1, 1, 1} == 5 and P() == P(0, 0, "
        "0))\n"
        "at(P(1, 0, 0):cross{0, 1, 0}, {0, 0, 1}); at(p:normalize() * 3, p); at(P():normalize(), "
        "P())\n"
        "at(p:project{0, 3, 0}, {0, 2, 0}); at(p:reject{0, 3, 0}, {1, 0, 2})\n"
        "at(p:reflect{0, 1, 0}, {1, -2, 2}); at(p:lerp({3, 2, 0}, 0.5), {2, 2, 1})\n"
        "near(p:angle(p:perpendicular()), 90, 1e-12)\n"
        "p.x = 5; assert(p[1] == 5 and p.w == nil and tostring(-P(1, 0, 0)) == '{-1, 0, 0}')"));
}

TEST(rotations_change_form_in_degrees) {
    CHECK_OK(run_lua(
        START
        "for _, form in ipairs{ {euler = {90, 0, 0}, order = 'zxz'}, {vector = {0, 0, 90}}, q,\n"
        "  {quaternion = {0, 0, 2, 2}}, {matrix = { {0, -1, 0}, {1, 0, 0}, {0, 0, 1} }},\n"
        "  {from = {1, 0, 0}, to = {0, 2, 0}}, {look = {0, 0, -1}, up = {-1, 0, 0}} } do\n"
        "  at(R(form) * {1, 2, 3}, {-2, 1, 3}) end\n"
        "at(q.axis, {0, 0, 1}); near(q.degrees, 90, 1e-12); at(q:vector(), {0, 0, 90})\n"
        "near(q:quaternion()[3], 0.5 ^ 0.5, 1e-15); near(q:matrix():rows()[2][1], 1, 1e-15)\n"
        "at(R{euler = {10, 20, 30}}:euler{order = 'zyx', extrinsic = true}, {30, 20, 10})\n"
        "at(q * R{vector = {90, 0, 0}} * {0, 1, 0}, {0, 0, 1}); at(q:inverse():vector(), {0, 0, "
        "-90})\n"
        "near(R():slerp(q, 0.25):angle(q), 67.5, 1e-12); near(R():squad(R(), q, q, 0.5).degrees, "
        "45, 1e-12)\n"
        "at(R():angular_velocity(q, 2), {0, 0, 45}); near(q:spin({0, 0, 10}, 3).degrees, 120, "
        "1e-12)\n"
        "near(q:limit({0, 0, 0}, {0, 0, 20}).degrees, 20, 1e-12)\n"
        "near(glaise.rotation_path{ {rotate = R()}, {time = 3, rotate = q} }(1).degrees, 30, "
        "1e-12)\n"
        "at(glaise.billboard{eye = {5, 5, 0}, upright = true} * {0, 0, 1}, {1, 0, 0})\n"
        "assert(tostring(q) == '{axis = {0, 0, 1}, degrees = 90}')\n"
        "local bar = glaise.clay{cell = 1}:add(glaise.box{size = {20, 4, 4}, rotate = q})\n"
        "assert(bar:nearest{0, 30, 0}.point.y > 9)"));
}

TEST(frames_and_matrices_agree) {
    CHECK_OK(run_lua(
        START
        "local f = T{position = {10, 0, 0}, rotate = q, scale = {2, 1, 1}}\n"
        "at(f * {1, 0, 0}, {10, 2, 0}); at(f:to_local{10, 2, 0}, {1, 0, 0})\n"
        "at(f:to_world({1, 0, 0}, 'direction'), {0, 2, 0}); at(f:matrix():direction{1, 0, 0}, {0, "
        "2, 0})\n"
        "at(f:to_world({2, 1, 0}, 'normal'), P(-1, 1, 0):normalize())\n"
        "at(f:matrix():normal{2, 1, 0}, P(-1, 1, 0):normalize())\n"
        "at(f:to_frame({position = {0, 2, 0}}, {1, 0, 0}), {10, 0, 0})\n"
        "at((f * T{position = {1, 0, 0}}).position, {10, 2, 0}); at(f:inverse() * {10, 2, 0}, {1, "
        "0, 0})\n"
        "at(f:matrix():inverse() * q:matrix() * {2, -10, 0}, {1, 0, 0})\n"
        "at(f:matrix():transform().scale, {2, 1, 1}); near(f:matrix():determinant(), 2, 1e-12)\n"
        "assert(not f:matrix():is_rotation() and f:matrix():orthonormalize():is_rotation())\n"
        "local m = M{ {1, 2, 3}, {4, 5, 6}, {7, 8, 9} }\n"
        "assert(not m:inverse() and not m:transform() and M(4):determinant() == 1)\n"
        "assert(tostring(m:transpose()) == '{{1, 4, 7}, {2, 5, 8}, {3, 6, 9}}')\n"
        "at(T(load('return ' .. tostring(f))()) * {1, 0, 0}, {10, 2, 0})"));
}

TEST(planes_lines_and_segments_meet) {
    CHECK_OK(run_lua(
        START "local face = { {0, 0, 5}, {4, 0, 5}, {0, 4, 5} }\n"
              "local plane, ray = glaise.plane{points = face}, glaise.line{origin = {1, 1, 0}, "
              "direction = {0, 0, 2}}\n"
              "assert(select(2, plane:equation()) == -5 and plane:height{0, 0, 7} == 2)\n"
              "at(plane:project{1, 2, 3}, {1, 2, 5}); at(plane:meet(ray), {1, 1, 5}); "
              "at(ray:at(1), {1, 1, 2})\n"
              "at(glaise.plane{vectors = { {0, 1, 0}, {0, 0, 1} }}.normal, {1, 0, 0})\n"
              "assert(select(2, ray:hit(face)) == 2.5); at(ray:nearest{0, 0, -4}, {1, 1, -4})\n"
              "local s = glaise.segment{from = {0, 0, 0}, to = {0, 0, 4}}\n"
              "assert(not plane:meet(s)); at(s:nearest{1, 1, 9}, s:at(1))\n"
              "assert(s:distance{from = {3, -1, 1}, to = {3, 1, 1}} == 3)\n"
              "assert(glaise.meet_2d({0, 0}, {4, 0}, {1, -1}, {1, 1}) == 0.25)\n"
              "assert(glaise.to_basis_2d({7, 3}, {2, 0}, {1, 1}) == 2)\n"
              "assert(glaise.from_basis_2d({2, 3}, {2, 0}, {1, 1}) == 7)\n"
              "local ball = glaise.clay{cell = 1}:add(glaise.sphere{radius = 3}):mirror(plane)\n"
              "assert(ball:nearest{0, 0, 30}.point.z > 12)"));
}

TEST(mistakes_are_named) {
    static const char *const cases[][2] = {
        {"P() + 1", "the second point must be 3 numbers in braces, not 1"},
        {"P() / 0", "divided by 0"},
        {"P(1, 2)", "z is missing"},
        {"P(1e200, 0, 0) * 1e200", "too large"},
        {"P().norm()", "with a colon"},
        {"R{eular = {1, 2, 3}}", "did you mean \"euler\""},
        {"R{degrees = 3}", "needs the field \"axis\""},
        {"R{euler = {1, 2, 3}, order = 'xxy'}", "cannot be \"xxy\""},
        {"R{euler = {1, 2, 3}, vector = {1, 2, 3}}", "has no field \"vector\""},
        {"R{quaternion = {0, 0, 0, 0}}", "must not be"},
        {"R{vector = {0 / 0, 0, 0}}", "not NaN"},
        {"R{matrix = { {0, 1, 0}, {1, 0, 0}, {0, 0, 1} }}", "not a rotation"},
        {"q:slurp()", "did you mean \"slerp\""},
        {"2 * q", "the left side"},
        {"P() * q", "not a rotation"},
        {"M{ {1, 2}, {3, 4} }", "3 or 4 rows"},
        {"T{scale = 0}", "scale must not be 0"},
        {"T{scale = {2, 1, 1}, rotate = R{vector = {0, 0, 30}}}:inverse()", "shear"},
        {"glaise.rotation_path{ {rotate = q, time = 2}, {rotate = q} }", "time of key 2"},
        {"glaise.plane{points = { {0, 0, 0}, {1, 1, 1}, {2, 2, 2} }}", "one line"},
        {"glaise.plane()", "needs a table"},
        {"glaise.line{origin = P(), direction = P()}", "direction must not be"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char source[1000];
        snprintf(source, sizeof source, START "local _ = %s", cases[i][0]);
        CHECK_LUA_FAILS(source, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_WORKSPACE(points_do_arithmetic),      IN_WORKSPACE(rotations_change_form_in_degrees),
        IN_WORKSPACE(frames_and_matrices_agree), IN_WORKSPACE(planes_lines_and_segments_meet),
        IN_WORKSPACE(mistakes_are_named),
    };
    return RUN_TESTS(tests);
}
