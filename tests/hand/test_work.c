// What the hand does to the clay.
#include "support/grabs.h"
#include "support/hands.h"

typedef struct scene {
    rig rig;
    int64_t mass;
    size_t steps;
    uint64_t hash;
} scene;

static void check_mass(rig *r, void *user) {
    REQUIRE(glaise_clay_mass(r->clay) == *(const int64_t *)user);
}

// The mass is then checked at every tick.
static rig *begin(scene *s, glaise_clay *clay) {
    *s = (scene){rig_start(clay, NULL), glaise_clay_mass(clay), glaise_clay_undo_steps(clay),
                 glaise_clay_hash(clay)};
    s->rig.watch = check_mass;
    s->rig.user = &s->mass;
    return &s->rig;
}

// The hand has left the clay, which is whole, and one undo takes all of its work back.
static void end(scene *s) {
    rig_wait(&s->rig, 0.16);
    REQUIRE(!glaise_hands_are_working(s->rig.hands));
    assert_int_equal(judge_clay(s->rig.clay).shells, 1);
    assert_int_equal(glaise_clay_undo_steps(s->rig.clay), s->steps + 1);
    REQUIRE(glaise_clay_undo(s->rig.clay) && glaise_clay_hash(s->rig.clay) == s->hash);
    rig_end(&s->rig);
}

static glaise_bounds bounds_of(const glaise_clay *clay) {
    glaise_mesh *mesh = make_mesh(clay);
    glaise_bounds bounds = glaise_mesh_bounds(mesh);
    glaise_mesh_destroy(mesh);
    return bounds;
}

static void dig(rig *r, double depth) {
    r->inputs[GLAISE_RIGHT] = pointing_hand(60);
    place_index(&r->inputs[GLAISE_RIGHT], VEC(0, 42, 0));
    rig_wait(r, 0.02);
    rig_move(r, VEC(0, -4.4 - depth, 0), 0.3);
    rig_wait(r, 0.3);
}

TEST(the_index_digs_a_hole_with_a_rim) {
    for (int landmarks = 0; landmarks < 2; landmarks++) {
        scene s;
        rig *r = begin(&s, make_pinned_ball(0.8));
        r->as_landmarks = landmarks;
        dig(r, 15);
        CHECK_BELOW(deepest_bone(r->clay, &right_hand(r)->pose), 3); // the display lags the clay
        REQUIRE(!landmarks || right_hand(r)->pressures[GLAISE_INDEX] > 0.05);
        rig_move(r, VEC(0, 40, 0), 0.2);
        rig_wait(r, 0.15);
        CHECK_NEAR(top_at(r->clay, 0, 0), 16.5, 1.5);
        REQUIRE(top_at(r->clay, 12, 0) > sqrt(30 * 30 - 12 * 12) + 0.5);
        end(&s);
    }
}

TEST(firm_clay_is_carried_off_and_not_dented) {
    glaise_clay *clay = make_ball(30);
    CHECK_OK(glaise_clay_set_fluidity(clay, 0, &test_error));
    scene s;
    rig *r = begin(&s, clay);
    r->inputs[GLAISE_RIGHT].wrist.position = VEC(0, 50, 45);
    rig_wait(r, 0.02);
    rig_move(r, VEC(0, -30, 0), 0.4);
    rig_wait(r, 0.2);
    rig_move(r, VEC(0, 50, 0), 0.2);
    rig_wait(r, 0.15);
    glaise_bounds bounds = bounds_of(clay);
    glaise_vec3 center = glaise_vec3_lerp(bounds.min, bounds.max, 0.5);
    CHECK_BELOW(center.y, -8);
    glaise_hit hit;
    REQUIRE(glaise_clay_nearest(clay, center, &hit));
    CHECK_NEAR(hit.distance, -30, 1);
    end(&s);
}

