// Mass from shapes, and the impulse of one impact.
#include "worlds.h"

// With this density, the mass is the volume.
static glaise_mass mass_of(glaise_collider *collider) {
    glaise_mass mass;
    CHECK_OK(glaise_mass_of(collider, 1e9, &mass, &test_error));
    glaise_collider_destroy(collider);
    return mass;
}

static void check_alike(glaise_mass mass, glaise_mass truth, double share) {
    CHECK_NEAR(mass.mass / truth.mass, 1, share);
    CHECK_SAME(mass.center, truth.center, 10 * share);
    CHECK_BELOW(glaise_mat3_norm(glaise_mat3_add_scaled(mass.inertia, truth.inertia, -1)),
                share * glaise_mat3_norm(truth.inertia));
}

static glaise_mass textbook(double volume, glaise_vec3 center, glaise_vec3 gyration) {
    return (glaise_mass){volume, center, glaise_mat3_diagonal(glaise_vec3_scale(gyration, volume))};
}

TEST(shapes_have_their_textbook_inertia) {
    glaise_vec3 o = VEC(0, 0, 0);
    glaise_mass ball = textbook(36 * GLAISE_PI, o, VEC(3.6, 3.6, 3.6));
    check_alike(mass_of(collider_of(glaise_sphere(o, 3))), ball, 1e-12);
    glaise_shape round = glaise_box(o, VEC(6, 6, 6));
    round.rounding = 2; // Steiner's formula, on a core of side 2
    CHECK_NEAR(mass_of(collider_of(round)).mass, 8 + 48 + (24 + 32.0 / 3) * GLAISE_PI, 1e-10);
    round = glaise_cylinder(VEC(0, -3, 0), VEC(0, 3, 0), 3);
    round.rounding = 2; // and Pappus's theorem, for the two rims
    double volume = GLAISE_PI * (18 + 4 + 4 * GLAISE_PI + 32.0 / 3);
    CHECK_NEAR(mass_of(collider_of(round)).mass / volume, 1, 1e-3);
    check_alike(mass_of(collider_of(glaise_cone(o, VEC(0, 8, 0), 2, 0))),
                textbook(32 * GLAISE_PI / 3, VEC(0, 2, 0), VEC(3, 1.2, 3)), 1e-12);
}

TEST(shapes_weigh_what_their_clay_does) {
    glaise_vec3 from = VEC(-4, -3, 1);
    glaise_vec3 to = VEC(5, 4, 2);
    glaise_shape shapes[] = {glaise_ellipsoid(to, VEC(4, 6, 8)), glaise_capsule(from, to, 4),
                             glaise_box(to, VEC(8, 11, 14)),     glaise_cylinder(from, to, 5),
                             glaise_cone(from, to, 7, 4),        glaise_torus(to, 8, 4)};
    shapes[2].rounding = shapes[3].rounding = shapes[4].rounding = 2;
    uint64_t seed = 1;
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        shapes[i].rotation = random_rotation(&seed);
        check_alike(mass_of(collider_of(shapes[i])), mass_of(clay_collider(shapes[i], 0.4)), 0.01);
    }
}

TEST(a_hull_and_a_mesh_weigh_what_their_box_does) {
    glaise_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] = VEC(1000 + 2 * (i & 1), 2 * (i & 2), 2 * (i & 4));
    }
    glaise_mass truth = textbook(64, VEC(1001, 2, 4), VEC(80.0 / 12, 68.0 / 12, 20.0 / 12));
    glaise_collider *hull;
    CHECK_OK(glaise_collider_from_hull(corners, 8, &hull, &test_error));
    const glaise_mesh *whole = glaise_collider_mesh(hull);
    for (size_t missing = 0; missing < 2; missing++) {
        glaise_mesh *mesh;
        glaise_collider *collider;
        CHECK_OK(glaise_mesh_create(glaise_mesh_positions(whole), 8, glaise_mesh_indices(whole),
                                    12 - missing, &mesh, &test_error));
        CHECK_OK(glaise_collider_from_mesh(mesh, &collider, &test_error));
        glaise_mesh_destroy(mesh);
        if (missing) {
            CHECK_FAILS(glaise_mass_of(collider, 1, &truth, &test_error), GLAISE_ERROR_DATA,
                        "open");
            glaise_collider_destroy(collider);
        } else {
            check_alike(mass_of(collider), truth, 1e-12);
        }
    }
    check_alike(mass_of(hull), truth, 1e-12);
}

