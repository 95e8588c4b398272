// The autosaves that studios left behind when they were killed.
#pragma once

#include "session/state.h"

#include <time.h>

typedef struct recovery_entry {
    char file[SESSION_PATH_BYTES]; ///< the autosave, for session_recover or recovery_discard
    char path[SESSION_PATH_BYTES]; ///< the document's own file; empty if it had none
    char title[PIECE_NAME_BYTES];
    time_t saved;
} recovery_entry;

/// $XDG_STATE_HOME/glaise/autosave, or its usual place under $HOME. Free it. NULL with neither.
char *recovery_folder(void);

/// The newest first, without those of running studios. Free `*entries`.
size_t recovery_list(const char *folder, recovery_entry **entries);

/// Removes an autosave, unless a running studio has it.
void recovery_discard(const char *file);
