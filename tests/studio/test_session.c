// The clay thread: order, cancelling, history across pieces, and activities.
#include "desk.h"
#include "support/clay.h"

#include <stdatomic.h>

static void groove(desk *d) {
    desk_drag(d, VEC(-10, 5, 38), VEC(10, -5, 38), 20, 0);
}

TEST(a_stroke_that_waited_is_the_same_as_one_that_kept_up) {
    desk *d = desk_open();
    pointer_event from = desk_over(d, VEC(-10, 5, 38), 0);
    uint64_t hashes[2];
    for (int waits = 0; waits < 2; waits++) {
        if (waits) {
            session_undo(d->session);
            desk_settle(d);
            desk_hold_clay(d);
        }
        for (int event = 0; event < 40; event++) {
            pointer_event at = {.x = from.x + 7 * (event % 20), .y = from.y + event};
            (event % 20 ? input_motion(d->input, &at) : input_press(d->input, BUTTON_LEFT, &at));
            if (!waits) {
                desk_settle(d);
            }
        }
        input_interrupt(d->input);
        desk_release_clay();
        hashes[waits] = desk_hash(d);
        desk_check_display(d);
        session_undo(d->session);
        assert_int_not_equal(desk_hash(d), hashes[waits]);
    }
    assert_int_equal(hashes[0], hashes[1]);
    desk_close(d);
}

TEST(escape_takes_back_an_open_stroke_and_one_that_is_catching_up) {
    desk *d = desk_open();
    uint64_t ball = desk_hash(d);
    desk_press_and_move(d, desk_over(d, VEC(0, 0, 40), 0), desk_over(d, VEC(9, 0, 39), 0), 5);
    assert_int_not_equal(desk_hash(d), ball);
    assert_true(input_key(d->input, KEY_ESCAPE, 0));
    input_motion(d->input, &(pointer_event){.x = 480, .y = 380});
    input_lift(d->input, BUTTON_LEFT, &(pointer_event){.x = 480, .y = 380});
    assert_int_equal(desk_hash(d), ball);

    desk_hold_clay(d);
    groove(d);
    assert_true(input_key(d->input, KEY_ESCAPE, 0));
    desk_release_clay();
    assert_int_equal(desk_hash(d), ball);
    const session_state *now = desk_settle(d);
    assert_false(now->modified || now->can_undo || now->can_redo);
    desk_check_display(d);

    groove(d);
    uint64_t grooved = desk_hash(d);
    assert_false(input_key(d->input, KEY_ESCAPE, 0));
    assert_int_equal(desk_hash(d), grooved);
    assert_int_equal(d->failures, 0);
    desk_close(d);
}

TEST(a_long_job_shows_progress_and_can_be_cancelled) {
    desk *d = desk_open();
    uint64_t ball = desk_hash(d);
    desk_hold_clay(d);
    groove(d);
    DESK_UNTIL(d, session_now(d->session)->progress.running);
    assert_string_equal(session_now(d->session)->progress.title, "Holding");
    session_cancel_job(d->session);
    assert_int_not_equal(desk_hash(d), ball); // what was queued behind it still ran
    assert_false(desk_settle(d)->progress.running);
    assert_int_equal(d->failures, 0);
    desk_close(d);
}

static glaise_status dent_and_fail(void *user, glaise_clay *clay, const glaise_monitor *monitor,
                                   glaise_error *error) {
    (void)user;
    glaise_shape bite = glaise_sphere(VEC(0, 0, 40), 5);
    glaise_clay_carve(clay, &bite, 0, monitor, error);
    return glaise_clay_set_fluidity(clay, 7, error);
}

TEST(a_failure_is_told_and_taken_back) {
    desk *d = desk_open();
    uint64_t ball = desk_hash(d);
    session_run(d->session, "Biting", dent_and_fail, NULL);
    session_set_cell(d->session, 1e-4);
    session_join_piece(d->session, session_now(d->session)->active->id, 0);
    assert_int_equal(desk_hash(d), ball);
    assert_int_equal(d->failures, 3);
    CHECK_HOLDS(d->said, "luidity");
    session_delete_piece(d->session, session_now(d->session)->active->id);
    session_hollow(d->session, 2, 0);
    assert_null(desk_settle(d)->active);
    CHECK_HOLDS(d->said, "There is no clay");
    desk_close(d);
}

