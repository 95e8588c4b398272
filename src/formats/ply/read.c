// The data of a PLY file: text, or binary of either byte order.
#include "formats/builder.h"
#include "formats/bytes.h"
#include "formats/formats.h"
#include "formats/ply/header.h"

enum { PROGRESS_RECORDS = 1 << 16, END_OF_STRIP = -1 };

typedef struct ply_reader {
    text text; // in binary data, only its position is used
    ply_header header;
    mesh_builder *mesh;
} ply_reader;

static size_t offset(const ply_reader *r) {
    return (size_t)(r->text.at - r->text.file->bytes);
}

static glaise_status name_place(const ply_reader *r, glaise_status status, glaise_error *error) {
    if (status != GLAISE_OK && r->header.encoding == PLY_TEXT) {
        error_prefix(error, "line %zu: ", r->text.line);
    } else if (status != GLAISE_OK) {
        error_prefix(error, "byte %zu: ", offset(r));
    }
    return status;
}

static double decode(const unsigned char *bytes, const ply_type *type, bool big_endian) {
    uint64_t bits = 0;
    for (unsigned i = 0; i < type->size; i++) {
        bits = bits << 8 | bytes[big_endian ? i : type->size - 1 - i];
    }
    if (type->kind == PLY_REAL) {
        return type->size == sizeof(float) ? float_from_bits((uint32_t)bits)
                                           : double_from_bits(bits);
    }
    bool negative = type->kind == PLY_SIGNED && bytes[big_endian ? 0 : type->size - 1] >= 0x80;
    return negative ? (double)bits - ldexp(1, 8 * (int)type->size) : (double)bits;
}

static glaise_status read_value(ply_reader *r, const ply_type *type, double *value,
                                glaise_error *error) {
    if (r->header.encoding == PLY_TEXT) {
        return text_number(&r->text, value, error);
    }
    if (r->text.file->size - offset(r) < type->size) {
        return FAIL(error, GLAISE_ERROR_DATA, "byte %zu: the file is cut short: " GET_IT_AGAIN,
                    r->text.file->size);
    }
    *value = decode((const unsigned char *)r->text.at, type, r->header.encoding == PLY_BIG_ENDIAN);
    r->text.at += type->size;
    return GLAISE_OK;
}

// A normal or a colour may be "nan" without harm.
static glaise_status skip_value(ply_reader *r, const ply_type *type, glaise_error *error) {
    double value;
    if (r->header.encoding != PLY_TEXT || !text_word(&r->text).length) {
        return read_value(r, type, &value, error);
    }
    return GLAISE_OK;
}

static glaise_status read_channel(ply_reader *r, const ply_type *type, double *channel,
                                  glaise_error *error) {
    if (r->header.encoding != PLY_TEXT) {
        TRY(read_value(r, type, channel, error));
    } else if (!text_try_number(&r->text, channel)) {
        *channel = 0;
        return skip_value(r, type, error);
    }
    bool is_ushort = type->kind == PLY_UNSIGNED && type->size == sizeof(uint16_t);
    *channel /= type->kind == PLY_REAL ? 1 : is_ushort ? UINT16_MAX : UINT8_MAX;
    return GLAISE_OK;
}

static bool is_whole_below(double value, size_t limit) {
    return value >= 0 && value < (double)limit && value == (double)(size_t)value;
}

static glaise_status read_length(ply_reader *r, const ply_property *list, size_t *length,
                                 glaise_error *error) {
    double value;
    TRY(read_value(r, list->count_type, &value, error));
    if (!is_whole_below(value, UINT32_MAX)) {
        error_set(error, GLAISE_ERROR_DATA, "a list cannot have %g items: " GET_IT_AGAIN, value);
        return name_place(r, GLAISE_ERROR_DATA, error);
    }
    *length = (size_t)value;
    return GLAISE_OK;
}

static glaise_status check_index(const ply_reader *r, double index, glaise_error *error) {
    if (is_whole_below(index, r->header.vertex_count)) {
        return GLAISE_OK;
    }
    error_set(error, GLAISE_ERROR_DATA, INDEX_OUT_OF_RANGE, index, r->header.vertex_count);
    return name_place(r, GLAISE_ERROR_DATA, error);
}

