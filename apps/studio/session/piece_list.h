// The document's pieces, as the clay thread works on them and as its history keeps them.
#pragma once

#include "session/state.h"

#include <glaise/document.h>

typedef struct work_piece {
    piece_id id;
    char name[PIECE_NAME_BYTES];
    bool hidden;
    glaise_clay *clay;
} work_piece;

/// Zero-initialise one.
typedef struct piece_list {
    work_piece *items;
    size_t count, capacity;
    piece_id active;
    const glaise_clay *lent; ///< to an activity: it outlives its piece, for the lender to destroy
} piece_list;

/// NULL if there is no such piece.
work_piece *piece_list_find(const piece_list *list, piece_id id);

/// Adds a snapshot of the clay, and makes it the active piece.
glaise_status piece_list_add(piece_list *list, piece_id id, const char *name,
                             const glaise_clay *clay, glaise_error *error);

/// If it was the active piece, a neighbour takes over.
void piece_list_remove(piece_list *list, work_piece *piece);

/// Leaves it empty.
void piece_list_clear(piece_list *list);

/// Makes `list` like `model`. A piece that is in both keeps its clay object and its settings.
glaise_status piece_list_assign(piece_list *list, const piece_list *model, glaise_error *error);

/// Apart from the settings, and which piece is active.
bool piece_list_is_same(const piece_list *a, const piece_list *b);

size_t piece_list_unshared_bytes(const piece_list *list, const piece_list *other);

glaise_status piece_list_document(const piece_list *list, glaise_context *context, bool with_hidden,
                                  glaise_document **document, glaise_error *error);

/// Copies as many whole characters as fit.
void piece_name_copy(char name[PIECE_NAME_BYTES], const char *text);

/// Moves the centre of the clay's symmetry, and centres its wheel again.
void piece_set_center(glaise_clay *clay, glaise_vec3 center);
