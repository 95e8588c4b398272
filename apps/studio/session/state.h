// What the UI knows of the session: a snapshot that the clay thread never touches.
#pragma once

#include <glaise/pins.h>
#include <glaise/surface.h>
#include <glaise/symmetry.h>
#include <glaise/wheel.h>

/// Never 0, and never used for another piece.
typedef uint32_t piece_id;

enum { PIECE_NAME_BYTES = 256, SESSION_PATH_BYTES = 4096 };

typedef struct piece_state {
    piece_id id;
    char name[PIECE_NAME_BYTES];
    bool hidden;
    glaise_pose pose;     ///< from its own frame to the room: the wheel, or a move under way
    glaise_bounds bounds; ///< of its surface, in its own frame; all zero if it has none
    size_t triangles;
    /// Ask it for the volume, cell, pins, layers, fluidity, symmetry and wheel.
    glaise_clay *clay;
} piece_state;

typedef struct session_progress {
    bool running; ///< a job has taken long enough to be worth showing
    char title[64], stage[64];
    double fraction; ///< of the stage
} session_progress;

typedef struct session_state {
    piece_state *pieces;
    size_t piece_count;
    const piece_state *active;     ///< NULL if there are no pieces
    unsigned document;             ///< counts the documents opened: frame the view when it changes
    char path[SESSION_PATH_BYTES]; ///< of the .glaise file; empty until there is one
    char title[PIECE_NAME_BYTES];  ///< the file's name without its extension, or "Untitled"
    bool modified, can_undo, can_redo;
    session_progress progress;
} session_state;

/// NULL if there is no such piece.
const piece_state *state_find_piece(const session_state *state, piece_id id);

/// Around the visible pieces, in the room. False if they have no surface.
bool state_bounds(const session_state *state, glaise_bounds *bounds);

/// Where a ray in the room meets one piece. The hit is in the room too.
bool state_pick_piece(const piece_state *piece, glaise_vec3 origin, glaise_vec3 direction,
                      glaise_hit *hit);

/// The nearest visible piece along a ray, or NULL.
const piece_state *state_pick(const session_state *state, glaise_vec3 origin, glaise_vec3 direction,
                              glaise_hit *hit);
