// Writes snapshots of unsaved work on a thread of its own.
#pragma once

#include "session/outbox.h"
#include "session/slot.h"

typedef struct autosave autosave;

/// With a NULL folder it makes none, which the other calls accept.
glaise_status autosave_create(const char *folder, double delay, outbox *box, autosave **made,
                              glaise_error *error);

/// Writes what it was last offered, or removes the autosave.
void autosave_destroy(autosave *a, bool discard);

/// Takes the document over, in place of any that is waiting. NULL means that all is saved.
void autosave_offer(autosave *a, glaise_document *document, const char *path, const char *title);

/// Takes over a recovered slot in place of its own, so that the work is never without a copy.
void autosave_adopt(autosave *a, autosave_slot *slot);
