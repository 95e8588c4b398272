// Hand mode, with the real force loop and clay thread, and no window.
#include "support/clay.h"
#include "support/workspace.h"

#include "hand/hand_mode.h"

#include <time.h>

typedef struct desk {
    session *session;
    view_camera camera;
    hand_mode *hand;
    pointer_event pointer;
    int failures;
} desk;

static void count_failure(void *user, bool is_failure, const char *text) {
    ((desk *)user)->failures += is_failure;
    print_message("%s\n", text);
}

static rig_sight poll(desk *d) {
    nanosleep(&(struct timespec){0, 2000000}, NULL);
    if (session_poll(d->session, &(session_listener){.message = count_failure, .user = d})) {
        hand_mode_refresh(d->hand);
    }
    return rig_look(hand_mode_rig(d->hand));
}

static const glaise_clay *clay_of(const desk *d) {
    return session_now(d->session)->active->clay;
}

// However slow the machine, within half a minute.
#define UNTIL(d, condition)                                                                        \
    for (int tries = 0; poll(d), !(condition); tries++) {                                          \
        REQUIRE(tries < 15000);                                                                    \
    }

static rig_sight sight(desk *d) {
    return rig_look(hand_mode_rig(d->hand));
}

// By the hands' own clock.
static void wait_for(desk *d, double seconds) {
    double from = sight(d).seconds;
    UNTIL(d, sight(d).seconds > from + seconds);
}

static void open_desk(desk *d, session_start start) {
    *d = (desk){.camera = view_camera_make(800, 600), .pointer = {400, 300}};
    CHECK_OK(session_create(&(session_def){0}, &d->session, &test_error));
    d->hand = hand_mode_create(d->session, &d->camera);
    REQUIRE(d->hand);
    session_new(d->session, start);
    session_set_cell(d->session, 1.5);
    session_wait(d->session);
    poll(d);
    view_camera_look_from(&d->camera, VIEW_FRONT);
    view_camera_frame(&d->camera, session_now(d->session)->active->bounds);
    hand_mode_set_on(d->hand, true);
    UNTIL(d, sight(d).present[GLAISE_RIGHT]);
}

static void close_desk(desk *d) {
    assert_int_equal(d->failures, 0);
    hand_mode_destroy(d->hand);
    session_destroy(d->session, true);
}

static double front_of(const desk *d, const glaise_clay *clay) {
    view_ray ray = view_camera_ray(&d->camera, 400, 300);
    glaise_hit hit;
    REQUIRE(glaise_clay_pick(clay, ray.origin, ray.direction, &hit));
    return hit.point.z;
}

static void move_by(desk *d, double dx, double dy) {
    d->pointer.x += dx;
    d->pointer.y += dy;
    hand_mode_motion(d->hand, &d->pointer);
}

static void settle(desk *d) {
    hand_mode_lift(d->hand);
    wait_for(d, 0.4);
    hand_mode_set_on(d->hand, false);
    session_wait(d->session);
    poll(d);
}

TEST(hovering_leaves_no_mark_and_a_press_dents_where_the_pointer_is) {
    desk d;
    open_desk(&d, SESSION_BALL);
    glaise_clay *before = copy_of(clay_of(&d));
    for (int i = 0; i < 4; i++) {
        move_by(&d, i % 3 ? -150 : 150, 0);
        wait_for(&d, 0.1);
    }
    wait_for(&d, 0.2);
    REQUIRE(glaise_clay_hash(clay_of(&d)) == glaise_clay_hash(before));
    REQUIRE(!hand_mode_press(d.hand, &(pointer_event){5, 5, 0, false, false, 0}));
    REQUIRE(hand_mode_press(d.hand, &d.pointer));
    UNTIL(&d, front_of(&d, clay_of(&d)) < front_of(&d, before) - 3);
    settle(&d);
    REQUIRE(glaise_clay_mass(clay_of(&d)) == glaise_clay_mass(before));
    session_undo(d.session);
    UNTIL(&d, glaise_clay_hash(clay_of(&d)) == glaise_clay_hash(before));
    glaise_clay_destroy(before);
    close_desk(&d);
}

TEST(a_pinch_takes_hold_and_pulls) {
    desk d;
    open_desk(&d, SESSION_BAR);
    glaise_bounds before = session_now(d.session)->active->bounds;
    REQUIRE(hand_mode_key(d.hand, '3', true) && hand_mode_settings(d.hand).action == HAND_PINCH);
    move_by(&d, 1, 0);
    wait_for(&d, 0.3);
    REQUIRE(hand_mode_press(d.hand, &d.pointer));
    move_by(&d, 0, -60);
    UNTIL(&d, sight(&d).holding);
    UNTIL(&d, session_now(d.session)->active->bounds.max.y > before.max.y + 8);
    settle(&d);
    close_desk(&d);
}

