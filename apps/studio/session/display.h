// Keeps the UI's copy of each piece's surface up to date, and measures it on the way.
#pragma once

#include "session/outbox.h"
#include "session/piece_list.h"

typedef struct patch_extent {
    uint64_t key;
    float min[3], max[3];
    size_t triangles;
} patch_extent;

typedef struct shown_piece {
    piece_id id;
    glaise_mesher *mesher; ///< NULL when what the UI has did not all come from it
    key_map numbers;
    ARRAY(patch_extent) extents;
    glaise_bounds bounds;
    size_t triangles;
    bool is_warped;
} shown_piece;

/// Zero-initialise one.
typedef struct display {
    ARRAY(shown_piece) pieces;
    bool hands_over_warps;
} display;

/// Sends what changed in every piece but `spared`, which may be 0.
glaise_status display_update(display *d, const piece_list *pieces, piece_id spared, outbox *box,
                             glaise_error *error);

/// Sends patches that were made elsewhere. The piece's next update starts afresh.
glaise_status display_pass_on(display *d, piece_id piece, const glaise_patch *patches, size_t count,
                              outbox *box, glaise_error *error);

/// NULL before the piece's first update.
shown_piece *display_find(const display *d, piece_id piece);

void display_release(display *d);