static glaise_vec3 velocity_at(glaise_mass mass, glaise_body_state s, glaise_vec3 point) {
    glaise_vec3 arm = glaise_vec3_sub(point, glaise_pose_apply(s.pose, mass.center));
    return glaise_vec3_add(s.velocity, glaise_vec3_cross(s.spin, arm));
}

TEST(an_impulse_keeps_momentum_and_makes_no_energy) {
    uint64_t seed = 2;
    glaise_mass m[2] = {mass_of(collider_of(glaise_box(VEC(1, 0, 0), VEC(2, 5, 9)))),
                        mass_of(collider_of(glaise_cone(VEC(0, 0, 0), VEC(1, 6, 2), 3, 1)))};
    for (int i = 0; i < 2000; i++) {
        glaise_body_state s[2];
        for (int k = 0; k < 2; k++) {
            s[k] = (glaise_body_state){{VEC(6 * k, 0, 0), random_rotation(&seed)},
                                       glaise_vec3_scale(random_direction(&seed), 5),
                                       random_direction(&seed)};
        }
        glaise_strike strike = {VEC(3, 1, 1), random_direction(&seed), (i % 5) / 4.0,
                                i % 2 ? random_between(&seed, 0, 1.5) : 0};
        totals sums[2];
        double closing[2];
        glaise_vec3 impulse;
        glaise_vec3 velocity = s[1].velocity;
        for (int k = 0; k < 2; k++) {
            sums[k] = plus_body(plus_body((totals){0}, m[0], s[0]), m[1], s[1]);
            closing[k] = glaise_vec3_dot(strike.normal,
                                         glaise_vec3_sub(velocity_at(m[0], s[0], strike.point),
                                                         velocity_at(m[1], s[1], strike.point)));
            if (k == 0) {
                CHECK_OK(glaise_impulse_apply(m, s, m + 1, s + 1, strike, &impulse, &test_error));
            }
        }
        CHECK_SAME(sums[0].momentum, sums[1].momentum, 1e-9);
        CHECK_SAME(sums[0].angular, sums[1].angular, 1e-8);
        CHECK_BELOW(sums[1].energy / sums[0].energy, 1 + 1e-9);
        CHECK_BELOW(closing[1], 1e-6);
        CHECK_SAME(s[1].velocity, glaise_vec3_add_scaled(velocity, impulse, 1000 / m[1].mass),
                   1e-9);
        CHECK_BELOW(glaise_vec3_norm(glaise_vec3_cross(impulse, strike.normal)),
                    strike.friction * glaise_vec3_dot(impulse, strike.normal) + 1e-12);
        if (strike.friction == 0 && closing[0] > 0) {
            CHECK_NEAR(closing[1], -strike.restitution * closing[0], 1e-9);
        }
    }
}

TEST(a_rough_floor_leaves_a_ball_five_sevenths_of_its_speed) {
    glaise_mass ball = mass_of(collider_of(glaise_sphere(VEC(0, 0, 0), 2)));
    glaise_body_state floor = {.pose = glaise_pose_identity()};
    glaise_body_state s = {glaise_pose_identity(), {70, -100, 0}, {0, 0, 0}};
    glaise_strike strike = {{0, -2, 0}, {0, 3, 0}, 0.5, 1};
    CHECK_OK(glaise_impulse_apply(NULL, &floor, &ball, &s, strike, NULL, &test_error));
    CHECK_SAME(s.velocity, VEC(50, 50, 0), 1e-9);
    CHECK_SAME(s.spin, VEC(0, 0, -25), 1e-9);
    ball.inertia.y.y = 0;
    CHECK_FAILS(glaise_impulse_apply(NULL, &floor, &ball, &s, strike, NULL, &test_error),
                GLAISE_ERROR_ARGUMENT, "inertia");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_have_their_textbook_inertia),
        cmocka_unit_test(shapes_weigh_what_their_clay_does),
        cmocka_unit_test(a_hull_and_a_mesh_weigh_what_their_box_does),
        cmocka_unit_test(an_impulse_keeps_momentum_and_makes_no_energy),
        cmocka_unit_test(a_rough_floor_leaves_a_ball_five_sevenths_of_its_speed),
    };
    return RUN_TESTS(tests);
}
