// Messages and progress, on standard error.
#pragma once

#include <glaise/base.h>

#include <stdio.h>

typedef struct terminal {
    glaise_monitor monitor; ///< also cancels, when a signal asks to stop
    bool quiet;
    bool shows_progress;
    bool line_drawn;
    double next_draw; ///< seconds on the monotonic clock
} terminal;

void terminal_open(terminal *self, bool quiet);

/// Wipes the line of progress.
void terminal_clear(terminal *self);

/// Writes "glaise: ", the label and the message on one line.
void terminal_say(terminal *self, const char *label, const char *message);

/// Writes text that came from a user or a file. Control characters and bytes that are not UTF-8
/// are shown as \xNN, so that they cannot steer the terminal.
void terminal_write_text(FILE *stream, const char *text);
