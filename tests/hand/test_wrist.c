// The clutch and the wrist's modes.
#include "support/hands.h"

static rig in_the_air(void) {
    rig r = rig_start(make_ball(10), NULL);
    r.inputs[GLAISE_RIGHT].wrist.position = VEC(0, 300, 0);
    rig_wait(&r, 0.01);
    return r;
}

static void move_and_turn(rig *r, glaise_vec3 by, glaise_quat turn) {
    glaise_hand_input to = r->inputs[GLAISE_RIGHT];
    to.wrist.position = glaise_vec3_add(to.wrist.position, by);
    to.wrist.rotation = glaise_quat_multiply(turn, to.wrist.rotation);
    rig_glide(r, to, 0.2);
    rig_wait(r, 0.005);
}

static void check_wrist(const rig *r, glaise_vec3 position, glaise_quat rotation) {
    CHECK_BELOW(glaise_vec3_distance(right_hand(r)->pose.wrist.position, position), 1e-6);
    CHECK_BELOW(glaise_quat_angle(right_hand(r)->pose.wrist.rotation, rotation), 1e-6);
}

TEST(after_the_clutch_the_hand_goes_on_from_where_it_was_and_turns_about_itself) {
    rig r = in_the_air();
    glaise_quat turn = glaise_quat_from_axis_angle(VEC(1, 2, 0), 0.9);
    r.inputs[GLAISE_RIGHT].buttons = GLAISE_HAND_CLUTCH;
    move_and_turn(&r, VEC(150, 0, 80), turn);
    double open = right_hand(&r)->fingertips[GLAISE_INDEX].y;
    rig_squeeze(&r, INDEX_ONLY, 1, 0.1);
    CHECK_BELOW(right_hand(&r)->fingertips[GLAISE_INDEX].y, open - 30);
    r.inputs[GLAISE_RIGHT].wrist.position.x += 900; // put down, and picked up elsewhere
    rig_wait(&r, 0.01);
    r.inputs[GLAISE_RIGHT].buttons = 0;
    rig_wait(&r, 0.01);
    check_wrist(&r, VEC(0, 300, 0), glaise_quat_identity());
    turn = glaise_quat_from_axis_angle(VEC(0, 1, 3), 0.7);
    move_and_turn(&r, VEC(5, 6, 7), turn);
    check_wrist(&r, VEC(5, 306, 7), turn);
    rig_end(&r);
}

TEST(wrist_mode_only_turns_and_plane_mode_stays_in_its_plane) {
    rig r = in_the_air();
    glaise_quat turn = glaise_quat_from_axis_angle(VEC(1, 2, 0), 0.5);
    r.inputs[GLAISE_RIGHT].mode = GLAISE_WRIST_TURN;
    move_and_turn(&r, VEC(30, 40, 50), turn);
    check_wrist(&r, VEC(0, 300, 0), turn);
    r.inputs[GLAISE_RIGHT].mode = GLAISE_WRIST_PLANE;
    move_and_turn(&r, VEC(30, 40, 50), glaise_quat_identity());
    check_wrist(&r, VEC(30, 300, 50), turn);
    r.inputs[GLAISE_RIGHT].mode = GLAISE_WRIST_FREE;
    move_and_turn(&r, VEC(0, 1, 0), glaise_quat_identity());
    check_wrist(&r, VEC(30, 301, 50), turn);
    rig_end(&r);
}

TEST(carry_mode_brings_the_clay_to_a_still_hand) {
    rig r = rig_start(make_pinned_ball(1), NULL);
    glaise_hand_input *input = &r.inputs[GLAISE_RIGHT];
    *input = pointing_hand(60);
    place_index(input, VEC(0, 60, 0));
    rig_wait(&r, 0.01);
    glaise_pose wrist = input->wrist;
    input->mode = GLAISE_WRIST_CARRY;
    glaise_quat turn = glaise_quat_from_axis_angle(VEC(0, 0, 1), GLAISE_PI / 2);
    glaise_hand_input to = *input;
    to.wrist.rotation = glaise_quat_multiply(turn, wrist.rotation);
    rig_glide(&r, to, 0.3);
    rig_wait(&r, 0.02);
    check_wrist(&r, wrist.position, wrist.rotation);
    CHECK_BELOW(glaise_quat_angle(r.state->clay.rotation, turn), 1e-6);
    CHECK_BELOW(glaise_vec3_norm(r.state->clay.position), 0.01); // it turns about its middle
    rig_move(&r, VEC(0, 32, 0), 0.4);
    CHECK_BELOW(right_hand(&r)->force.y, -0.1); // the device holds the clay, which is pushed back
    rig_wait(&r, 0.3);
    rig_let_go(&r);
    glaise_hit hit;
    REQUIRE(glaise_clay_pick(r.clay, VEC(100, 0, 0), VEC(-1, 0, 0), &hit));
    CHECK_NEAR(hit.point.x, 21.5, 2);
    CHECK_NEAR(top_at(r.clay, 0, 0), 30, 0.01);
    rig_end(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            after_the_clutch_the_hand_goes_on_from_where_it_was_and_turns_about_itself),
        cmocka_unit_test(wrist_mode_only_turns_and_plane_mode_stays_in_its_plane),
        cmocka_unit_test(carry_mode_brings_the_clay_to_a_still_hand),
    };
    return RUN_TESTS(tests);
}