static glaise_status read_face(ply_reader *r, const ply_type *type, size_t length,
                               glaise_error *error) {
    for (size_t i = 0; i < length; i++) {
        double index;
        TRY(read_value(r, type, &index, error));
        TRY(check_index(r, index, error));
        TRY(builder_add_corner(r->mesh, (size_t)index, error));
    }
    return builder_end_face(r->mesh, error);
}

static glaise_status read_strips(ply_reader *r, const ply_type *type, size_t length,
                                 glaise_error *error) {
    size_t earlier[2] = {0, 0}, seen = 0;
    for (size_t i = 0; i < length; i++) {
        double index;
        TRY(read_value(r, type, &index, error));
        if (index == END_OF_STRIP) {
            seen = 0;
            continue;
        }
        TRY(check_index(r, index, error));
        if (seen >= 2) {
            TRY(builder_add_corner(r->mesh, earlier[0], error));
            TRY(builder_add_corner(r->mesh, earlier[1], error));
            TRY(builder_add_corner(r->mesh, (size_t)index, error));
            TRY(builder_end_face(r->mesh, error));
        }
        // Replacing the two in turn keeps every triangle facing the same way.
        earlier[seen++ % 2] = (size_t)index;
    }
    return GLAISE_OK;
}

static glaise_status read_property(ply_reader *r, const ply_property *property,
                                   double values[PLY_BLUE + 1], glaise_error *error) {
    if (property->role <= PLY_Z) {
        return read_value(r, property->type, &values[property->role], error);
    }
    if (property->role <= PLY_BLUE) {
        return read_channel(r, property->type, &values[property->role], error);
    }
    size_t length = 1;
    if (property->count_type) {
        TRY(read_length(r, property, &length, error));
    }
    if (property->role == PLY_CORNERS) {
        return read_face(r, property->type, length, error);
    }
    if (property->role == PLY_STRIPS) {
        return read_strips(r, property->type, length, error);
    }
    for (size_t i = 0; i < length; i++) {
        TRY(skip_value(r, property->type, error));
    }
    return GLAISE_OK;
}

static glaise_status read_record(ply_reader *r, const ply_element *element, glaise_error *error) {
    bool is_text = r->header.encoding == PLY_TEXT;
    if (is_text) {
        text_find_word(&r->text);
    }
    double p[PLY_BLUE + 1] = {0};
    for (size_t i = 0; i < element->property_count; i++) {
        TRY(read_property(r, &r->header.properties.items[element->first_property + i], p, error));
    }
    // Were the header's count of vertices too high, faces would pass for vertices.
    if (is_text && text_has_more(&r->text)) {
        return TEXT_FAIL(
            &r->text, error,
            "the line has more values than the header gives a \"%s\": correct one of them",
            quote_bytes(element->name.start, element->name.length).text);
    }
    if (element->roles & PLY_POSITION_ROLES) {
        bool coloured = (element->roles & PLY_COLOUR_ROLES) == PLY_COLOUR_ROLES;
        builder_set_colour(r->mesh, coloured ? p + PLY_RED : NULL);
        return name_place(r, builder_add_vertex(r->mesh, (glaise_vec3){p[0], p[1], p[2]}, error),
                          error);
    }
    return GLAISE_OK;
}

static glaise_status read_data(ply_reader *r, glaise_error *error) {
    const input *file = r->text.file;
    for (size_t e = 0; e < r->header.elements.count; e++) {
        const ply_element *element = &r->header.elements.items[e];
        for (size_t i = 0; element->property_count && i < element->count; i++) {
            if (i % PROGRESS_RECORDS == 0) {
                double done = (double)offset(r) / (double)file->size;
                TRY(monitor_progress(file->monitor, READING, done, error));
            }
            TRY(read_record(r, element, error));
        }
    }
    if (r->header.encoding == PLY_TEXT) {
        text_warn_of_rest(&r->text);
    } else if (r->text.at + strspn(r->text.at, " \r\n") < r->text.end) {
        monitor_warn(file->monitor,
                     "%s: the data from byte %zu on was ignored: check the counts in the header",
                     file->path, offset(r));
    }
    return GLAISE_OK;
}

glaise_status ply_read(input *file, mesh_builder *mesh, glaise_error *error) {
    ply_reader r = {.mesh = mesh};
    TRY(text_open(file, &r.text, error));
    glaise_status status = ply_read_header(&r.text, &r.header, error);
    if (status == GLAISE_OK) {
        status = read_data(&r, error);
    }
    free(r.header.elements.items);
    free(r.header.properties.items);
    return status;
}
