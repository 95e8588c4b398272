#include "scene/document.h"

#include "base/error.h"
#include "clay/clay.h"
#include "mesh/join.h"

#include <glaise/surface.h>

#include <string.h>

glaise_status glaise_document_create(glaise_context *context, glaise_document **document,
                                     glaise_error *error) {
    *document = malloc(sizeof **document);
    if (!*document) {
        return fail_memory(error);
    }
    **document = (glaise_document){.context = context};
    return GLAISE_OK;
}

static void piece_release(piece *p) {
    free(p->name);
    glaise_clay_destroy(p->clay);
}

void glaise_document_destroy(glaise_document *document) {
    if (document) {
        for (size_t i = 0; i < document->pieces.count; i++) {
            piece_release(&document->pieces.items[i]);
        }
        free(document->pieces.items);
        free(document);
    }
}

// The bytes of the character that starts here, by table 3-7 of the Unicode standard; 0 if none
// does.
static size_t utf8_length(const unsigned char *text) {
    unsigned lead = text[0];
    if (lead < 0xC2 || lead > 0xF4) {
        return lead < 0x80;
    }
    size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    unsigned low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    unsigned high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    for (size_t i = 1; i < length; i++, low = 0x80, high = 0xBF) {
        if (text[i] < low || text[i] > high) {
            return 0;
        }
    }
    return length;
}

// Names often come from file names, where a byte that is not UTF-8 is most likely Latin-1.
static char *copy_as_utf8(const char *text) {
    char *copy = malloc(2 * strlen(text) + 1);
    if (!copy) {
        return NULL;
    }
    char *out = copy;
    for (const unsigned char *in = (const unsigned char *)text; *in;) {
        size_t length = utf8_length(in);
        if (length) {
            memcpy(out, in, length);
            out += length;
            in += length;
        } else {
            *out++ = (char)(0xC0 | *in >> 6);
            *out++ = (char)(0x80 | (*in++ & 0x3F));
        }
    }
    *out = '\0';
    return copy;
}

glaise_status glaise_document_add_piece(glaise_document *document, const char *name,
                                        const glaise_clay *clay, glaise_error *error) {
    if (clay->now.grid.context != document->context) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT,
                    "the clay and the document belong to different contexts");
    }
    piece added = {0};
    TRY(glaise_clay_copy(clay, &added.clay, error));
    added.name = copy_as_utf8(name ? name : "");
    if (!added.name || !ARRAY_PUSH(&document->pieces, added)) {
        piece_release(&added);
        return fail_memory(error);
    }
    return GLAISE_OK;
}

size_t glaise_document_piece_count(const glaise_document *document) {
    return document->pieces.count;
}

glaise_clay *glaise_document_piece(const glaise_document *document, size_t index) {
    return index < document->pieces.count ? document->pieces.items[index].clay : NULL;
}

const char *glaise_document_piece_name(const glaise_document *document, size_t index) {
    return index < document->pieces.count ? document->pieces.items[index].name : NULL;
}

// In millimetres: beyond any clay, and well within a mesh's floats.
static const double FARTHEST_HAND = 1e12;

glaise_status glaise_document_set_hand(glaise_document *document, const glaise_hand_pose *pose,
                                       glaise_error *error) {
    TRY(glaise_hand_check(pose, error));
    if (glaise_vec3_norm(pose->wrist.position) > FARTHEST_HAND) {
        return FAIL(error, GLAISE_ERROR_LIMIT, "a hand must be within %g mm of the origin",
                    FARTHEST_HAND);
    }
    document->hands[pose->side] = *pose;
    return GLAISE_OK;
}

const glaise_hand_pose *glaise_document_hand(const glaise_document *document, glaise_side side) {
    bool known = side == GLAISE_RIGHT || side == GLAISE_LEFT;
    return known && document->hands[side].size > 0 ? &document->hands[side] : NULL;
}

void glaise_document_remove_hand(glaise_document *document, glaise_side side) {
    if (glaise_document_hand(document, side)) {
        document->hands[side].size = 0;
    }
}

size_t glaise_document_frame_count(const glaise_document *document) {
    (void)document;
    return 1;
}

glaise_status glaise_document_mesh(const glaise_document *document, const glaise_monitor *monitor,
                                   glaise_mesh **mesh, glaise_error *error) {
    *mesh = NULL;
    size_t count = document->pieces.count;
    if (count == 1) {
        return glaise_clay_mesh(document->pieces.items[0].clay, monitor, mesh, error);
    }
    glaise_mesh **meshes = calloc(count + 1, sizeof *meshes);
    glaise_status status = meshes ? GLAISE_OK : fail_memory(error);
    for (size_t i = 0; i < count && status == GLAISE_OK; i++) {
        status = glaise_clay_mesh(document->pieces.items[i].clay, monitor, &meshes[i], error);
    }
    if (status == GLAISE_OK) {
        status = mesh_join(meshes, count, mesh, error);
    }
    for (size_t i = 0; meshes && i < count; i++) {
        glaise_mesh_destroy(meshes[i]);
    }
    free(meshes);
    return status;
}
