// Geomview's OFF, as text. Colours, normals and texture coordinates are passed over.
#include "formats/builder.h"
#include "formats/formats.h"
#include "formats/text.h"

// Letters before "OFF" announce what follows each position. Some files have no keyword, and some
// run it into the first count.
static glaise_status skip_keyword(text *t, glaise_error *error) {
    text_find_word(t);
    const char *keyword = t->at + strspn(t->at, "STCNstcn");
    if (t->end - keyword >= 3 && word_is((word){keyword, 3}, "off")) {
        t->at = keyword + 3;
    }
    text_find_word(t);
    text ahead = *t;
    if (word_is(text_word(&ahead), "binary")) {
        return TEXT_FAIL(t, error,
                         "binary OFF is not read: export the model as text OFF or as PLY");
    }
    return GLAISE_OK;
}

static glaise_status read_face(text *t, mesh_builder *mesh, glaise_error *error) {
    size_t corners, vertex;
    TRY(text_count(t, &corners, error));
    for (size_t corner = 0; corner < corners; corner++) {
        TRY(text_count(t, &vertex, error));
        if (vertex >= builder_vertex_count(mesh)) {
            return TEXT_FAIL(t, error, INDEX_OUT_OF_RANGE, (double)vertex,
                             builder_vertex_count(mesh));
        }
        TRY(builder_add_corner(mesh, vertex, error));
    }
    return builder_end_face(mesh, error);
}

static glaise_status next_record(text *t, glaise_error *error) {
    text_skip_line(t);
    text_find_word(t);
    return text_progress(t, error);
}

glaise_status off_read(input *file, mesh_builder *mesh, glaise_error *error) {
    text t;
    size_t vertices, faces;
    TRY(text_open(file, &t, error));
    TRY(skip_keyword(&t, error));
    TRY(text_count(&t, &vertices, error));
    TRY(text_count(&t, &faces, error));
    for (size_t i = 0; i < vertices; i++) {
        glaise_vec3 point;
        TRY(next_record(&t, error));
        TRY(text_point(&t, &point, error));
        TRY(builder_add_vertex(mesh, point, error));
    }
    for (size_t i = 0; i < faces; i++) {
        TRY(next_record(&t, error));
        TRY(read_face(&t, mesh, error));
    }
    text_skip_line(&t);
    text_warn_of_rest(&t);
    return GLAISE_OK;
}
