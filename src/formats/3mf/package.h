// The zip archive around a 3MF model, and the XML parts in it.
#pragma once

#include "formats/input.h"

#include <expat.h>
#include <zip.h>

#define RELATIONSHIPS_PART "_rels/.rels"
#define USUAL_MODEL_PART "3D/3dmodel.model"

typedef struct package {
    const input *file;
    zip_t *archive;
    uint64_t unpacked; ///< bytes so far
} package;

/// A part, by its place in the archive.
typedef uint64_t part_id;

/// An element's start.
typedef struct xml_element {
    const char *name;  ///< without its namespace
    const char *space; ///< the namespace, which runs on into the name
    size_t space_length;
    const char **attributes;
} xml_element;

typedef glaise_status xml_visitor(void *user, const xml_element *element, glaise_error *error);

/// NULL if the element has no such attribute, in any namespace.
const char *xml_attribute(const xml_element *element, const char *name);

glaise_status package_open(const input *file, package *p, glaise_error *error);
void package_close(package *p);

/// Finds the part that a path from the archive's root names.
glaise_status package_find(const package *p, const char *path, part_id *part, glaise_error *error);

/// Finds the part that holds the build.
glaise_status package_find_root(package *p, part_id *part, glaise_error *error);

/// Visits every element of a part, while unpacking it. Errors name the part and the line.
glaise_status package_parse(package *p, part_id part, xml_visitor *visit, void *user,
                            glaise_error *error);
