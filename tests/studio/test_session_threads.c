// The UI, the clay and the autosave all at once, for ThreadSanitizer.
#include "desk.h"
#include "session/recovery.h"

#include <stdatomic.h>

static void count_wake(void *user) {
    atomic_fetch_add((atomic_int *)user, 1);
}

static void send_anything(desk *d, uint64_t *seed) {
    pointer_event event = {.x = random_between(seed, 440, 560),
                           .y = random_between(seed, 370, 430)};
    int choice = (int)(random_bits(seed) % 16);
    if (choice < 3) {
        input_press(d->input, BUTTON_LEFT, &event);
    } else if (choice < 5) {
        input_lift(d->input, BUTTON_LEFT, &event);
    } else if (choice == 5) {
        input_key(d->input, KEY_ESCAPE, 0);
    } else if (choice == 6) {
        input_key(d->input, (uint32_t) "pbkx"[random_bits(seed) % 4], 0);
    } else if (choice == 7) {
        session_undo(d->session);
    } else if (choice == 8) {
        session_set_wheel(d->session, random_bits(seed) & 1, GLAISE_AXIS_X, 1);
    } else {
        input_motion(d->input, &event);
    }
}

TEST(what_is_shown_and_what_is_autosaved_end_as_the_clay_does) {
    atomic_int wakes = 0;
    desk *d = desk_open_with((session_def){.wake = count_wake,
                                           .user = &wakes,
                                           .autosave_folder = "saves",
                                           .autosave_delay = 0.001,
                                           .threads = 2});
    session_new(d->session, SESSION_BAR);
    session_set_cell(d->session, 2);
    session_save(d->session, "bar.glaise");
    session_open(d->session, "bar.glaise", NULL); // so that undo stops at the coarse bar
    desk_settle(d);
    uint64_t seed = 11;
    for (int event = 0; event < 200; event++) {
        send_anything(d, &seed);
        desk_nap(0);
        desk_poll(d);
    }
    session_set_wheel(d->session, false, GLAISE_AXIS_X, 0);
    session_fill_colour(d->session, glaise_colour_from_hex(0x336699));
    desk_check_display(d);
    uint64_t last = desk_hash(d);
    assert_int_equal(d->failures, 0);
    assert_true(wakes > 0);
    desk_close(d);

    recovery_entry *entries;
    REQUIRE(recovery_list("saves", &entries) == 1);
    d = desk_open_with((session_def){0});
    session_recover(d->session, entries[0].file);
    free(entries);
    assert_int_equal(desk_hash(d), last);
    desk_close(d);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_WORKSPACE(what_is_shown_and_what_is_autosaved_end_as_the_clay_does),
    };
    return RUN_TESTS(tests);
}
