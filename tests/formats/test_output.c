#include "base/error.h"
#include "formats/output.h"
#include "support/samples.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static glaise_status write_text(void *user, FILE *stream, glaise_error *error) {
    (void)error;
    fputs(user, stream);
    return GLAISE_OK;
}

static void expect_text(const char *path, const char *expected) {
    char *text = workspace_read(path, NULL);
    assert_string_equal(text, expected);
    free(text);
}

static glaise_status write_then_fail(void *user, FILE *stream, glaise_error *error) {
    fputs("half", stream);
    fflush(stream);
    expect_text(user, "old");
    return FAIL(error, GLAISE_ERROR_DATA, "it went wrong");
}

static glaise_status save(const char *path, const char *text) {
    return output_write(path, write_text, (char *)text, &test_error);
}

static unsigned mode_of(const char *path) {
    struct stat facts;
    REQUIRE(lstat(path, &facts) == 0);
    return facts.st_mode;
}

TEST(a_failed_write_leaves_the_old_file_and_nothing_else) {
    workspace_write("a", "old");
    CHECK_FAILS(output_write("a", write_then_fail, (char *)"a", &test_error), GLAISE_ERROR_DATA,
                "a: it went wrong");
    expect_text("a", "old");
    assert_int_equal(workspace_count(), 1);
}

TEST(running_out_of_room_leaves_the_old_file_and_names_the_cause) {
    workspace_write("a", "old");
    struct rlimit usual;
    REQUIRE(getrlimit(RLIMIT_FSIZE, &usual) == 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    REQUIRE(setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max}) == 0);
    glaise_status status = save("a", "more than four bytes");
    REQUIRE(setrlimit(RLIMIT_FSIZE, &usual) == 0);
    CHECK_FAILS(status, GLAISE_ERROR_FILE, "a: cannot be written: File too large");
    expect_text("a", "old");
    assert_int_equal(workspace_count(), 1);
}

TEST(a_new_file_obeys_the_umask_and_an_old_one_keeps_its_permissions) {
    mode_t usual = umask(027);
    CHECK_OK(save("a", "one"));
    assert_int_equal(mode_of("a") & ACCESSPERMS, 0640);
    REQUIRE(chmod("a", 0604) == 0);
    CHECK_OK(save("a", "two"));
    umask(usual);
    assert_int_equal(mode_of("a") & ACCESSPERMS, 0604);
    expect_text("a", "two");
}

TEST(saving_follows_links_even_to_a_file_not_yet_made) {
    REQUIRE(mkdir("folder", 0700) == 0 && symlink("real", "folder/near") == 0 &&
            symlink("folder/near", "far") == 0);
    CHECK_OK(save("far", "one"));
    CHECK_OK(save("far", "two"));
    expect_text("folder/real", "two");
    REQUIRE(S_ISLNK(mode_of("far")) && S_ISLNK(mode_of("folder/near")));
}

TEST(the_longest_name_can_be_written) {
    char name[256] = "";
    memset(name, 'n', sizeof name - 1);
    CHECK_OK(save(name, "text"));
    expect_text(name, "text");
}

TEST(places_that_are_not_files_are_refused) {
    REQUIRE(mkdir("folder", 0700) == 0 && mkfifo("pipe", 0600) == 0 &&
            symlink("loop", "loop") == 0);
    static const char *const cases[][2] = {
        {"folder", "folder: is a folder"},
        {"pipe", "pipe: is a device or pipe"},
        {"gone/a", "the folder gone/ does not exist"},
        {"loop", "symbolic links"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        CHECK_FAILS(output_check(cases[i][0], &test_error), GLAISE_ERROR_FILE, cases[i][1]);
        CHECK_FAILS(save(cases[i][0], "text"), GLAISE_ERROR_FILE, cases[i][1]);
    }
    CHECK_OK(output_check("new", &test_error));
    assert_int_equal(workspace_count(), 3);
}

TEST(places_that_are_not_files_cannot_be_read_either) {
    REQUIRE(mkdir("folder.stl", 0700) == 0 && mkfifo("pipe.obj", 0600) == 0);
    static const char *const cases[][2] = {{"folder.stl", "is a folder"},
                                           {"pipe.obj", "is a device or pipe"},
                                           {"gone.ply", "No such file"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        glaise_mesh *mesh;
        CHECK_FAILS(
            glaise_mesh_load(test_context, cases[i][0], GLAISE_UP_USUAL, NULL, &mesh, &test_error),
            GLAISE_ERROR_FILE, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_WORKSPACE(a_failed_write_leaves_the_old_file_and_nothing_else),
        IN_WORKSPACE(running_out_of_room_leaves_the_old_file_and_names_the_cause),
        IN_WORKSPACE(a_new_file_obeys_the_umask_and_an_old_one_keeps_its_permissions),
        IN_WORKSPACE(saving_follows_links_even_to_a_file_not_yet_made),
        IN_WORKSPACE(the_longest_name_can_be_written),
        IN_WORKSPACE(places_that_are_not_files_are_refused),
        IN_WORKSPACE(places_that_are_not_files_cannot_be_read_either),
    };
    return RUN_TESTS(tests);
}
