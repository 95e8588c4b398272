#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void error_set(glaise_error *error, glaise_status status, const char *format, ...) {
    if (!error) {
        return;
    }
    error->status = status;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void error_prefix(glaise_error *error, const char *format, ...) {
    if (!error) {
        return;
    }
    // A very long prefix is cut, so that the cause is never pushed out.
    char prefix[sizeof error->message / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(prefix, sizeof prefix, format, arguments);
    va_end(arguments);
    size_t length = strlen(prefix);
    memmove(error->message + length, error->message, sizeof error->message - length);
    memcpy(error->message, prefix, length);
    error->message[sizeof error->message - 1] = '\0';
}

glaise_status monitor_progress(const glaise_monitor *monitor, const char *stage, double fraction,
                               glaise_error *error) {
    if (monitor && monitor->progress && !monitor->progress(monitor->user, stage, fraction)) {
        return FAIL(error, GLAISE_CANCELLED, "cancelled while %s", stage);
    }
    return GLAISE_OK;
}

void monitor_warn(const glaise_monitor *monitor, const char *format, ...) {
    if (!monitor || !monitor->warning) {
        return;
    }
    glaise_error text;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text.message, sizeof text.message, format, arguments);
    va_end(arguments);
    monitor->warning(monitor->user, text.message);
}

static bool report_part(void *user, const char *stage, double fraction) {
    const monitor_part *part = user;
    return part->whole->progress(part->whole->user, stage,
                                 part->from + fraction * (part->to - part->from));
}

static void warn_whole(void *user, const char *message) {
    monitor_warn(((const monitor_part *)user)->whole, "%s", message);
}

const glaise_monitor *monitor_slice(monitor_part *part, const glaise_monitor *whole, double from,
                                    double to) {
    if (!whole || !whole->progress) {
        return whole;
    }
    *part = (monitor_part){{report_part, warn_whole, part}, whole, from, to};
    return &part->monitor;
}
