#include "support/clay.h"

static const glaise_vec3 ZERO = {0, 0, 0};

static glaise_actors *make(glaise_context *context, glaise_role role, glaise_actor actor,
                           size_t count, double scatter) {
    glaise_actors *a;
    CHECK_OK(glaise_actors_create(context, NULL, &a, &test_error));
    CHECK_OK(glaise_actors_set_role(a, 0, &role, &test_error));
    CHECK_OK(glaise_actors_add(a, actor, count, scatter, &test_error));
    return a;
}

static glaise_actors *make_one(glaise_role role, glaise_vec3 position) {
    return make(test_context, role, (glaise_actor){position, ZERO, 0}, 1, 0);
}

static const glaise_actor *run(glaise_actors *a, int steps) {
    for (int i = 0; i < steps; i++) {
        CHECK_OK(glaise_actors_step(a, 1.0 / 60, &test_error));
    }
    size_t count;
    return glaise_actors_list(a, &count);
}

TEST(seeking_passes_through_and_arriving_stops) {
    for (int arriving = 0; arriving < 2; arriving++) {
        glaise_role role = glaise_role_defaults();
        *(arriving ? &role.arrive : &role.seek) = 1;
        role.target = VEC(200, 0, 0);
        glaise_actors *a = make_one(role, ZERO);
        CHECK_NEAR(run(a, 6)->velocity.x, 400 * 0.1, 1e-9);
        CHECK_NEAR(run(a, 60)->velocity.x, 100, 0.1);
        double farthest = 0;
        for (int i = 0; i < 300; i++) {
            farthest = fmax(farthest, run(a, 1)->position.x);
        }
        CHECK_NEAR(farthest, arriving ? 200 : 200 + 100 * 100 / (2 * 400.0), arriving ? 0.01 : 1.5);
        glaise_actors_destroy(a);
    }
}

TEST(only_those_within_panic_flee) {
    glaise_role role = glaise_role_defaults();
    role.flee = 1;
    glaise_actors *a = make_one(role, VEC(0, 30, 40));
    CHECK_OK(glaise_actors_add(a, (glaise_actor){{101, 0, 0}, ZERO, 0}, 1, 0, &test_error));
    CHECK_OK(glaise_actors_add(a, (glaise_actor){ZERO, ZERO, 0}, 1, 0, &test_error));
    const glaise_actor *list = run(a, 120);
    CHECK_BELOW(glaise_vec3_distance(list[0].velocity, VEC(0, 60, 80)), 2);
    REQUIRE(list[1].position.x == 101 && glaise_vec3_norm(list[2].position) > 100);
    glaise_actors_destroy(a);
}

TEST(wanderers_spread_evenly_and_turn) {
    glaise_role role = glaise_role_defaults();
    role.wander = 1;
    glaise_actors *a = make(test_context, role, (glaise_actor){0}, 500, 0);
    const glaise_actor *list = run(a, 300);
    glaise_vec3 sum = ZERO;
    double distance = 0;
    double speed = 0;
    for (int i = 0; i < 500; i++) {
        sum = glaise_vec3_add(sum, list[i].position);
        distance += glaise_vec3_norm(list[i].position) / 500;
        speed += glaise_vec3_norm(list[i].velocity) / 500;
    }
    CHECK_BELOW(glaise_vec3_norm(sum) / 500, 0.1 * distance);
    REQUIRE(speed > 90 && distance > 150 && distance < 400); // 500 in a straight line
    glaise_actors_destroy(a);
}

TEST(a_follower_keeps_to_a_path_that_crosses_itself) {
    const glaise_vec3 points[] = {{0, 0, 0},     {200, 0, 0},   {300, 100, 0},
                                  {200, 200, 0}, {100, 100, 0}, {100, -150, 0}};
    for (int kind = 0; kind < 2; kind++) {
        glaise_curve_def def = glaise_curve_defaults();
        def.kind = kind ? GLAISE_CURVE_POLYLINE : GLAISE_CURVE_CATMULL_ROM;
        def.points = points;
        def.count = 6;
        glaise_role role = glaise_role_defaults();
        glaise_curve *path;
        CHECK_OK(glaise_curve_create(&def, &path, &test_error));
        role.path = path;
        role.follow = 1;
        glaise_actors *a = make_one(role, ZERO);
        double highest = 0;
        for (int i = 0; i < 160; i++) {
            glaise_vec3 p = run(a, 5)->position;
            highest = fmax(highest, p.y);
            CHECK_BELOW(
                glaise_vec3_distance(p, glaise_curve_point(path, glaise_curve_nearest(path, p))),
                kind ? 10 : 5);
        }
        REQUIRE(highest > 180);
        CHECK_BELOW(glaise_vec3_distance(run(a, 1)->position, points[5]), 0.1);
        glaise_actors_destroy(a);
        glaise_curve_destroy(path);
    }
}