TEST(a_flat_hand_leaves_the_prints_of_its_palm_and_of_whole_fingers) {
    scene s;
    rig *r = begin(&s, make_pinned_slab(2, 190, 230, 0.9));
    r->inputs[GLAISE_RIGHT].wrist =
        (glaise_pose){VEC(10, 35, 75), glaise_quat_from_axis_angle(VEC(1, 0, 0), 0.05)};
    rig_wait(r, 0.02);
    rig_move(r, VEC(0, -75, 0), 0.3);
    rig_wait(r, 0.5);
    glaise_vec3 marks[GLAISE_HAND_LANDMARKS];
    glaise_hand_landmarks(&right_hand(r)->pose, marks);
    rig_move(r, VEC(0, 90, 0), 0.15);
    rig_wait(r, 0.15);
    glaise_vec3 palm = glaise_vec3_lerp(marks[0], marks[9], 0.6);
    CHECK_BELOW(top_at(r->clay, palm.x, palm.z), -3);
    for (int mark = 6; mark < GLAISE_HAND_LANDMARKS; mark += 4) {
        CHECK_BELOW(top_at(r->clay, marks[mark].x, marks[mark].z), -1);
        CHECK_BELOW(top_at(r->clay, marks[mark + 1].x, marks[mark + 1].z), -1);
    }
    glaise_vec3 between = glaise_vec3_lerp(marks[7], marks[11], 0.5);
    REQUIRE(top_at(r->clay, between.x, between.z) > 0);
    double wrist_z = marks[0].z + 12;
    CHECK_BELOW(top_at(r->clay, marks[0].x, wrist_z),
                top_at(r->clay, marks[0].x + 10, wrist_z) + 0.5);
    end(&s);
}

TEST(a_tracked_hand_that_stops_in_the_clay_presses_however_fast_it_came) {
    scene s;
    rig *r = begin(&s, make_pinned_ball(0.9));
    r->as_landmarks = true;
    r->inputs[GLAISE_RIGHT].wrist.position = VEC(10, 80, 45);
    rig_wait(r, 0.05);
    rig_move(r, VEC(0, -55, 0), 0.15);
    REQUIRE(right_hand(r)->touching);
    rig_wait(r, 0.7);
    rig_move(r, VEC(0, 70, 0), 0.2);
    rig_wait(r, 0.15);
    CHECK_BELOW(top_at(r->clay, 0, 0), 24);
    end(&s);
}

static void pinch_bar(rig *r, double pressure) {
    place_pinch(&r->inputs[GLAISE_RIGHT], 0.7, VEC(0, 0, 0));
    rig_wait(r, 0.02);
    rig_squeeze(r, PINCH, pressure, 0.3);
    rig_wait(r, 0.3);
}

static void open_and_leave(rig *r) {
    rig_squeeze(r, 0, 0, 0.15);
    REQUIRE(!right_hand(r)->holding);
    rig_move(r, glaise_quat_rotate(r->inputs[GLAISE_RIGHT].wrist.rotation, VEC(0, 70, 0)), 0.15);
}

TEST(thumb_and_index_pinch_a_bar_flat_but_not_through) {
    scene s;
    rig *r = begin(&s, make_pinned_bar(10, 0.8));
    pinch_bar(r, 1);
    glaise_vec3 thumb = right_hand(r)->fingertips[GLAISE_THUMB];
    glaise_vec3 index = right_hand(r)->fingertips[GLAISE_INDEX];
    open_and_leave(r);
    rig_let_go(r);
    glaise_hit faces[2];
    REQUIRE(glaise_clay_pick(r->clay, thumb, glaise_vec3_sub(index, thumb), &faces[0]));
    REQUIRE(glaise_clay_pick(r->clay, index, glaise_vec3_sub(thumb, index), &faces[1]));
    CHECK_NEAR(glaise_vec3_distance(thumb, index) - faces[0].distance - faces[1].distance, 4, 2);
    glaise_bounds bounds = bounds_of(r->clay);
    REQUIRE(bounds.max.y - bounds.min.y > 22);
    end(&s);
}

