// Curves, timing, cameras and joints, as scripts use them.
#include "scripts.h"

#define AT NEAR "local function at(p, q) for i = 1, 3 do near(p[i], q[i], 1e-5) end end; "

#define SQUARE                                                                                     \
    "local square = glaise.curve{kind = 'polyline', closed = true, "                               \
    "points = {{0,0,0}, {10,0,0}, {10,10,0}, {0,10,0}}}; "

#define ARM                                                                                        \
    "local arm = glaise.joints{{name = 'shoulder', axis = {0,0,1}}, "                              \
    "{name = 'elbow', offset = {30,0,0}, axis = {0,0,1}, low = 0, high = 150}, "                   \
    "{offset = {20,0,0}, axis = {0,0,1}, follows = 'elbow', ratio = 0.5}}; "

TEST(curves_and_timings_answer) {
    CHECK_OK(run_lua(
        AT SQUARE
        "near(square:length(), 40, 1e-9); at(square:along(-5), {0,5,0}); at(square:along(55), "
        "{10,5,0})\n"
        "near(square:distance(0.3), 12, 1e-9); near(square:parameter(12, {fast = true}), 0.3, "
        "1e-9)\n"
        "at(square:point(square:nearest{15,3,9}), {10,3,0}); at(square:direction(0.3), {0,1,0})\n"
        "assert(#square:flatten(0.1) == 5)\n"
        "local two = {{0,0,0}, {10,0,0}}\n"
        "local arch = glaise.curve{points = two, tangents = {{0,8,0}, {0,-8,0}}}\n"
        "at(arch:point(0.5), {5,2,0}); at(arch:acceleration(0.5), {0,-16,0})\n"
        "local taut = glaise.curve{points = two, tension = {1, 0.5}}\n"
        "at(taut:velocity(0), {0,0,0}); at(taut:velocity(1), {5,0,0})\n"
        "near(glaise.timing'sine':share(1/3), 0.25, 1e-12)\n"
        "near(glaise.timing{ease = 'parabolic', t1 = 0.2, t2 = 0.8}:speed(0.5), 1.25, 1e-12)\n"
        "near(glaise.timing{keys = {{0.2, 0}, {0.6, 0.8}}, smooth = false}:share(0.3), 0.2, "
        "1e-12)\n"
        "near(glaise.timing(function(t) return t^3 end):share(0.3), 0.027, 1e-5)"));
}

TEST(strokes_take_curves_and_timings) {
    CHECK_OK(run_lua(
        BALL
        "local function hash(def) return clay:copy():stroke(def):hash() end\n"
        "local left, right = {{-12,0,0}, {-8,0,0, 0.8}}, {{12,0,0}, {8,0,0}}\n"
        "local plain = hash{radius = 3, path = left}\n"
        "assert(plain ~= clay:hash() and plain == hash{radius = 3, path = left, timing = 'sine'})\n"
        "assert(plain == hash{radius = 3, path = glaise.curve{points = left}})\n"
        "local function pinch(own)\n"
        "  return clay:copy():stroke{timing = {keys = {{0, 0}}}, tools = {\n"
        "    {radius = 3, path = left}, {radius = 3, path = right, timing = own}}}\n"
        "end\n"
        "assert(pinch():hash() == clay:hash())\n"
        "local one = pinch(function(t) collectgarbage(); return t * t end)\n"
        "assert(one:distance{7,0,0} > 1 and one:distance{-7,0,0} < -0.5)"));
}