TEST(actors_go_round_clay_or_else_slide_on_it) {
    glaise_clay *clay = make_ball(20);
    glaise_collider *ball;
    CHECK_OK(glaise_collider_from_clay(clay, &ball, &test_error));
    for (int avoiding = 0; avoiding < 2; avoiding++) {
        glaise_role role = glaise_role_defaults();
        role.arrive = 1;
        role.avoid = avoiding;
        role.target = VEC(200, 0, 0);
        glaise_actors *a = make_one(role, ZERO); // head on
        CHECK_OK(glaise_actors_add(a, (glaise_actor){0}, 19, 25, &test_error));
        glaise_obstacle obstacle = {ball, {{100, 0, 0}, {0, 0, 0, 1}}};
        CHECK_OK(glaise_actors_set_obstacles(a, &obstacle, 1, &test_error));
        double nearest = INFINITY;
        for (int step = 0; step < 360; step++) {
            const glaise_actor *list = run(a, 1);
            for (int i = 0; i < 20; i++) {
                nearest = fmin(nearest, glaise_vec3_distance(list[i].position, VEC(100, 0, 0)));
                REQUIRE(step < 359 || !avoiding ||
                        glaise_vec3_distance(list[i].position, role.target) < 0.1);
            }
        }
        CHECK_NEAR(nearest, avoiding ? 23 : 21, avoiding ? 1.7 : 0.1);
        glaise_actors_destroy(a);
    }
    glaise_collider_destroy(ball);
    glaise_clay_destroy(clay);
}

enum { BIRDS = 150 };

typedef struct flock_facts {
    double order, gap, size; // the mean heading's length, and means of the nearest gap and spread
} flock_facts;

static glaise_actors *make_flock(glaise_context *context, glaise_vec3 weights) {
    glaise_role role = glaise_role_defaults();
    role.separation = weights.x;
    role.alignment = weights.y;
    role.cohesion = weights.z;
    role.min_speed = 20;
    return make(context, role, (glaise_actor){0}, BIRDS, 25);
}

static flock_facts flock_of(glaise_vec3 weights) {
    glaise_actors *a = make_flock(test_context, weights);
    const glaise_actor *list = run(a, 240);
    flock_facts facts = {0, 0, 0};
    glaise_vec3 heading = ZERO;
    for (int i = 0; i < BIRDS; i++) {
        double gap = INFINITY;
        for (int j = 0; j < BIRDS; j++) {
            double distance = glaise_vec3_distance(list[i].position, list[j].position);
            gap = j == i ? gap : fmin(gap, distance);
            facts.size += distance / (BIRDS * BIRDS);
        }
        facts.gap += gap / BIRDS;
        heading = glaise_vec3_add(heading, glaise_vec3_normalize(list[i].velocity));
    }
    facts.order = glaise_vec3_norm(heading) / BIRDS;
    glaise_actors_destroy(a);
    return facts;
}

TEST(each_rule_of_a_flock_does_its_part) {
    flock_facts all = flock_of(VEC(1, 1, 1));
    REQUIRE(all.order > 0.9 && all.gap > 5 && all.size < 40);
    CHECK_BELOW(flock_of(VEC(0, 1, 1)).gap, 2);
    CHECK_BELOW(flock_of(VEC(1, 0, 1)).order, 0.5);
    REQUIRE(flock_of(VEC(1, 1, 0)).size > 2 * all.size);
}

TEST(a_flock_is_the_same_for_any_threads) {
    glaise_context *contexts[2] = {make_context(1, true), make_context(3, false)};
    glaise_actors *a = make_flock(contexts[0], VEC(1, 1, 1));
    glaise_actors *b = make_flock(contexts[1], VEC(1, 1, 1));
    assert_memory_equal(run(a, 40), run(b, 40), BIRDS * sizeof(glaise_actor));
    glaise_actors_destroy(a);
    glaise_actors_destroy(b);
    glaise_context_destroy(contexts[0]);
    glaise_context_destroy(contexts[1]);
}

TEST(a_crush_parts_and_bad_roles_are_refused) {
    glaise_role role = glaise_role_defaults();
    role.separation = 1;
    glaise_actors *a = make(test_context, role, (glaise_actor){0}, 200, 0);
    const glaise_actor *list = run(a, 60);
    for (int i = 1; i < 200; i++) {
        REQUIRE(glaise_vec3_distance(list[i].position, list[i - 1].position) > 1);
    }
    CHECK_FAILS(glaise_actors_add(a, list[0], 9801, 0, &test_error), GLAISE_ERROR_LIMIT, "9800");
    role.follow = 1;
    CHECK_FAILS(glaise_actors_set_role(a, 0, &role, &test_error), GLAISE_ERROR_ARGUMENT, "path");
    role.sight = NAN;
    CHECK_FAILS(glaise_actors_set_role(a, 0, &role, &test_error), GLAISE_ERROR_ARGUMENT, "sight");
    glaise_actors_destroy(a);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeking_passes_through_and_arriving_stops),
        cmocka_unit_test(only_those_within_panic_flee),
        cmocka_unit_test(wanderers_spread_evenly_and_turn),
        cmocka_unit_test(a_follower_keeps_to_a_path_that_crosses_itself),
        cmocka_unit_test(actors_go_round_clay_or_else_slide_on_it),
        cmocka_unit_test(each_rule_of_a_flock_does_its_part),
        cmocka_unit_test(a_flock_is_the_same_for_any_threads),
        cmocka_unit_test(a_crush_parts_and_bad_roles_are_refused),
    };
    return RUN_TESTS(tests);
}