TEST(a_pinch_stretches_a_pinned_bar_and_opening_lets_go) {
    for (int landmarks = 0; landmarks < 2; landmarks++) {
        scene s;
        rig *r = begin(&s, make_pinned_bar(10, 0.3));
        r->as_landmarks = landmarks;
        pinch_bar(r, 0.8);
        double end_before = bounds_of(r->clay).max.x;
        rig_move(r, VEC(30, 0, 0), 0.4);
        REQUIRE(right_hand(r)->holding && right_hand(r)->force.x < -0.5);
        rig_wait(r, 0.3);
        open_and_leave(r);
        rig_let_go(r);
        CHECK_NEAR(bounds_of(r->clay).max.x - end_before, 30, 4);
        CHECK_NEAR(bounds_of(r->clay).min.x, -80, 0.05);
        double neck = INFINITY;
        for (int x = -40; x < 10; x += 2) {
            neck = fmin(neck, top_at(r->clay, x, 0));
        }
        CHECK_BELOW(neck, 8.5);
        end(&s);
    }
}

TEST(a_quick_pull_along_the_pinch_still_takes_hold) {
    scene s;
    rig *r = begin(&s, make_pinned_bar(10, 0.8));
    pinch_bar(r, 0.68);
    rig_move(r, VEC(0, 0, -15), 0.05);
    REQUIRE(right_hand(r)->holding);
    open_and_leave(r);
    end(&s);
}

TEST(a_pinch_bends_a_pinned_bar) {
    scene s;
    rig *r = begin(&s, make_pinned_bar(10, 0.1));
    pinch_bar(r, 0.8);
    glaise_hand_input to = r->inputs[GLAISE_RIGHT];
    to.wrist.rotation = glaise_quat_from_axis_angle(VEC(0, 0, 1), 0.8);
    place_pinch(&to, 0.7, VEC(-7, 22, 0));
    rig_glide(r, to, 0.5);
    rig_wait(r, 0.3);
    open_and_leave(r);
    rig_let_go(r);
    REQUIRE(bounds_of(r->clay).max.y > 35);
    CHECK_NEAR(top_at(r->clay, -60, 0), 10, 0.05);
    end(&s);
}

static double roughness(const glaise_clay *clay) {
    double low = INFINITY;
    double high = -INFINITY;
    for (int x = -32; x <= -8; x++) {
        glaise_hit hit;
        REQUIRE(glaise_clay_pick(clay, VEC(x, 0, -60), VEC(0, 0, 1), &hit));
        low = fmin(low, hit.distance);
        high = fmax(high, hit.distance);
    }
    return high - low;
}

TEST(a_light_pinch_slides_along_a_bar_and_smooths_it) {
    glaise_clay *clay = make_pinned_bar(11, 0.9);
    for (int x = -36; x < 0; x += 12) {
        glaise_shape ring = glaise_torus(VEC(x, 0, 0), 10.5, 3);
        ring.rotation = glaise_quat_from_axis_angle(VEC(0, 0, 1), GLAISE_PI / 2);
        add_shape(clay, ring);
    }
    double before = roughness(clay);
    scene s;
    rig *r = begin(&s, clay);
    place_pinch(&r->inputs[GLAISE_RIGHT], 0.5, VEC(-42, 0, 0));
    r->inputs[GLAISE_RIGHT].pressures[GLAISE_THUMB] =
        r->inputs[GLAISE_RIGHT].pressures[GLAISE_INDEX] = 0.3;
    rig_wait(r, 0.02);
    rig_squeeze(r, PINCH, 0.52, 0.2);
    rig_move(r, VEC(45, 0, 0), 0.9);
    REQUIRE(!right_hand(r)->holding);
    open_and_leave(r);
    rig_let_go(r);
    CHECK_BELOW(roughness(clay), before / 2);
    end(&s);
}

TEST(two_hands_pull_a_free_bar_apart_in_one_stroke) {
    glaise_clay *clay = make_clay(test_context, 1.5);
    add_shape(clay, glaise_capsule(VEC(-75, 0, 0), VEC(75, 0, 0), 10));
    CHECK_OK(glaise_clay_set_fluidity(clay, 0.3, &test_error));
    scene s;
    rig *r = begin(&s, clay);
    r->inputs[GLAISE_LEFT].form = GLAISE_FORM_PRESSURES;
    place_pinch(&r->inputs[GLAISE_LEFT], 0.7, VEC(-65, 0, 0));
    place_pinch(&r->inputs[GLAISE_RIGHT], 0.7, VEC(65, 0, 0));
    glaise_hand_input left = r->inputs[GLAISE_LEFT];
    left.pressures[GLAISE_THUMB] = left.pressures[GLAISE_INDEX] = 0.8;
    rig_glide(r, left, 0.3);
    rig_squeeze(r, PINCH, 0.8, 0.3);
    rig_wait(r, 0.2);
    glaise_bounds before = bounds_of(clay);
    rig_move(r, VEC(30, 0, 0), 0.4);
    rig_wait(r, 0.3);
    REQUIRE(right_hand(r)->holding && r->state->hands[GLAISE_LEFT].holding);
    open_and_leave(r);
    left.form = GLAISE_FORM_LOST;
    rig_glide(r, left, 0.2);
    CHECK_NEAR(bounds_of(clay).max.x - before.max.x, 30, 4);
    CHECK_NEAR(bounds_of(clay).min.x - before.min.x, 0, 3);
    end(&s);
}

