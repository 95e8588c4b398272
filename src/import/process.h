// Running the import helper, and listening to it.
#pragma once

#include <glaise/files.h>

#include <sys/types.h>

typedef struct helper {
    pid_t id;
    int pipe;
    bool hung_up; ///< before it had sent all that was asked for
} helper;

/// Finds the helper beside the running program, or in ../libexec/glaise from there.
glaise_status helper_start(const char *path, glaise_up_axis up, size_t memory, helper *h,
                           glaise_error *error);

/// Waits for `size` bytes, while the monitor may cancel.
glaise_status helper_receive(helper *h, void *bytes, size_t size, const glaise_monitor *monitor,
                             glaise_error *error);

/// Ends the helper. Passes `status` on, and explains a helper that hung up.
glaise_status helper_finish(helper *h, glaise_status status, glaise_error *error);
