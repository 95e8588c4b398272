// A file that is being read, held whole in memory.
#pragma once

#include <glaise/base.h>

typedef struct input {
    glaise_context *context;
    const glaise_monitor *monitor;
    const char *path;
    char *bytes; ///< followed by a zero
    size_t size;
} input;

/// The stage that readers report progress under.
#define READING "reading"

/// How a message about a cut or damaged file ends.
#define GET_IT_AGAIN "copy or export it again"

/// Refuses an empty file, and one larger than the memory limit leaves room for. Release the input
/// even after a failure.
glaise_status input_open(glaise_context *context, const char *path, const glaise_monitor *monitor,
                         input *file, glaise_error *error);

void input_release(input *file);

bool input_starts_with(const input *file, const char *prefix);

/// Passes a reader's status on. If the data was refused and is plainly something
/// else, such as a web page saved by a failed download, the message says that instead.
glaise_status input_explain(const input *file, glaise_status status, glaise_error *error);
