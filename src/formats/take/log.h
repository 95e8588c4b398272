// The columns of a replay's log, after its time.
#pragma once

#include <glaise/take.h>

enum { LOG_MAX_COLUMNS = 2 * (3 + 3 * GLAISE_FINGERS + 3 + 3 * GLAISE_FINGERS) };

typedef struct log_column {
    char name[24];
    size_t offset; ///< in a glaise_hands_state
    bool is_flag;
} log_column;

typedef struct log_layout {
    log_column columns[LOG_MAX_COLUMNS];
    size_t count;
} log_layout;

void log_layout_make(log_layout *layout, const glaise_take *take, glaise_force_mode mode);

/// A flag gives 0 or 1.
double log_value(const log_column *column, const glaise_hands_state *state);
