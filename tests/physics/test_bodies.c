// Worlds of bodies that fall, strike, slide and rest.
#include "worlds.h"

TEST(a_tumbling_body_keeps_its_parabola_momentum_and_energy) {
    glaise_world *world = restless_world(G);
    glaise_body_def def = placed(glaise_box(VEC(0, 0, 0), VEC(5, 20, 40)));
    def.state.velocity = VEC(0, G, 0);
    def.state.spin = VEC(0.1, 30, 0); // about the middle axis, which is unstable
    added(world, def);
    totals before = totals_of(world, 1);
    advance(world, 0.4);
    CHECK_BELOW(glaise_quat_rotate(report_of(world, 1).state.pose.rotation, VEC(0, 1, 0)).y, -0.9);
    advance(world, 1.6);
    CHECK_SAME(report_of(world, 1).center, VEC(0, 0, 0), 1e-7);
    CHECK_SAME(totals_of(world, 1).angular, before.angular, 1e-8);
    CHECK_NEAR(totals_of(world, 1).energy, before.energy, 1e-5);
    glaise_world_destroy(world);
}

TEST(bounces_come_at_their_instants_and_are_reported) {
    glaise_world *world = restless_world(G);
    add_ground(world, VEC(0, 1, 0));
    glaise_body_def def = placed(glaise_sphere(VEC(7, 510, 0), 10));
    def.restitution = 0.8;
    def.mass = 0.1;
    added(world, def);
    advance(world, 4);
    size_t count;
    const glaise_blow *blows = glaise_world_blows(world, &count);
    REQUIRE(count > 10);
    double speed = sqrt(2 * G * 500);
    double time = speed / G;
    for (size_t i = 0; i < 8; i++) {
        REQUIRE(blows[i].a == 1 && blows[i].b == 2);
        CHECK_NEAR(blows[i].time, time, 5e-4);
        CHECK_NEAR(blows[i].speed / speed, 1, 1e-3);
        CHECK_NEAR(blows[i].impulse, 1.8 * 0.1 * speed / 1000, 1e-4);
        CHECK_NEAR(blows[i].energy, 0.1 * 9.81 * 0.5 * pow(0.64, (double)i), 1e-4);
        CHECK_SAME(blows[i].point, VEC(7, 0, 0), 0.02);
        CHECK_SAME(blows[i].normal, VEC(0, 1, 0), 1e-9);
        speed *= 0.8;
        time += 2 * speed / G;
    }
    CHECK_SAME(report_of(world, 2).center, VEC(7, 10, 0), 0.02);
    glaise_world_destroy(world);
}

TEST(a_glancing_impact_keeps_momentum) {
    uint64_t seed = 3;
    for (int i = 0; i < 20; i++) {
        glaise_world *world = restless_world(0);
        for (int k = -1; k <= 1; k += 2) {
            glaise_body_def def =
                placed(glaise_box(VEC(30 * k, 3 * k, 0), VEC(12, 20, 25 + 5 * k)));
            def.state.pose.rotation = random_rotation(&seed);
            def.state.velocity = VEC(-900 * k, 0, 50);
            def.state.spin = glaise_vec3_scale(random_direction(&seed), 20);
            def.restitution = 0.7;
            added(world, def);
        }
        totals before = totals_of(world, 2);
        advance(world, 0.2);
        totals after = totals_of(world, 2);
        CHECK_SAME(after.momentum, before.momentum, 1e-9);
        CHECK_SAME(after.angular, before.angular, 1e-3 * glaise_vec3_norm(before.angular));
        CHECK_BELOW(after.energy, 0.99 * before.energy);
        glaise_world_destroy(world);
    }
}

