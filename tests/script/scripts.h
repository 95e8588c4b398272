// Running a few lines of Lua as test.lua, in a test's workspace.
#pragma once

#include "script/script.h"
#include "support/workspace.h"

/// Also checks that the script gave back all its memory, however it ended.
static inline glaise_status run_lua_in(glaise_context *context, const glaise_monitor *monitor,
                                       const char *source) {
    workspace_write("test.lua", source);
    size_t before = glaise_context_memory_used(context);
    script_job job = {.path = "test.lua"};
    glaise_status status = script_run(context, &job, monitor, NULL, &test_error);
    REQUIRE(glaise_context_memory_used(context) == before);
    return status;
}

static inline glaise_status run_lua(const char *source) {
    return run_lua_in(test_context, NULL, source);
}

static inline glaise_status run_for_pieces(const char *source, glaise_document **pieces) {
    workspace_write("test.lua", source);
    script_job job = {.path = "test.lua"};
    return script_run(test_context, &job, NULL, pieces, &test_error);
}

#define CHECK_LUA_FAILS(source, words) CHECK_FAILS(run_lua(source), GLAISE_ERROR_DATA, words)

/// Starts a script, on its first line, with `clay`: a ball of radius 8 in cells of 1.
#define BALL "local clay = glaise.clay{cell = 1}:add(glaise.sphere{radius = 8}); "

/// Gives a script near(value, expected, tolerance).
#define NEAR                                                                                       \
    "local function near(a, b, within) "                                                           \
    "if not (math.abs(a - b) <= within) then error(a .. ' is not near ' .. b, 2) end end; "
