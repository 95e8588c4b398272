#include "studio/viewing.h"

static const double RADIUS = 20;
static shot bare, shown;
static view_piece ball;

static view_scene ball_scene(void) {
    ball = upload_ball(test_view, RADIUS);
    view_scene scene = scene_of(&ball, 1);
    scene.overlays.symmetry = glaise_symmetry_defaults();
    take_shot(test_view, &scene, &bare);
    return scene;
}

static int brightening(const view_scene *scene, glaise_vec3 point) {
    return brightness(seen_at(&shown, scene, point)) - brightness(seen_at(&bare, scene, point));
}

// Two balls meet in a circle. `radius` is that of the one whose centre lies on the clay.
static glaise_vec3 on_ring(glaise_vec3 center, double radius, double angle) {
    glaise_vec3 aside = glaise_vec3_cross(center, VEC(0, 1, 0));
    glaise_quat out = glaise_quat_from_axis_angle(aside, 2 * asin(radius / (2 * RADIUS)));
    return glaise_quat_rotate(glaise_quat_from_axis_angle(center, angle),
                              glaise_quat_rotate(out, center));
}

static void check_ring(const view_scene *scene, glaise_vec3 center, double radius) {
    for (int i = 0; i < 40; i++) {
        double angle = 2 * GLAISE_PI * i / 40;
        REQUIRE(brightening(scene, on_ring(center, radius, angle)) > 10);
        assert_int_equal(brightening(scene, on_ring(center, radius - 1.3, angle)), 0);
        assert_int_equal(brightening(scene, on_ring(center, radius + 1.3, angle)), 0);
    }
}

TEST(the_ring_lies_on_the_surface_and_costs_no_new_picture) {
    view_scene scene = ball_scene();
    size_t passes = view_count(test_view).clay_passes;
    uint64_t seed = 1;
    for (int i = 0; i < 5; i++) {
        glaise_vec3 way = glaise_vec3_add(VEC(0, 0, 2.5), random_direction(&seed));
        glaise_vec3 center = glaise_vec3_scale(glaise_vec3_normalize(way), RADIUS);
        scene.overlays.ring = (view_ring){.center = center, .radius = random_between(&seed, 3, 7)};
        take_shot(test_view, &scene, &shown);
        check_ring(&scene, center, scene.overlays.ring.radius);
    }
    assert_int_equal(view_count(test_view).clay_passes, passes);
    scene.camera.azimuth += 1e-3;
    take_shot(test_view, &scene, &shown);
    assert_int_equal(view_count(test_view).clay_passes, passes + 1);
}

TEST(the_rings_twins_follow_the_symmetry_in_the_pieces_frame) {
    view_scene scene = ball_scene();
    double z = sqrt(RADIUS * RADIUS - 8 * 8);
    scene.overlays.ring = (view_ring){.center = {8, 0, z}, .radius = 3.5};
    scene.overlays.symmetry.mirror[1] = true;
    scene.overlays.frame.rotation = glaise_quat_from_axis_angle(VEC(0, 0, 1), GLAISE_PI / 2);
    take_shot(test_view, &scene, &shown);
    check_ring(&scene, VEC(-8, 0, z), 3.5);

    scene.overlays.symmetry = glaise_symmetry_defaults();
    scene.overlays.symmetry.radial = 3;
    scene.overlays.symmetry.axis = GLAISE_AXIS_Z;
    take_shot(test_view, &scene, &shown);
    check_ring(&scene, VEC(-4, 4 * sqrt(3), z), 3.5);
    check_ring(&scene, VEC(-4, -4 * sqrt(3), z), 3.5);
}

TEST(pins_show_within_the_clay_and_the_chosen_one_stands_out) {
    view_scene scene = ball_scene();
    const glaise_pin pins[] = {{{-8, 0, 0}, 5}, {{8, 0, 0}, 5}};
    scene.overlays.pins = pins;
    scene.overlays.pin_count = 2;
    scene.overlays.has_chosen_pin = true;
    scene.overlays.chosen_pin = 1;
    take_shot(test_view, &scene, &shown);
    glaise_vec3 plain = VEC(-8, -3, 0);
    glaise_vec3 chosen = VEC(8, -3, 0);
    REQUIRE(warmth(seen_at(&shown, &scene, plain)) < warmth(seen_at(&bare, &scene, plain)) - 20);
    REQUIRE(warmth(seen_at(&shown, &scene, chosen)) > warmth(seen_at(&bare, &scene, chosen)));
    assert_int_equal(brightening(&scene, VEC(0, 0, 0)), 0);
    // Two discs with a radius of 20 pixels, and their outlines.
    CHECK_NEAR(count_changes(&bare, &shown, 1), 2 * GLAISE_PI * 20.8 * 20.8, 120);
}

TEST(a_mirror_is_drawn_where_its_plane_meets_the_clay) {
    view_scene scene = ball_scene();
    scene.overlays.symmetry.mirror[2] = true;
    scene.overlays.symmetry.center.z = 16;
    take_shot(test_view, &scene, &shown);
    assert_int_equal(count_changes(&bare, &shown, 1), 0);
    scene.overlays.shows_planes = true;
    take_shot(test_view, &scene, &shown);
    for (int i = 0; i < 20; i++) {
        glaise_vec3 cut = VEC(12 * cos(i), 12 * sin(i), 16);
        REQUIRE(warmth(seen_at(&shown, &scene, cut)) < warmth(seen_at(&bare, &scene, cut)) - 25);
    }
    assert_int_equal(brightening(&scene, VEC(0, 0, RADIUS)), 0);
}

TEST(the_wire_and_a_grabs_handle_run_between_their_ends) {
    view_scene scene = ball_scene();
    view_overlays *o = &scene.overlays;
    const view_camera *camera = &scene.camera;
    glaise_vec3 wire[] = {view_camera_unproject(camera, 80, 60.5, camera->target),
                          view_camera_unproject(camera, 120, 60.5, camera->target),
                          view_camera_unproject(camera, 150, 60.5, camera->target)};
    *o = (view_overlays){.wire = wire, .wire_count = 3};
    o->has_grab = true;
    o->grab_from = VEC(0.1, 0, 20);
    o->grab_to = VEC(0.1, -12, 20);
    take_shot(test_view, &scene, &shown);
    for (int x = 80; x < 150; x++) {
        REQUIRE(brightness(shown.pixels[60][x]) > 250);
        assert_int_equal(change_at(&bare, &shown, x, 69), 0);
    }
    assert_int_equal(change_at(&bare, &shown, 160, 60), 0);
    REQUIRE(warmth(seen_at(&shown, &scene, VEC(0.1, -6, 20))) > 190);
    assert_int_equal(brightening(&scene, VEC(0.1, -15, 20)), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ring_lies_on_the_surface_and_costs_no_new_picture),
        cmocka_unit_test(the_rings_twins_follow_the_symmetry_in_the_pieces_frame),
        cmocka_unit_test(pins_show_within_the_clay_and_the_chosen_one_stands_out),
        cmocka_unit_test(a_mirror_is_drawn_where_its_plane_meets_the_clay),
        cmocka_unit_test(the_wire_and_a_grabs_handle_run_between_their_ends),
    };
    return RUN_VIEW_TESTS(tests);
}