// Against the same press, ended without moving the hand.
static double harm_of_letting_go(double pressure, glaise_vec3 aim, bool by_wrist) {
    glaise_clay *results[2];
    for (int lets_go = 0; lets_go < 2; lets_go++) {
        rig r = rig_start(make_pinned_ball(0.8), NULL);
        glaise_hand_input *input = &r.inputs[GLAISE_RIGHT];
        input->pressures[GLAISE_INDEX] = pressure;
        place_index(input, aim);
        input->pressures[GLAISE_INDEX] = 0;
        rig_wait(&r, 0.02);
        rig_squeeze(&r, INDEX_ONLY, pressure, 0.4);
        rig_wait(&r, 1);
        CHECK_BELOW(glaise_vec3_norm(right_hand(&r)->fingertips[GLAISE_INDEX]), 24);
        if (lets_go) {
            input->pressures[GLAISE_INDEX] = 0;
            rig_move(&r, VEC(0, by_wrist ? 60 : 0, 0), 0.06);
            rig_wait(&r, 0.5);
        }
        rig_let_go(&r);
        results[lets_go] = copy_of(r.clay);
        rig_end(&r);
    }
    double harm = deviation_between(results[0], results[1]).most;
    glaise_clay_destroy(results[0]);
    glaise_clay_destroy(results[1]);
    return harm;
}

TEST(letting_go_of_a_deep_press_at_once_spares_the_walls) {
    CHECK_BELOW(harm_of_letting_go(0.45, VEC(0, 15, -12), false), 0.2);
    CHECK_BELOW(harm_of_letting_go(0.45, VEC(0, 15, -12), true), 0.2);
    CHECK_BELOW(harm_of_letting_go(1, VEC(1, 12, 10), false), 0.2); // hooked under its rim
}

TEST(a_hand_that_jumps_or_is_lost_does_not_slash_the_clay) {
    for (int lost = 0; lost < 2; lost++) {
        scene s;
        rig *r = begin(&s, make_pinned_ball(1));
        glaise_hand_input *input = &r->inputs[GLAISE_RIGHT];
        *input = pointing_hand(60);
        place_index(input, VEC(-70, 15, 0));
        rig_wait(r, 0.05);
        if (lost) {
            input->form = GLAISE_FORM_LOST;
            rig_move(r, VEC(140, 0, 0), 0.2);
            REQUIRE(!right_hand(r)->present);
            input->form = GLAISE_FORM_PRESSURES;
        }
        place_index(input, VEC(70, 15, 0));
        rig_wait(r, 0.2);
        CHECK_BELOW(glaise_vec3_distance(right_hand(r)->fingertips[GLAISE_INDEX], VEC(70, 15, 0)),
                    1);
        place_index(input, VEC(0, 15, 0));
        rig_wait(r, 0.3);
        rig_let_go(r);
        REQUIRE(glaise_clay_hash(r->clay) == s.hash);
        rig_end(r);
    }
}