TEST(a_blow_passes_down_a_row_of_balls) {
    glaise_world *world = restless_world(0);
    for (int i = 0; i < 5; i++) {
        glaise_body_def def = placed(glaise_sphere(VEC(i ? 20.05 * i : -20, 0, 0), 10));
        def.restitution = 1;
        def.state.velocity.x = i ? 0 : 1000;
        added(world, def);
    }
    advance(world, 0.1);
    for (glaise_body i = 1; i <= 5; i++) {
        CHECK_SAME(report_of(world, i).state.velocity, VEC(i == 5 ? 1000 : 0, 0, 0), 1e-6);
    }
    glaise_world_destroy(world);
}

// How far it goes down a slope in half a second, over how far it would with no friction.
static double share_of_free_slide(glaise_shape shape, double slope) {
    glaise_world *world = restless_world(G);
    glaise_quat tilt = glaise_quat_from_axis_angle(VEC(1, 0, 2), slope);
    add_ground(world, glaise_quat_rotate(tilt, VEC(0, 1, 0)));
    glaise_body_def def = placed(shape);
    def.state.pose = (glaise_pose){glaise_quat_rotate(tilt, shape.center), tilt};
    def.rolling = 0;
    added(world, def);
    advance(world, 0.5);
    double gone = glaise_vec3_distance(report_of(world, 2).center, def.state.pose.position);
    glaise_world_destroy(world);
    return gone / (G * sin(slope) / 8);
}

TEST(on_a_slope_a_box_sticks_or_slides_and_a_ball_rolls) {
    glaise_shape box = glaise_box(VEC(0, 5, 0), VEC(30, 10, 30));
    CHECK_BELOW(share_of_free_slide(box, atan(0.57)), 1e-4);
    CHECK_NEAR(share_of_free_slide(box, atan(0.8)), 1 - 0.6 / 0.8, 0.002);
    CHECK_NEAR(share_of_free_slide(glaise_sphere(VEC(0, 10, 0), 10), 0.3), 5.0 / 7, 0.002);
}

TEST(a_stack_of_ten_boxes_stands_for_a_minute) {
    glaise_world *world = restless_world(G);
    add_ground(world, VEC(0, 1, 0));
    uint64_t seed = 4;
    glaise_vec3 places[10];
    for (int i = 0; i < 10; i++) {
        places[i] = VEC(random_between(&seed, -1, 1), 10 + 20 * i, random_between(&seed, -1, 1));
        glaise_body_def def = placed(glaise_box(places[i], VEC(20, 20, 20)));
        def.state.pose.position.y += 0.1 * i;
        def.state.pose.rotation =
            glaise_quat_from_axis_angle(VEC(0, 1, 0), random_between(&seed, -0.3, 0.3));
        added(world, def);
    }
    advance(world, 60);
    for (glaise_body i = 0; i < 10; i++) {
        CHECK_SAME(report_of(world, i + 2).center, places[i], 0.3);
        CHECK_BELOW(glaise_vec3_norm(report_of(world, i + 2).state.velocity), 0.1);
    }
    glaise_world_destroy(world);
}

static glaise_collider *sheet(void) {
    const float corners[] = {0, -50, -60, 0, -50, 60, 0, 70, 0};
    glaise_mesh *mesh;
    glaise_collider *collider;
    CHECK_OK(glaise_mesh_create(corners, 3, (uint32_t[]){0, 1, 2}, 1, &mesh, &test_error));
    CHECK_OK(glaise_collider_from_mesh(mesh, &collider, &test_error));
    glaise_mesh_destroy(mesh);
    return collider;
}

TEST(a_fast_ball_stays_between_thin_walls) {
    for (int speed = 1000; speed <= 1000000; speed *= 10) {
        glaise_world *world = restless_world(0);
        glaise_body_def def = placed(glaise_sphere(VEC(50, 0, 0), 1));
        def.state.velocity.x = speed;
        def.restitution = 1;
        added(world, def);
        def = placed(glaise_box(VEC(100.05, 0, 0), VEC(0.1, 100, 100)));
        def.fixed = true;
        added(world, def);
        def = glaise_body_defaults(sheet());
        def.fixed = true;
        added(world, def);
        advance(world, 980.0 / speed);
        size_t count;
        glaise_world_blows(world, &count);
        assert_int_equal(count, 10);
        CHECK_SAME(report_of(world, 1).center, VEC(50, 0, 0), 0.5);
        advance(world, 0.02); // more impacts in a step than are timed exactly
        CHECK_NEAR(report_of(world, 1).center.x, 50, 49.1);
        glaise_world_destroy(world);
    }
}

