// The GtkGLArea, and the renderer in it.
#pragma once

#include "window/studio.h"

void viewport_redraw(studio *app);

// For a session_listener whose `user` is the studio.

void viewport_update_piece(void *user, piece_id piece, const glaise_patch *patches, size_t count);
void viewport_warp_piece(void *user, piece_id piece, const glaise_warp_piece *warp, size_t count);
void viewport_remove_piece(void *user, piece_id piece);