TEST(cameras_move_in_degrees) {
    CHECK_OK(run_lua(
        AT SQUARE
        "local camera = glaise.camera{position = {0,0,10}, field_of_view = 90, image = {200,100}}\n"
        "near(camera:project{5,0,0}, 125, 1e-9); at(camera:unproject(125, 50, 10), {5,0,0})\n"
        "at(camera:orbit{azimuth = 90, zoom = 2}:pose().position, {5,0,0})\n"
        "at(camera:tripod{pan = 90, zoom = 3^0.5}:ray(100, 50).direction, {0,0,1})\n"
        "near(camera:field_of_view(), 60, 1e-9)\n"
        "at(camera:fly{pitch = 90, forward = 4}:pose().position, {5,4,0})\n"
        "camera:on_path{path = square, time = 0.25, target = {10,0,-7}}\n"
        "near(select(3, camera:project{10,0,-7}), 7, 1e-9)\n"
        "at(camera:frame({-1,-1,0}, {1,1,0}, 1):pose().position, {0,0,3^0.5})\n"
        "camera:on_path{path = square, time = 0, target = glaise.curve{points = {{3,0,4}}}}\n"
        "at(camera:ray(100, 50).direction, {0.6,0,0.8})\n"
        "for t = 0, 9 do\n"
        "  camera:follow{subject = {position = {t,0,0}}, offset = {0,0,9}, seconds = 1, lag = "
        "0.5}\n"
        "end\n"
        "at(camera:pose().position, {8.5,0,9})"));
}

TEST(joints_place_limit_and_reach) {
    CHECK_OK(run_lua(
        AT ARM
        "local angles = arm:limit{elbow = 400, [1] = 720}\n"
        "near(angles.elbow, 150, 1e-9); near(angles[3], 75, 1e-9); near(angles.shoulder, 720, "
        "1e-9)\n"
        "at(arm:place({shoulder = 90, elbow = 90}, {position = {0,0,5}})[3].position, {-20,30,5})\n"
        "local found, miss = arm:reach{targets = {{goal = {30,20,0}}}}\n"
        "near(found.elbow, 90, 1e-3); near(miss, 0, 1e-4)\n"
        "near(select(2, arm:reach{targets = {{goal = {0,80,0}}}}), 30, 1e-3)\n"
        "local moved, _, root = arm:reach{moves_root = true, targets = {{goal = {0,0,80}}}}\n"
        "at(arm:place(moved, root)[3].position, {0,0,80})"));
}

TEST(mistakes_are_named) {
    CHECK_LUA_FAILS("glaise.curve{points = {{0,0,0}}, kind = 'bspline'}", "\"b_spline\"?");
    CHECK_LUA_FAILS("glaise.curve{points = {{0,0,0}}, kind = 'bezier', bias = 1}", "\"tcb\"");
    CHECK_LUA_FAILS("glaise.curve{points = {{0,0,0}}, bias = {0, 1}}", "each of the 1 points");
    CHECK_LUA_FAILS("glaise.curve{points = {{0,0,0}}, tension = 2}", "from -1 to 1");
    CHECK_LUA_FAILS(SQUARE "square:lenght()", "\"length\"?");
    CHECK_LUA_FAILS(SQUARE "square.length()", "colon");
    CHECK_LUA_FAILS(SQUARE "square:point(0/0)", "not NaN");
    CHECK_LUA_FAILS("glaise.timing{t1 = 0.8, t2 = 0.2}", "t1 <= t2");
    CHECK_LUA_FAILS("glaise.timing(function(t) return 2 * t end)", "must return a share");
    CHECK_LUA_FAILS(BALL "clay:stroke{radius = 3, path = {{0,0,0}}, timing = 'sin'}", "\"sine\"?");
    CHECK_LUA_FAILS("glaise.timing(3)", "the name of an ease");
    CHECK_LUA_FAILS(BALL "local p = {}; for i = 1, 400 do p[i] = {i % 2 * 1e7, 0, 0} end; "
                         "clay:stroke{radius = 3, path = glaise.curve{points = p}}",
                    "straight legs");
    CHECK_LUA_FAILS("glaise.camera{position = {0,0,0}}", "needs a target");
    CHECK_LUA_FAILS("glaise.camera():on_path{path = {}, time = 0}", "glaise.curve");
    CHECK_LUA_FAILS(ARM "arm:place{elbo = 1}", "\"elbow\"?");
    CHECK_LUA_FAILS("glaise.joints{{axis = {0,0,1}, parent = 1}}", "earlier joint");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_WORKSPACE(curves_and_timings_answer), IN_WORKSPACE(strokes_take_curves_and_timings),
        IN_WORKSPACE(cameras_move_in_degrees),   IN_WORKSPACE(joints_place_limit_and_reach),
        IN_WORKSPACE(mistakes_are_named),
    };
    return RUN_TESTS(tests);
}