static uint64_t document_hash(desk *d) {
    const session_state *now = desk_settle(d);
    uint64_t hash = 0;
    for (const piece_state *p = now->pieces; p < now->pieces + now->piece_count; p++) {
        size_t pins;
        glaise_clay_pins(p->clay, &pins);
        hash = hash * 31 + glaise_clay_hash(p->clay) + p->id * 7 + p->hidden + 1000 * pins +
               (uint64_t)p->name[0] * 100000;
    }
    return hash;
}

static void do_anything(desk *d, uint64_t *seed) {
    session *s = d->session;
    const session_state *now = desk_settle(d);
    int choice = now->piece_count ? (int)(random_bits(seed) % 9) : -1;
    const piece_state *any = choice < 0 ? NULL : &now->pieces[random_bits(seed) % now->piece_count];
    if (!any) {
        session_add_piece(s, SESSION_BAR);
    } else if (choice == 0) {
        session_duplicate_piece(s, any->id);
    } else if (choice == 1 && now->piece_count > 1) {
        session_delete_piece(s, any->id);
    } else if (choice == 2) {
        session_hide_piece(s, any->id, !any->hidden);
    } else if (choice == 3) {
        session_rename_piece(s, any->id, any->name[0] == 'x' ? "y" : "x");
    } else if (choice == 4 && any != now->active) {
        session_join_piece(s, any->id, 0);
    } else if (choice == 5) {
        session_set_pin(s, SIZE_MAX, (glaise_pin){random_direction(seed), 5});
    } else {
        session_choose_piece(s, any->id);
        glaise_vec3 way = random_direction(seed);
        glaise_vec3 middle = glaise_clay_symmetry(any->clay).center;
        session_begin_gesture(
            s, &(gesture_def){.brush = GLAISE_BRUSH_CARVE, .radius = 12, .strength = 1},
            &(gesture_sample){.origin = middle, .direction = way, .pressure = 1});
        session_end_gesture(s);
    }
}

TEST(undo_goes_back_through_all_the_pieces_in_the_order_of_the_work) {
    enum { STEPS = 30 };
    desk *d = desk_open();
    session_set_cell(d->session, 2);
    uint64_t seed = 5;
    uint64_t hashes[STEPS + 1] = {document_hash(d)};
    for (int step = 1; step <= STEPS; step++) {
        do_anything(d, &seed);
        hashes[step] = document_hash(d);
        assert_int_not_equal(hashes[step], hashes[step - 1]);
    }
    desk_check_display(d);
    for (int step = STEPS; step-- > 0;) {
        session_undo(d->session);
        assert_int_equal(document_hash(d), hashes[step]);
    }
    desk_check_display(d);
    for (int step = 1; step <= STEPS; step++) {
        session_redo(d->session);
        assert_int_equal(document_hash(d), hashes[step]);
    }
    assert_false(desk_settle(d)->can_redo);
    desk_check_display(d);
    assert_int_equal(d->failures, 0);
    desk_close(d);
}

TEST(pieces_are_cut_split_subtracted_and_hollowed) {
    desk *d = desk_open();
    session *s = d->session;
    session_set_cell(s, 1);
    int64_t ball = glaise_clay_mass(desk_clay(d));
    session_hollow(s, 4, 0);
    CHECK_NEAR((double)glaise_clay_mass(desk_clay(d)) / (double)ball, 1 - pow(0.9, 3), 0.01);
    session_undo(s);
    glaise_cut_def cut = glaise_cut_defaults();
    cut.plane.point.y = 10;
    session_cut(s, &cut);
    int64_t halves = glaise_clay_mass(desk_clay(d));
    session_split_piece(s, session_now(s)->active->id);
    const session_state *now = desk_settle(d);
    assert_int_equal(now->piece_count, 2);
    assert_string_equal(now->pieces[1].name, "Ball 2");
    assert_int_equal(glaise_clay_mass(now->pieces[0].clay) + glaise_clay_mass(now->pieces[1].clay),
                     halves);
    piece_id top = now->pieces[1].id;
    int64_t bottom = glaise_clay_mass(now->active->clay);
    glaise_move up = glaise_move_defaults();
    up.offset.y = 20;
    session_move_piece(s, &up);
    session_subtract_piece(s, top, 0);
    assert_true(glaise_clay_mass(desk_clay(d)) < bottom * 9 / 10);
    assert_true(state_find_piece(desk_settle(d), top)->hidden);
    desk_check_display(d);
    desk_close(d);
}

// It bites the clay once, and meshes the bite itself.
typedef struct biter {
    glaise_clay *clay;
    glaise_mesher *mesher;
    atomic_int begun, ended, bites;
    bool busy;
} biter;