// Its hollow is a ball of radius 30 about the origin.
static glaise_world *world_with_bowl(double cell) {
    glaise_world *world;
    CHECK_OK(glaise_world_create(NULL, &world, &test_error));
    glaise_shape cuts[] = {glaise_sphere(VEC(0, 0, 0), 30),
                           glaise_box(VEC(0, 25, 0), VEC(90, 50, 90))};
    glaise_body_def def =
        glaise_body_defaults(carved_collider(glaise_sphere(VEC(0, 0, 0), 35), cuts, 2, cell));
    def.fixed = true;
    added(world, def);
    return world;
}

TEST(a_ball_comes_to_rest_inside_a_clay_bowl) {
    glaise_world *world = world_with_bowl(1);
    glaise_body_def def = placed(glaise_sphere(VEC(15, 10, 5), 6));
    def.restitution = 0.4;
    def.state.velocity.z = 100;
    glaise_body ball = added(world, def);
    advance(world, 10);
    REQUIRE(report_of(world, ball).asleep);
    CHECK_NEAR(report_of(world, ball).center.y, -24, 0.1);
    CHECK_OK(glaise_world_remove(world, 1, &test_error));
    advance(world, 0.1);
    CHECK_NEAR(report_of(world, ball).state.velocity.y, -0.1 * G, 1e-6);
    glaise_world_destroy(world);
}

TEST(clay_pieces_settle_in_a_bowl) {
    glaise_world *world = world_with_bowl(2.5);
    for (int i = 0; i < 2; i++) {
        glaise_shape lump = glaise_ellipsoid(VEC(4 * i - 2, 16 * i - 20, i), VEC(11, 6 + i, 8));
        added(world, glaise_body_defaults(clay_collider(lump, 2.5)));
    }
    advance(world, 3);
    glaise_body_report a = report_of(world, 2);
    glaise_body_report b = report_of(world, 3);
    REQUIRE(a.asleep && b.asleep && fmax(a.center.y, b.center.y) < -8);
    CHECK_BELOW(fmax(glaise_vec3_norm(a.center), glaise_vec3_norm(b.center)), 24.1);
    CHECK_BELOW(12.5, glaise_vec3_distance(a.center, b.center));
    glaise_world_destroy(world);
}

TEST(a_heap_of_shapes_stays_above_ground_and_falls_the_same_way_twice) {
    enum { COUNT = 12 };
    glaise_body_state states[2][COUNT];
    for (int run = 0; run < 2; run++) {
        glaise_world *world = restless_world(G);
        add_ground(world, VEC(0, 1, 0));
        uint64_t seed = 5;
        for (int i = 0; i < COUNT; i++) {
            glaise_vec3 from = VEC(0, 10 + 25 * i, 0);
            glaise_vec3 to = VEC(0, 20 + 25 * i, 0);
            glaise_shape shapes[] = {glaise_box(from, VEC(10, 12, 16)), glaise_capsule(from, to, 5),
                                     glaise_cylinder(from, to, 6),
                                     glaise_ellipsoid(from, VEC(5, 7, 9))};
            shapes[i % 4].rotation = random_rotation(&seed);
            added(world, placed(shapes[i % 4]));
        }
        advance(world, 1);
        for (glaise_body i = 0; i < COUNT; i++) {
            CHECK_NEAR(report_of(world, i + 2).center.y, 15, 10.05);
            states[run][i] = report_of(world, i + 2).state;
        }
        glaise_world_destroy(world);
    }
    assert_memory_equal(states[0], states[1], sizeof states[0]);
}

