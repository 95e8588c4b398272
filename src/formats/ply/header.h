// A PLY header: the elements that follow, and what each property means to a mesh.
#pragma once

#include "base/array.h"
#include "formats/text.h"

typedef struct ply_type {
    const char *name, *sized_name;
    unsigned size;
    enum { PLY_SIGNED, PLY_UNSIGNED, PLY_REAL } kind;
} ply_type;

typedef enum ply_role {
    PLY_X,
    PLY_Y,
    PLY_Z,
    PLY_RED,
    PLY_GREEN,
    PLY_BLUE,
    PLY_CORNERS,
    PLY_STRIPS,
    PLY_UNUSED
} ply_role;

typedef struct ply_property {
    const ply_type *type;
    const ply_type *count_type; ///< NULL unless it is a list
    ply_role role;
} ply_property;

typedef struct ply_element {
    word name;
    size_t count;
    size_t first_property, property_count;
    unsigned roles; ///< a bit for each that its properties have
} ply_element;

typedef struct ply_header {
    enum { PLY_UNSTATED, PLY_TEXT, PLY_LITTLE_ENDIAN, PLY_BIG_ENDIAN } encoding;
    ARRAY(ply_element) elements;
    ARRAY(ply_property) properties;
    size_t vertex_count;
} ply_header;

enum {
    PLY_POSITION_ROLES = 1 << PLY_X | 1 << PLY_Y | 1 << PLY_Z,
    PLY_COLOUR_ROLES = 1 << PLY_RED | 1 << PLY_GREEN | 1 << PLY_BLUE
};

/// Leaves the text at the first byte of the data. Free the header's arrays even after a failure.
glaise_status ply_read_header(text *t, ply_header *header, glaise_error *error);