static glaise_status begin_biting(void *user, glaise_clay *clay, glaise_error *error) {
    biter *b = user;
    b->clay = clay;
    b->begun++;
    glaise_mesher_create(&b->mesher, error);
    activity_step shown;
    return glaise_mesher_update(b->mesher, clay, &shown.patches, &shown.patch_count, error);
}

static glaise_status bite(void *user, activity_step *step, glaise_error *error) {
    biter *b = user;
    if (b->bites) {
        return GLAISE_OK;
    }
    glaise_shape mouth = glaise_sphere(VEC(0, 0, 46), 9);
    glaise_clay_add(b->clay, &mouth, 0, NULL, error);
    step->has_patches = b->busy = true;
    b->bites++;
    return glaise_mesher_update(b->mesher, b->clay, &step->patches, &step->patch_count, error);
}

static void settle_bite(void *user) {
    ((biter *)user)->busy = false;
}

static bool is_biting(void *user) {
    return ((biter *)user)->busy;
}

static void end_biting(void *user) {
    biter *b = user;
    b->ended += glaise_clay_mass(b->clay) > 0; // the clay must still be there
    glaise_mesher_destroy(b->mesher);
}

TEST(an_activity_is_settled_undone_and_moved_to_the_next_piece) {
    desk *d = desk_open();
    uint64_t ball = desk_hash(d);
    biter b = {0};
    session_set_activity(d->session, &(session_activity){.begin = begin_biting,
                                                         .step = bite,
                                                         .settle = settle_bite,
                                                         .end = end_biting,
                                                         .is_busy = is_biting,
                                                         .user = &b});
    DESK_UNTIL(d, session_now(d->session)->active->bounds.max.z > 54);
    desk_check_display(d);
    session_undo(d->session);
    assert_int_equal(desk_hash(d), ball);
    assert_true(desk_settle(d)->can_redo);
    desk_check_display(d);
    assert_int_equal(b.begun, 1);
    session_new(d->session, SESSION_BAR);
    desk_settle(d);
    assert_int_equal(b.begun, 2);
    assert_int_equal(b.ended, 1);
    desk_close(d);
    assert_int_equal(b.ended, 2);
}

TEST(a_piece_leaves_the_wheel_when_another_is_chosen) {
    desk *d = desk_open_with((session_def){0});
    session_new(d->session, SESSION_LUMP);
    DESK_UNTIL(d, session_now(d->session)->active &&
                      session_now(d->session)->active->pose.rotation.y > 0.01);
    session_add_piece(d->session, SESSION_BALL);
    const piece_state *lump = &desk_settle(d)->pieces[0];
    CHECK_NEAR(lump->pose.rotation.w, 1, 0);
    CHECK_NEAR(glaise_clay_volume(desk_clay(d)) / glaise_clay_volume(lump->clay), 0.125, 0.01);
    desk_close(d);
}

TEST(a_drag_is_handed_over_as_a_warp_until_it_ends) {
    desk *d = desk_open_with((session_def){0});
    session_hand_over_warps(d->session);
    session_new(d->session, SESSION_BAR);
    session_set_cell(d->session, 1);
    desk_settle(d);
    input_choose_tool(d->input, TOOL_GRAB);
    desk_press_and_move(d, desk_over(d, VEC(45, 0, 14), 0), desk_over(d, VEC(45, 6, 14), 0), 3);
    desk_settle(d);
    assert_true(d->warp_pieces > 0);
    input_interrupt(d->input);
    desk_check_display(d);
    assert_int_equal(d->warp_pieces, 0);
    desk_close(d);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stroke_that_waited_is_the_same_as_one_that_kept_up),
        cmocka_unit_test(escape_takes_back_an_open_stroke_and_one_that_is_catching_up),
        cmocka_unit_test(a_long_job_shows_progress_and_can_be_cancelled),
        cmocka_unit_test(a_failure_is_told_and_taken_back),
        cmocka_unit_test(undo_goes_back_through_all_the_pieces_in_the_order_of_the_work),
        cmocka_unit_test(pieces_are_cut_split_subtracted_and_hollowed),
        cmocka_unit_test(an_activity_is_settled_undone_and_moved_to_the_next_piece),
        cmocka_unit_test(a_piece_leaves_the_wheel_when_another_is_chosen),
        cmocka_unit_test(a_drag_is_handed_over_as_a_warp_until_it_ends),
    };
    return RUN_TESTS(tests);
}
