// Opening, saving and exporting, and that no work is lost.
#include "desk.h"
#include "session/recovery.h"
#include "support/clay.h"

#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static const glaise_vec3 FRONT = {0, 0, 40};

static desk *open_guarded(void) {
    return desk_open_with((session_def){.autosave_folder = "state/saves", .autosave_delay = 0.01});
}

static desk *start_ball(desk *d) {
    session_new(d->session, SESSION_BALL);
    session_set_cell(d->session, 1);
    desk_settle(d);
    return d;
}

static size_t autosave_count(void) {
    glob_t found = {0};
    glob("state/saves/*/*.glaise", 0, NULL, &found);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

static size_t recoverable(recovery_entry *newest) {
    recovery_entry *entries;
    size_t count = recovery_list("state/saves", &entries);
    if (count) {
        *newest = entries[0];
    }
    free(entries);
    return count;
}

TEST(a_saved_document_opens_as_it_was) {
    desk *d = start_ball(desk_open_with((session_def){0}));
    desk_click(d, FRONT, 0);
    uint64_t dented = desk_hash(d);
    session_add_piece(d->session, SESSION_BAR);
    session_rename_piece(d->session, desk_settle(d)->active->id, "Épée <1>");
    assert_true(desk_settle(d)->modified);
    session_save(d->session, "two.glaise");
    assert_false(desk_settle(d)->modified);
    session_undo(d->session);
    assert_true(desk_settle(d)->modified);
    session_redo(d->session);
    assert_false(desk_settle(d)->modified);
    session_set_fluidity(d->session, 0.25);
    assert_true(desk_settle(d)->modified);
    session_save(d->session, NULL);
    desk_close(d); // a save that is queued is still made

    d = desk_open_with((session_def){0});
    session_open(d->session, "two.glaise", NULL);
    assert_int_equal(desk_hash(d), dented);
    const session_state *now = desk_settle(d);
    assert_string_equal(now->title, "two");
    assert_string_equal(now->pieces[1].name, "Épée <1>");
    CHECK_NEAR(glaise_clay_fluidity(now->pieces[1].clay), 0.25, 0);
    assert_true(now->pieces[1].bounds.min.x > now->pieces[0].bounds.max.x);
    assert_false(now->modified || now->can_undo);
    desk_check_display(d);
    desk_close(d);
}

TEST(a_failed_save_or_open_says_why_and_keeps_everything) {
    desk *d = start_ball(desk_open_with((session_def){0}));
    session_save(d->session, "old.glaise");
    session_save(d->session, "copy.glaise");
    desk_click(d, FRONT, 0);
    uint64_t dented = desk_hash(d);
    workspace_write("bad.glaise", "not clay");
    session_save(d->session, "old.glaise/new.glaise");
    session_save(d->session, "new.stl");
    session_open(d->session, "bad.glaise", NULL);
    session_set_stamp(d->session, "bad.glaise");
    session_import(d->session, "absent.obj", NULL);
    assert_int_equal(desk_hash(d), dented);
    assert_int_equal(d->failures, 5);
    assert_int_equal(d->last_job, GLAISE_ERROR_FILE);
    CHECK_HOLDS(d->said, "old.glaise/new.glaise: ");
    CHECK_HOLDS(d->said, "\nnew.stl: a document's name must end in .glaise");
    CHECK_HOLDS(d->said, "not a PNG");
    assert_true(desk_settle(d)->modified);
    assert_string_equal(desk_settle(d)->title, "copy");
    assert_true(workspace_same_bytes("old.glaise", "copy.glaise"));
    assert_int_equal(workspace_count(), 3);
    desk_close(d);
}

TEST(the_visible_pieces_are_exported_and_come_back_at_any_size) {
    desk *d = start_ball(desk_open_with((session_def){0}));
    session_set_cell(d->session, 3);
    session_add_piece(d->session, SESSION_BLOCK);
    session_hide_piece(d->session, desk_settle(d)->active->id, true);
    const char *names[] = {"a.stl", "a.3mf", "a.obj", "a.ply", "a.glb"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        session_export(d->session, names[i], NULL);
        session_import(d->session, names[i], &(load_options){.size = 20, .cell = 1});
        CHECK_NEAR(glaise_clay_volume(desk_clay(d)) / (4000 * GLAISE_PI / 3), 1, 0.03);
        assert_string_equal(desk_settle(d)->active->name, "a");
        session_undo(d->session);
    }
    save_options small = save_defaults();
    small.picture.width = small.picture.height = 32;
    session_export(d->session, "a.png", &small);
    session_set_stamp(d->session, "a.png");
    session_open(d->session, "a.stl", &(load_options){.resolution = 20});
    assert_string_equal(desk_settle(d)->path, ""); // so that saving cannot overwrite the mesh
    assert_int_equal(d->failures, 0);
    desk_close(d);
}

TEST(an_autosave_lasts_as_long_as_the_work_is_unsaved) {
    desk *d = start_ball(open_guarded());
    DESK_UNTIL(d, autosave_count() == 1);
    recovery_entry entry;
    assert_int_equal(recoverable(&entry), 0); // its studio is running
    session_save(d->session, "ball.glaise");
    DESK_UNTIL(d, autosave_count() == 0);
    desk_click(d, FRONT, 0);
    DESK_UNTIL(d, autosave_count() == 1);
    input_destroy(d->input);
    session_destroy(d->session, true);
    free(d->patches.items);
    free(d);
    assert_int_equal(rmdir("state/saves"), 0);
}

TEST(an_autosave_that_fails_is_told) {
    workspace_write("state", "a file in the way");
    desk *d = start_ball(open_guarded());
    DESK_UNTIL(d, d->failures == 1);
    CHECK_HOLDS(d->said, "Autosave failed");
    desk_close(d);
}

static desk *make_work(desk *d) {
    session_open(d->session, "head.glaise", NULL);
    desk_settle(d);
    desk_click(d, FRONT, 0);
    return d;
}

static int work_until_killed(void) {
    desk *d = make_work(open_guarded());
    DESK_UNTIL(d, autosave_count() == 1);
    return raise(SIGKILL);
}

TEST(work_is_recovered_after_a_kill_with_its_name) {
    desk *d = start_ball(desk_open_with((session_def){0}));
    session_save(d->session, "head.glaise");
    uint64_t worked = desk_hash(make_work(d));
    desk_close(d);
    pid_t child = fork();
    if (child == 0) {
        execl("/proc/self/exe", "studio", "--die", (char *)NULL);
        _exit(1);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);

    recovery_entry entry;
    REQUIRE(recoverable(&entry) == 1);
    assert_string_equal(entry.title, "head");
    CHECK_HOLDS(entry.path, "/head.glaise");
    d = open_guarded();
    session_recover(d->session, entry.file);
    assert_int_equal(desk_hash(d), worked);
    assert_true(desk_settle(d)->modified);
    assert_string_equal(desk_settle(d)->path, entry.path);

    desk *other = open_guarded();
    session_recover(other->session, entry.file);
    desk_settle(other);
    CHECK_HOLDS(other->said, "another studio");
    desk_close(other);
    recovery_discard(entry.file);
    assert_int_equal(autosave_count(), 1);

    desk_close(d);
    assert_int_equal(recoverable(&entry), 1);
    recovery_discard("./head.glaise");
    assert_int_equal(access("head.glaise", F_OK), 0);
    recovery_discard(entry.file);
    assert_int_equal(rmdir("state/saves"), 0);
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "--die") == 0) {
        return work_until_killed();
    }
    const struct CMUnitTest tests[] = {
        IN_WORKSPACE(a_saved_document_opens_as_it_was),
        IN_WORKSPACE(a_failed_save_or_open_says_why_and_keeps_everything),
        IN_WORKSPACE(the_visible_pieces_are_exported_and_come_back_at_any_size),
        IN_WORKSPACE(an_autosave_lasts_as_long_as_the_work_is_unsaved),
        IN_WORKSPACE(an_autosave_that_fails_is_told),
        IN_WORKSPACE(work_is_recovered_after_a_kill_with_its_name),
    };
    return RUN_TESTS(tests);
}