TEST(the_buttons_add_remove_and_pin) {
    rig r = rig_start(make_pinned_slab(1, 70, 50, 0.8), NULL);
    glaise_hand_input *input = &r.inputs[GLAISE_RIGHT];
    *input = pointing_hand(15);
    place_index(input, VEC(-20, 14, 0));
    rig_wait(&r, 0.02);
    double volume = glaise_clay_volume(r.clay);
    input->buttons = GLAISE_HAND_ADD;
    rig_move(&r, VEC(40, 0, 0), 0.3);
    input->buttons = 0;
    rig_move(&r, VEC(0, 30, 0), 0.3);
    REQUIRE(glaise_clay_volume(r.clay) > volume + 2000 && top_at(r.clay, 0, -2) > 5);
    assert_int_equal(judge_clay(r.clay).shells, 1);
    REQUIRE(glaise_clay_undo(r.clay) && glaise_clay_volume(r.clay) == volume);

    glaise_hand_input to = pointing_hand(60);
    place_index(&to, VEC(0, 25, 0));
    rig_glide(&r, to, 0.2);
    input->buttons = GLAISE_HAND_REMOVE;
    rig_move(&r, VEC(0, -27, 0), 0.4);
    rig_wait(&r, 0.2);
    input->buttons = GLAISE_HAND_PIN;
    rig_wait(&r, 0.05);
    CHECK_BELOW(glaise_clay_volume(r.clay), volume - 800);
    CHECK_BELOW(top_at(r.clay, 12, 0), 0.3); // no rim
    size_t count;
    const glaise_pin *pins = glaise_clay_pins(r.clay, &count);
    assert_int_equal(count, 2);
    CHECK_BELOW(glaise_vec3_distance(pins[1].center, right_hand(&r)->fingertips[GLAISE_INDEX]), 10);
    rig_end(&r);
}

TEST(the_result_is_the_same_for_any_threads_and_vector_path) {
    uint64_t hashes[2];
    glaise_vec3 forces[2];
    for (int plain = 0; plain < 2; plain++) {
        glaise_context *context = make_context(plain ? 1 : 3, plain);
        glaise_clay *clay = make_clay(context, 1.5);
        add_shape(clay, glaise_sphere(VEC(0, 0, 0), 30));
        uint64_t before = glaise_clay_hash(clay);
        rig r = rig_start(clay, NULL);
        dig(&r, 8);
        forces[plain] = right_hand(&r)->force;
        rig_let_go(&r);
        hashes[plain] = glaise_clay_hash(clay);
        REQUIRE(hashes[plain] != before);
        rig_end(&r);
        glaise_context_destroy(context);
    }
    REQUIRE(hashes[0] == hashes[1] && glaise_vec3_distance(forces[0], forces[1]) == 0);
}

TEST(destroying_the_hands_takes_back_the_stroke_under_way) {
    scene s;
    rig *r = begin(&s, make_pinned_ball(0.8));
    dig(r, 5);
    REQUIRE(glaise_hands_are_working(r->hands));
    glaise_hands_destroy(r->hands);
    REQUIRE(glaise_clay_hash(r->clay) == s.hash && glaise_clay_undo_steps(r->clay) == s.steps);
    glaise_clay_destroy(r->clay);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_index_digs_a_hole_with_a_rim),
        cmocka_unit_test(firm_clay_is_carried_off_and_not_dented),
        cmocka_unit_test(a_flat_hand_leaves_the_prints_of_its_palm_and_of_whole_fingers),
        cmocka_unit_test(a_tracked_hand_that_stops_in_the_clay_presses_however_fast_it_came),
        cmocka_unit_test(thumb_and_index_pinch_a_bar_flat_but_not_through),
        cmocka_unit_test(a_pinch_stretches_a_pinned_bar_and_opening_lets_go),
        cmocka_unit_test(a_quick_pull_along_the_pinch_still_takes_hold),
        cmocka_unit_test(a_pinch_bends_a_pinned_bar),
        cmocka_unit_test(a_light_pinch_slides_along_a_bar_and_smooths_it),
        cmocka_unit_test(two_hands_pull_a_free_bar_apart_in_one_stroke),
        cmocka_unit_test(letting_go_of_a_deep_press_at_once_spares_the_walls),
        cmocka_unit_test(a_hand_that_jumps_or_is_lost_does_not_slash_the_clay),
        cmocka_unit_test(the_buttons_add_remove_and_pin),
        cmocka_unit_test(the_result_is_the_same_for_any_threads_and_vector_path),
        cmocka_unit_test(destroying_the_hands_takes_back_the_stroke_under_way),
    };
    return RUN_TESTS(tests);
}