TEST(a_pinch_takes_hold_of_a_broad_surface_too) {
    desk d;
    open_desk(&d, SESSION_BALL);
    d.pointer.modifiers = WITH_SHIFT;
    move_by(&d, 1, 0);
    wait_for(&d, 0.3);
    REQUIRE(hand_mode_press(d.hand, &d.pointer));
    move_by(&d, 0, -40);
    UNTIL(&d, sight(&d).holding);
    close_desk(&d);
}

TEST(the_keys_add_remove_and_pin) {
    for (uint32_t key = '5'; key <= '7'; key++) {
        desk d;
        open_desk(&d, SESSION_BALL);
        double volume = glaise_clay_volume(clay_of(&d));
        size_t pins_before;
        size_t pins;
        glaise_clay_pins(clay_of(&d), &pins_before);
        REQUIRE(hand_mode_key(d.hand, key, true) && hand_mode_press(d.hand, &d.pointer));
        UNTIL(&d, (glaise_clay_pins(clay_of(&d), &pins),
                   key == '5'   ? glaise_clay_volume(clay_of(&d)) > volume + 20
                   : key == '6' ? glaise_clay_volume(clay_of(&d)) < volume - 20
                                : pins == pins_before + 1));
        close_desk(&d);
    }
}

TEST(the_clutch_holds_the_wrist_and_carry_mode_turns_the_clay) {
    desk d;
    open_desk(&d, SESSION_BALL);
    wait_for(&d, 0.1);
    glaise_vec3 wrist = sight(&d).poses[GLAISE_RIGHT].wrist.position;
    hand_mode_key(d.hand, ' ', true);
    move_by(&d, 80, 0);
    wait_for(&d, 0.1);
    CHECK_BELOW(glaise_vec3_distance(sight(&d).poses[GLAISE_RIGHT].wrist.position, wrist), 0.1);
    move_by(&d, -80, 0);
    hand_mode_key(d.hand, '0', true);
    hand_mode_key(d.hand, ' ', false);
    move_by(&d, 100, 0);
    glaise_quat turn = glaise_quat_from_axis_angle(VEC(0, 1, 0), 0.8);
    UNTIL(&d, glaise_quat_angle(session_now(d.session)->active->pose.rotation, turn) < 0.01);
    CHECK_BELOW(glaise_vec3_distance(sight(&d).poses[GLAISE_RIGHT].wrist.position, wrist), 1);
    close_desk(&d);
}

TEST(a_recorded_take_plays_back_to_the_same_dent) {
    desk d;
    open_desk(&d, SESSION_BALL);
    double untouched = front_of(&d, clay_of(&d));
    hand_rig *rig = hand_mode_rig(d.hand);
    rig_record(rig, true);
    UNTIL(&d, sight(&d).recording && sight(&d).has_take);
    REQUIRE(hand_mode_press(d.hand, &d.pointer));
    UNTIL(&d, front_of(&d, clay_of(&d)) < untouched - 4);
    for (uint64_t hash = 0; hash != glaise_clay_hash(clay_of(&d));) {
        hash = glaise_clay_hash(clay_of(&d));
        wait_for(&d, 0.4);
    }
    hand_mode_lift(d.hand);
    wait_for(&d, 0.3);
    rig_record(rig, false);
    rig_save_take(rig, "dent.csv");
    session_wait(d.session);
    poll(&d);
    double dented = front_of(&d, clay_of(&d));
    session_undo(d.session);
    UNTIL(&d, front_of(&d, clay_of(&d)) == untouched);
    rig_play(rig, "dent.csv");
    session_wait(d.session);
    UNTIL(&d, !sight(&d).playing);
    settle(&d);
    CHECK_NEAR(front_of(&d, clay_of(&d)), dented, 1.5);
    rig_play(rig, "dent.csv");
    UNTIL(&d, d.failures == 1); // the hand is put away
    d.failures = 0;
    close_desk(&d);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hovering_leaves_no_mark_and_a_press_dents_where_the_pointer_is),
        cmocka_unit_test(a_pinch_takes_hold_and_pulls),
        cmocka_unit_test(a_pinch_takes_hold_of_a_broad_surface_too),
        cmocka_unit_test(the_keys_add_remove_and_pin),
        cmocka_unit_test(the_clutch_holds_the_wrist_and_carry_mode_turns_the_clay),
        IN_WORKSPACE(a_recorded_take_plays_back_to_the_same_dent),
    };
    return RUN_TESTS(tests);
}
