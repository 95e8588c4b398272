// One studio's place for its autosave: a folder with the document, its name, and a lock that the
// system lets go of when the studio dies.
#pragma once

#include "session/recovery.h"

#include <glaise/document.h>

typedef struct autosave_slot {
    bool held;
    int lock;
    char folder[SESSION_PATH_BYTES - 32]; ///< with room for the name of a file
} autosave_slot;

/// Makes a new one within `parent`, and `parent` too.
glaise_status slot_create(autosave_slot *slot, const char *parent, glaise_error *error);

/// Locks the slot of an autosave, and describes it. Fails if a running studio has it.
glaise_status slot_take(autosave_slot *slot, const char *file, recovery_entry *entry,
                        glaise_error *error);

glaise_status slot_write(const autosave_slot *slot, const glaise_document *document,
                         const char *path, const char *title, glaise_error *error);

/// These two do nothing unless it is held.
void slot_let_go(autosave_slot *slot);
void slot_remove(autosave_slot *slot);
