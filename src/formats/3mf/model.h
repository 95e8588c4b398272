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

typedef struct model {
    package package;
    part_id root;
    mesh_builder stock; ///< every object's own mesh, with indices from its first vertex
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
