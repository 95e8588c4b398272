// The scripts that the project shows to its readers all run.
#include "program.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// Where a block loads a mesh of the reader's own, a ball stands in for it.
static void supply_meshes(const char *source) {
    const char *call = "glaise.load(\"";
    for (const char *at = source; (at = strstr(at, call));) {
        at += strlen(call);
        char name[100];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(at, "\""), at);
        if (access(name, F_OK) != 0) {
            CHECK_DONE(GLAISE("run", "ball.lua", "-o", name));
        }
    }
}

static size_t run_blocks(const char *page) {
    const char *opening = "```lua\n";
    char *text = workspace_read(page, NULL);
    size_t count = 0;
    for (char *block = text; (block = strstr(block, opening)); count++) {
        block += strlen(opening);
        char *end = strstr(block, "```");
        REQUIRE(end);
        *end = '\0';
        supply_meshes(block);
        workspace_write("block.lua", block);
        if (GLAISE("run", "block.lua") != 0) {
            check_failed(__FILE__, __LINE__, "block %zu of %s: %s", count + 1, page, program_err);
        }
        block = end + 1;
    }
    free(text);
    return count;
}

// The sanitizers make an example some ten times as slow, so they get it in cells twice as large.
static void run_example(const char *path) {
#ifdef __SANITIZE_ADDRESS__
    REQUIRE(system("cp -R project/examples/. .") == 0); // for the files that lie beside a script
    workspace_write("coarse.lua",
                    "local make = glaise.clay\n"
                    "function glaise.clay(def) def.cell = 2 * def.cell; return make(def) end\n"
                    "return dofile(table.remove(arg))");
    CHECK_DONE(GLAISE("run", "coarse.lua", "-o", "example.glaise", "--", path));
#else
    CHECK_DONE(GLAISE("run", path, "-o", "example.glaise"));
#endif
}

TEST(every_script_in_the_manual_and_the_examples_runs) {
    // Through a link, since the project's own path may hold characters that glob would read.
    REQUIRE(symlink(GLAISE_SOURCE, "project") == 0);
    glob_t found;
    REQUIRE(glob("project/{README.md,docs/*.md,examples/*.lua}", GLOB_BRACE, NULL, &found) == 0);
    write_ball_script();
    size_t blocks = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        if (strstr(path, ".lua")) {
            run_example(path);
        } else {
            blocks += run_blocks(path);
        }
    }
    globfree(&found);
    REQUIRE(blocks > 0);
}

// The refusal of an unknown extension lists the table of formats.
static void check_names_each_extension(const char *text, const char *refusal) {
    CHECK_HOLDS(refusal, " .stl");
    for (const char *at = refusal; (at = strstr(at, " .")); at++) {
        char extension[16];
        snprintf(extension, sizeof extension, "%.*s", (int)strcspn(at + 1, ", \n"), at + 1);
        CHECK_HOLDS(text, extension);
    }
}

TEST(the_help_and_the_manual_name_every_format) {
    CHECK_DONE(GLAISE("--help"));
    char *texts[] = {strdup(program_out), workspace_read(GLAISE_SOURCE "/docs/commands.md", NULL)};
    for (size_t i = 0; i < 2; i++) {
        CHECK_EXIT(GLAISE("convert", "a.x", "b.stl"), 1, "cannot read");
        check_names_each_extension(texts[i], program_err);
        CHECK_EXIT(GLAISE("convert", "a.stl", "b.x"), 2, "cannot write");
        check_names_each_extension(texts[i], program_err);
        free(texts[i]);
    }
}

TEST(the_manual_names_every_flag) {
    char *manual = workspace_read(GLAISE_SOURCE "/docs/commands.md", NULL);
    const char *commands[] = {"run", "convert", "info", "render", "replay"};
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        CHECK_DONE(GLAISE(commands[i], "--help"));
        CHECK_HOLDS(program_out, " --");
        for (const char *at = program_out; (at = strstr(at, " --")); at++) {
            char flag[40];
            snprintf(flag, sizeof flag, "`%.*s", (int)strcspn(at + 1, " \n"), at + 1);
            CHECK_HOLDS(manual, flag);
        }
    }
    free(manual);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_WORKSPACE(every_script_in_the_manual_and_the_examples_runs),
        IN_WORKSPACE(the_help_and_the_manual_name_every_format),
        IN_WORKSPACE(the_manual_names_every_flag),
    };
    return RUN_TESTS(tests);
}
