// Filling in a glaise_error, and talking to a glaise_monitor. Either may be NULL throughout.
#pragma once

#include <glaise/base.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/// Returns from the calling function unless `call` gives GLAISE_OK.
#define TRY(call)                                                                                  \
    do {                                                                                           \
        glaise_status try_status = (call);                                                         \
        if (try_status != GLAISE_OK) {                                                             \
            return try_status;                                                                     \
        }                                                                                          \
    } while (0)

PRINTF_LIKE(3) void error_set(glaise_error *error, glaise_status status, const char *format, ...);

/// Sets the error and gives its status. A macro, so that static analysis sees the value.
#define FAIL(error, status, ...) (error_set(error, status, __VA_ARGS__), (status))

static inline glaise_status fail_memory(glaise_error *error) {
    return FAIL(error, GLAISE_ERROR_MEMORY, "the system ran out of memory");
}

/// Puts text, such as a file's name, in front of the message.
PRINTF_LIKE(2) void error_prefix(glaise_error *error, const char *format, ...);

/// Passes `status` on. If it is a failure, puts the file's name in front of the message.
static inline glaise_status error_name_file(glaise_status status, const char *path,
                                            glaise_error *error) {
    if (status != GLAISE_OK && *path) {
        error_prefix(error, "%s: ", path);
    }
    return status;
}

/// Reports progress. Gives GLAISE_CANCELLED if the monitor asks to stop.
glaise_status monitor_progress(const glaise_monitor *monitor, const char *stage, double fraction,
                               glaise_error *error);

PRINTF_LIKE(2) void monitor_warn(const glaise_monitor *monitor, const char *format, ...);

typedef struct monitor_part {
    glaise_monitor monitor;
    const glaise_monitor *whole;
    double from, to;
} monitor_part;

/// A monitor whose progress from 0 to 1 is the whole's from `from` to `to`. It lives in `*part`.
const glaise_monitor *monitor_slice(monitor_part *part, const glaise_monitor *whole, double from,
                                    double to);
