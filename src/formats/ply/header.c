#include "formats/ply/header.h"

static const ply_type TYPES[] = {
    {"char", "int8", 1, PLY_SIGNED},   {"uchar", "uint8", 1, PLY_UNSIGNED},
    {"short", "int16", 2, PLY_SIGNED}, {"ushort", "uint16", 2, PLY_UNSIGNED},
    {"int", "int32", 4, PLY_SIGNED},   {"uint", "uint32", 4, PLY_UNSIGNED},
    {"int64", "int64", 8, PLY_SIGNED}, {"uint64", "uint64", 8, PLY_UNSIGNED},
    {"float", "float32", 4, PLY_REAL}, {"double", "float64", 8, PLY_REAL},
};

static const struct {
    const char *element, *property;
    ply_role role;
} ROLES[] = {
    {"vertex", "x", PLY_X},
    {"vertex", "y", PLY_Y},
    {"vertex", "z", PLY_Z},
    {"vertex", "red", PLY_RED},
    {"vertex", "green", PLY_GREEN},
    {"vertex", "blue", PLY_BLUE},
    {"vertex", "diffuse_red", PLY_RED},
    {"vertex", "diffuse_green", PLY_GREEN},
    {"vertex", "diffuse_blue", PLY_BLUE},
    {"vertex", "r", PLY_RED},
    {"vertex", "g", PLY_GREEN},
    {"vertex", "b", PLY_BLUE},
    {"face", "vertex_indices", PLY_CORNERS},
    {"face", "vertex_index", PLY_CORNERS},
    {"tristrips", "vertex_indices", PLY_STRIPS},
};

static glaise_status read_type(text *t, const ply_type **type, glaise_error *error) {
    word name = text_word(t);
    for (size_t i = 0; i < sizeof TYPES / sizeof *TYPES; i++) {
        if (word_is(name, TYPES[i].name) || word_is(name, TYPES[i].sized_name)) {
            *type = &TYPES[i];
            return GLAISE_OK;
        }
    }
    return text_refuse(t, name, "a PLY type, such as float", error);
}

static ply_role role_of(const ply_element *element, word name, bool is_list) {
    for (size_t i = 0; i < sizeof ROLES / sizeof *ROLES; i++) {
        if (word_is(element->name, ROLES[i].element) && word_is(name, ROLES[i].property) &&
            is_list == (ROLES[i].role >= PLY_CORNERS)) {
            return ROLES[i].role;
        }
    }
    return PLY_UNUSED;
}

static glaise_status read_property(text *t, ply_header *header, glaise_error *error) {
    if (!header->elements.count) {
        return TEXT_FAIL(t, error, "a property comes before any element: correct the header");
    }
    ply_element *element = &header->elements.items[header->elements.count - 1];
    ply_property property = {0};
    text ahead = *t;
    if (word_is(text_word(&ahead), "list")) {
        *t = ahead;
        TRY(read_type(t, &property.count_type, error));
    }
    TRY(read_type(t, &property.type, error));
    property.role = role_of(element, text_word(t), property.count_type != NULL);
    element->roles |= 1U << property.role;
    element->property_count++;
    return ARRAY_PUSH(&header->properties, property) ? GLAISE_OK : fail_memory(error);
}

static glaise_status read_element(text *t, ply_header *header, glaise_error *error) {
    ply_element element = {.name = text_word(t), .first_property = header->properties.count};
    TRY(text_count(t, &element.count, error));
    return ARRAY_PUSH(&header->elements, element) ? GLAISE_OK : fail_memory(error);
}

static glaise_status read_encoding(text *t, ply_header *header, glaise_error *error) {
    word name = text_word(t);
    header->encoding = word_is(name, "ascii")                  ? PLY_TEXT
                       : word_is(name, "binary_little_endian") ? PLY_LITTLE_ENDIAN
                       : word_is(name, "binary_big_endian")    ? PLY_BIG_ENDIAN
                                                               : PLY_UNSTATED;
    return header->encoding ? GLAISE_OK
                            : text_refuse(t, name, "a PLY format, such as ascii", error);
}

// Anything else is a comment, whether or not it starts with the word.
static glaise_status read_statement(text *t, word keyword, ply_header *header,
                                    glaise_error *error) {
    if (word_is(keyword, "format")) {
        return read_encoding(t, header, error);
    }
    if (word_is(keyword, "element")) {
        return read_element(t, header, error);
    }
    return word_is(keyword, "property") ? read_property(t, header, error) : GLAISE_OK;
}

static glaise_status check_header(const text *t, ply_header *header, glaise_error *error) {
    if (!header->encoding) {
        return TEXT_FAIL(t, error, "the header ends without a \"format\" line: add one");
    }
    for (size_t i = 0; i < header->elements.count; i++) {
        const ply_element *element = &header->elements.items[i];
        if (word_is(element->name, "vertex") && element->count) {
            if ((element->roles & PLY_POSITION_ROLES) != PLY_POSITION_ROLES) {
                return TEXT_FAIL(t, error,
                                 "the header gives the vertices no x, y and z: correct it");
            }
            header->vertex_count += element->count;
        }
    }
    return GLAISE_OK;
}

glaise_status ply_read_header(text *t, ply_header *header, glaise_error *error) {
    text_find_word(t);
    word keyword = text_word(t);
    if (!word_is(keyword, "ply")) {
        return TEXT_FAIL(t, error, "the file does not start with \"ply\": check its extension");
    }
    text_skip_line(t);
    bool lines_end_in_cr = t->at[-1] == '\r';
    for (; text_find_word(t); text_skip_line(t)) {
        keyword = text_word(t);
        if (word_is(keyword, "end_header")) {
            TRY(check_header(t, header, error));
            text_skip_line(t);
            // Binary data may start with the byte of a line feed.
            t->at -= lines_end_in_cr && t->at[-1] == '\n' && t->at[-2] == '\r';
            return GLAISE_OK;
        }
        TRY(read_statement(t, keyword, header, error));
    }
    return text_refuse(t, text_word(t), "\"end_header\"", error);
}
