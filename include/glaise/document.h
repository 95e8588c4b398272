/// What a .glaise file holds: named pieces of clay, and the hands to be drawn with them.
#ifndef GLAISE_DOCUMENT_H
#define GLAISE_DOCUMENT_H

#include <glaise/clay.h>
#include <glaise/hand.h>
#include <glaise/mesh.h>

typedef struct glaise_document glaise_document;

GLAISE_API glaise_status glaise_document_create(glaise_context *context, glaise_document **document,
                                                glaise_error *error);

GLAISE_API void glaise_document_destroy(glaise_document *document);

/// Adds a snapshot of `clay` as a new piece. The name is UTF-8, and may be empty or NULL.
GLAISE_API glaise_status glaise_document_add_piece(glaise_document *document, const char *name,
                                                   const glaise_clay *clay, glaise_error *error);

GLAISE_API size_t glaise_document_piece_count(const glaise_document *document);

/// The piece's clay, which the document owns and the caller may work on. NULL past the last piece.
GLAISE_API glaise_clay *glaise_document_piece(const glaise_document *document, size_t index);

GLAISE_API const char *glaise_document_piece_name(const glaise_document *document, size_t index);

/// Replaces the hand of that side. Pictures show a document's hands; its meshes never do.
GLAISE_API glaise_status glaise_document_set_hand(glaise_document *document,
                                                  const glaise_hand_pose *pose,
                                                  glaise_error *error);

/// NULL if the document has no hand of that side.
GLAISE_API const glaise_hand_pose *glaise_document_hand(const glaise_document *document,
                                                        glaise_side side);

GLAISE_API void glaise_document_remove_hand(glaise_document *document, glaise_side side);

/// 1 for a still.
GLAISE_API size_t glaise_document_frame_count(const glaise_document *document);

/// The surfaces of all the pieces as one mesh, with normals.
GLAISE_API glaise_status glaise_document_mesh(const glaise_document *document,
                                              const glaise_monitor *monitor, glaise_mesh **mesh,
                                              glaise_error *error);

#endif
