#include "support/clay.h"

static const glaise_vec3 CENTER = {103.3, -41, 7};
static const double RADIUS = 12;

static glaise_clay *offset_ball(void) {
    glaise_clay *clay = make_clay(test_context, 0.4);
    add_shape(clay, glaise_sphere(CENTER, RADIUS));
    return clay;
}

static glaise_vec3 around_center(uint64_t *seed, double distance) {
    return glaise_vec3_add(CENTER, glaise_vec3_scale(random_direction(seed), distance));
}

TEST(rays_meet_a_ball_where_the_closed_form_says) {
    glaise_clay *clay = offset_ball();
    uint64_t seed = 1;
    int hits = 0;
    for (int i = 0; i < 400; i++) {
        glaise_vec3 origin = around_center(&seed, i % 4 ? random_between(&seed, 13, 5000) : 5);
        glaise_vec3 aim = glaise_vec3_sub(around_center(&seed, 16), origin);
        glaise_vec3 to_center = glaise_vec3_sub(CENTER, origin);
        double along = glaise_vec3_dot(to_center, glaise_vec3_normalize(aim));
        double half_chord_squared =
            RADIUS * RADIUS - glaise_vec3_dot(to_center, to_center) + along * along;
        glaise_hit hit;
        bool found = glaise_clay_pick(clay, origin, aim, &hit);
        if (fabs(half_chord_squared) < 4) {
            continue; // grazing
        }
        double expected = along + (i % 4 ? -1 : 1) * sqrt(half_chord_squared);
        REQUIRE(found == (expected > 0));
        if (found) {
            CHECK_NEAR(hit.distance, expected, 0.03);
            CHECK_BELOW(degrees_between(hit.normal, glaise_vec3_sub(hit.point, CENTER)), 0.1);
            hits++;
        }
    }
    REQUIRE(hits > 150 && hits < 350);
    glaise_clay_destroy(clay);
}

TEST(a_ray_along_cell_edges_finds_a_thin_sheet) {
    glaise_clay *clay = make_clay(test_context, 1);
    add_shape(clay, glaise_box(VEC(0, 64, 0), VEC(20, 0.5, 20)));
    glaise_hit hit;
    REQUIRE(glaise_clay_pick(clay, VEC(0, 1e7, 0), VEC(0, -1, 0), &hit));
    CHECK_NEAR(hit.point.y, 64.25, 1e-3);
    REQUIRE(!glaise_clay_pick(clay, VEC(0, 0, 0), VEC(0, 0, 0), &hit));
    REQUIRE(!glaise_clay_pick(clay, VEC(0, NAN, 0), VEC(0, 1, 0), &hit));
    REQUIRE(!glaise_clay_pick(clay, VEC(0, 0, 0), VEC(0, -1, 0), &hit));
    glaise_clay_destroy(clay);
}

TEST(the_nearest_point_is_found_from_any_distance) {
    glaise_clay *clay = offset_ball();
    add_shape(clay, glaise_box(VEC(0, 0, 0), VEC(10, 10, 10)));
    uint64_t seed = 2;
    glaise_hit hit;
    for (int i = 0; i < 60; i++) {
        double distance = random_between(&seed, 0, 50);
        glaise_vec3 point = around_center(&seed, distance);
        REQUIRE(glaise_clay_nearest(clay, point, &hit));
        CHECK_NEAR(hit.distance, distance - RADIUS, 0.005);
        CHECK_NEAR(glaise_vec3_distance(hit.point, point), fabs(hit.distance), 1e-9);
    }
    REQUIRE(glaise_clay_nearest(clay, VEC(-1e9, 1, 2), &hit));
    CHECK_NEAR(hit.distance, 1e9 - 5, 0.005);
    glaise_clay_destroy(clay);
    clay = make_clay(test_context, 1);
    REQUIRE(!glaise_clay_nearest(clay, CENTER, &hit));
    glaise_clay_destroy(clay);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_meet_a_ball_where_the_closed_form_says),
        cmocka_unit_test(a_ray_along_cell_edges_finds_a_thin_sheet),
        cmocka_unit_test(the_nearest_point_is_found_from_any_distance),
    };
    return RUN_TESTS(tests);
}
