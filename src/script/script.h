// Running a Lua script. docs/lua.md describes what it can do.
#pragma once

#include <glaise/document.h>

typedef struct script_job {
    const char *path;
    const char *const *arguments; ///< the script's `arg` and `...`
    size_t argument_count;
} script_job;

/// Runs the script, whose `print` writes to standard output. `pieces` receives the clay that it
/// returns, and returning none is then an error; NULL ignores what it returns. Errors and warnings
/// start with the script's name and line. Between calls to the library, the monitor sees a
/// fraction of 0.
glaise_status script_run(glaise_context *context, const script_job *job,
                         const glaise_monitor *monitor, glaise_document **pieces,
                         glaise_error *error);