TEST(sleepers_wake_for_a_driven_body_a_new_form_and_a_force) {
    glaise_world *world;
    CHECK_OK(glaise_world_create(NULL, &world, &test_error));
    add_ground(world, VEC(0, 1, 0));
    glaise_body box = added(world, placed(glaise_box(VEC(0, 5, 0), VEC(20, 10, 20))));
    glaise_body_def def = placed(glaise_box(VEC(-55, 5, 0), VEC(10, 10, 40)));
    def.fixed = true;
    def.state.velocity.x = 40;
    glaise_body ram = added(world, def);
    advance(world, 0.9);
    REQUIRE(report_of(world, box).asleep);
    advance(world, 1.1);
    CHECK_SAME(report_of(world, box).center, VEC(40, 5, 0), 0.2);
    CHECK_OK(glaise_world_remove(world, ram, &test_error));
    advance(world, 1);
    glaise_collider *flatter = collider_of(glaise_box(VEC(0, 1, 0), VEC(25, 4, 25)));
    CHECK_OK(glaise_world_set_collider(world, box, flatter, &test_error));
    glaise_collider_destroy(flatter);
    advance(world, 1);
    CHECK_NEAR(report_of(world, box).center.y, 2, 0.02);
    CHECK_OK(glaise_world_set_force(world, box, VEC(0, 2 * 0.004 * 9.81, 0), VEC(0, 0, 0), NULL));
    advance(world, 0.1);
    CHECK_NEAR(report_of(world, box).state.velocity.y, 0.1 * G, 1);
    glaise_world_destroy(world);
}

static bool stop_halfway(void *user, const char *stage, double fraction) {
    (void)user, (void)stage;
    return fraction < 0.5;
}

TEST(mistakes_are_refused_and_change_nothing) {
    glaise_world *world = restless_world(G);
    glaise_body_def def = placed(glaise_sphere(VEC(NAN, 0, 0), 1));
    CHECK_FAILS(glaise_world_add(world, &def, NULL, &test_error), GLAISE_ERROR_ARGUMENT, "finite");
    def.state.pose.position.x = 0;
    glaise_body ball = added(world, def);
    CHECK_FAILS(glaise_world_remove(world, 2, &test_error), GLAISE_ERROR_ARGUMENT, "not in this");
    CHECK_FAILS(glaise_world_advance(world, -1, NULL, &test_error), GLAISE_ERROR_ARGUMENT, "0 or");
    glaise_monitor monitor = {.progress = stop_halfway};
    REQUIRE(glaise_world_advance(world, 1, &monitor, &test_error) == GLAISE_CANCELLED);
    CHECK_OK(glaise_world_set_force(world, ball, VEC(1e200, 0, 0), VEC(0, 0, 0), &test_error));
    CHECK_FAILS(glaise_world_advance(world, 1, NULL, &test_error), GLAISE_ERROR_LIMIT, "too fast");
    REQUIRE(glaise_world_time(world) == 0 && report_of(world, ball).center.y == 0);
    glaise_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tumbling_body_keeps_its_parabola_momentum_and_energy),
        cmocka_unit_test(bounces_come_at_their_instants_and_are_reported),
        cmocka_unit_test(a_glancing_impact_keeps_momentum),
        cmocka_unit_test(a_blow_passes_down_a_row_of_balls),
        cmocka_unit_test(on_a_slope_a_box_sticks_or_slides_and_a_ball_rolls),
        cmocka_unit_test(a_stack_of_ten_boxes_stands_for_a_minute),
        cmocka_unit_test(a_fast_ball_stays_between_thin_walls),
        cmocka_unit_test(a_ball_comes_to_rest_inside_a_clay_bowl),
        cmocka_unit_test(clay_pieces_settle_in_a_bowl),
        cmocka_unit_test(a_heap_of_shapes_stays_above_ground_and_falls_the_same_way_twice),
        cmocka_unit_test(sleepers_wake_for_a_driven_body_a_new_form_and_a_force),
        cmocka_unit_test(mistakes_are_refused_and_change_nothing),
    };
    return RUN_TESTS(tests);
}
