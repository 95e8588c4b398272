// A 3MF model as its parts state it: objects, and references that place them. All in millimetres.
#pragma once

#include "formats/3mf/package.h"
#include "formats/builder.h"
#include "formats/placement.h"

/// The production extension lets a reference name an object in another part.
typedef struct object_name {
    part_id part;
    int64_t id;
} object_name;

/// A component of an object, or an item of the build.
typedef struct model_reference {
    object_name target;
    placement placement;
    bool is_hidden;
} model_reference;

typedef struct model_range {
    size_t first, count;
} model_range;

/// What placing an object once would add, components included.
typedef struct model_size {
    double vertices, triangles, placements;
    int depth;
} model_size;

typedef struct model_object {
    object_name name;
    bool is_printed; ///< false for supports, and for a slicer's modifiers
    model_range vertices, triangles, components;
    model_size size; ///< its depth is 0 until it is measured
} model_object;

#define NO_COLOUR UINT32_MAX

typedef struct colour_group {
    int64_t id;
    size_t first, count; ///< its entries
} colour_group;

/// Colours are 0xrrggbb, or NO_COLOUR.
typedef struct model_colours {
    ARRAY(colour_group) groups; ///< of the part that is being read
    ARRAY(uint32_t) entries;
    size_t last_found;
    int64_t object_group, object_index; ///< for triangles that state none
    ARRAY(uint32_t) corners;            ///< for the stock's indices, up to the last coloured one
} model_colours;

typedef struct model {
    package package;
    part_id root;
    mesh_builder stock; ///< every object's own mesh, with indices from its first vertex
    model_colours colours;
    ARRAY(model_object) objects;
    ARRAY(model_reference) components, items;
    int32_t *hidden; ///< nonzero for each of the stock's triangles that is not printed; may be NULL
} model;

/// Reads the root part, and every part that a reference leads to.
glaise_status model_parse(model *m, glaise_error *error);

/// Refuses two objects of one name. The calls below need it done first.
glaise_status model_sort(model *m, glaise_error *error);

glaise_status model_find(const model *m, object_name name, model_object **object,
                         glaise_error *error);

/// Marks what a slicer's project file says is not part of the print.
glaise_status model_hide_modifiers(model *m, glaise_error *error);

void colours_start_part(model_colours *c);

/// Passes over an element that is not a colour or a group of them.
glaise_status colours_read_resource(model *m, const xml_element *element, glaise_error *error);

void colours_start_object(model_colours *c, const xml_element *element);

/// For the triangle that was just added to the stock.
glaise_status colours_read_triangle(model *m, const xml_element *element, glaise_error *error);

void colours_release(model_colours *c);
