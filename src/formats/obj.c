// Wavefront OBJ. Only vertices and faces matter: groups and materials are passed over.
#include "formats/builder.h"
#include "formats/bytes.h"
#include "formats/formats.h"
#include "formats/number.h"
#include "formats/rows.h"
#include "formats/text.h"

typedef struct obj_reader {
    text text;
    mesh_builder *mesh;
    // A face may come before its vertices, so the highest index is checked at the end.
    int64_t highest_index;
    size_t highest_line;
    bool has_free_form;
} obj_reader;

static glaise_status read_corner(obj_reader *r, glaise_error *error) {
    word corner = text_word(&r->text);
    int64_t index = 0, known = (int64_t)builder_vertex_count(r->mesh);
    const char *end = number_read_whole(corner.start, &index);
    if (!end || (end != r->text.at && *end != '/') || index == 0) {
        return text_refuse(&r->text, corner, "the number of a vertex, counted from 1", error);
    }
    if (index < -known) {
        return TEXT_FAIL(&r->text, error, INDEX_OUT_OF_RANGE, (double)index, (size_t)known);
    }
    if (index > r->highest_index) {
        r->highest_index = index;
        r->highest_line = r->text.line;
    }
    return builder_add_corner(r->mesh, (size_t)(index < 0 ? known + index : index - 1), error);
}

static glaise_status read_face(obj_reader *r, glaise_error *error) {
    while (text_has_more(&r->text)) {
        TRY(read_corner(r, error));
    }
    // Exporters do write faces of two corners, but on an unfinished last line it is a cut.
    if (r->mesh->corner_count < 3 && r->text.at >= r->text.end) {
        return text_refuse(&r->text, text_word(&r->text), "a corner of the face", error);
    }
    return builder_end_face(r->mesh, error);
}

// Passing over a mistyped "v1 2 3" would shift every later index.
static bool runs_into_number(word keyword) {
    return keyword.length > 1 && strchr("vVfF", keyword.start[0]) &&
           strchr("0123456789+-.,;", keyword.start[1]);
}

// A colour may follow the position. One number alone is a weight, for curves.
static glaise_status read_vertex(obj_reader *r, glaise_error *error) {
    glaise_vec3 point;
    TRY(text_point(&r->text, &point, error));
    double colour[3];
    int count = 0;
    while (count < 3 && text_try_number(&r->text, &colour[count])) {
        count++;
    }
    builder_set_colour(r->mesh, count == 3 ? colour : NULL);
    return builder_add_vertex(r->mesh, point, error);
}

static glaise_status read_statement(obj_reader *r, glaise_error *error) {
    word keyword = text_word(&r->text);
    if (word_is(keyword, "v")) {
        return read_vertex(r, error);
    }
    if (word_is(keyword, "f") || word_is(keyword, "fo")) {
        return read_face(r, error);
    }
    if (runs_into_number(keyword)) {
        return text_refuse(&r->text, keyword, "an OBJ keyword followed by a space", error);
    }
    r->has_free_form |= word_is(keyword, "surf");
    return GLAISE_OK;
}

glaise_status obj_read(input *file, mesh_builder *mesh, glaise_error *error) {
    obj_reader r = {.mesh = mesh};
    TRY(text_open(file, &r.text, error));
    const char *zero = memchr(r.text.at, 0, (size_t)(r.text.end - r.text.at));
    if (zero) {
        return FAIL(error, GLAISE_ERROR_DATA,
                    "byte %td is not text, so the file is damaged or is not an OBJ: " GET_IT_AGAIN,
                    zero - file->bytes);
    }
    for (; text_find_word(&r.text); text_skip_line(&r.text)) {
        TRY(text_progress(&r.text, error));
        TRY(read_statement(&r, error));
    }
    if ((size_t)r.highest_index > builder_vertex_count(mesh)) {
        r.text.line = r.highest_line;
        return TEXT_FAIL(&r.text, error, INDEX_OUT_OF_RANGE, (double)r.highest_index,
                         builder_vertex_count(mesh));
    }
    if (r.has_free_form) {
        monitor_warn(file->monitor, "%s: its NURBS surfaces were left out: export them as polygons",
                     file->path);
    }
    return GLAISE_OK;
}

static char *store_vertex(char *out, const glaise_mesh *mesh, size_t vertex) {
    out = store_text(out, "v");
    for (size_t axis = 0; axis < 3; axis++) {
        out = number_write(store_text(out, " "), mesh->positions[3 * vertex + axis]);
    }
    // Five decimals give plain clay back as plain.
    for (size_t i = 0; mesh->colours && i < 3; i++) {
        out = number_write(store_text(out, " "),
                           (float)(round(mesh->colours[3 * vertex + i] * 1e5) / 1e5));
    }
    return store_text(out, "\n");
}

static char *store_face(char *out, const glaise_mesh *mesh, size_t triangle) {
    out = store_text(out, "f");
    for (size_t corner = 0; corner < 3; corner++) {
        out = number_write_whole(store_text(out, " "), mesh->indices[3 * triangle + corner] + 1);
    }
    return store_text(out, "\n");
}

glaise_status obj_write(sink *out, glaise_error *error) {
    fputs("# Made with Glaise. Millimetres, Y up.\no clay\n", out->stream);
    TRY(sink_write_rows(out, out->mesh->vertex_count, store_vertex, error));
    fputs("s 1\n", out->stream);
    return sink_write_rows(out, out->mesh->triangle_count, store_face, error);
}
