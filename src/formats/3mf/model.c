#include "formats/3mf/model.h"

#include "base/memory.h"
#include "formats/number.h"
#include "formats/text.h"

#define XML_SPACES " \t\r\n"

static const struct {
    const char *name;
    double millimetres;
} UNITS[] = {{"micron", 0.001}, {"millimeter", 1}, {"centimeter", 10},
             {"inch", 25.4},    {"foot", 304.8},   {"meter", 1000}};

// Extensions that give or change an object's shape, by a word of their namespace.
static const char *const SHAPING_EXTENSIONS[] = {"beamlattice", "booleanoperations", "displacement",
                                                 "implicit", "volumetric"};

typedef struct part_reader {
    model *model;
    part_id part;
    double unit;
    model_object *object; // the latest of this part, or NULL
} part_reader;

static glaise_status refuse_attribute(const xml_element *element, const char *name,
                                      const char *expected, glaise_error *error) {
    const char *value = xml_attribute(element, name);
    value = value ? value : "";
    return FAIL(error, GLAISE_ERROR_DATA,
                "<%s> has %s=\"%s\", which is not %s: export the model again", element->name, name,
                quote_bytes(value, strlen(value)).text, expected);
}

static bool parse_numbers(const char *at, double *values, size_t count) {
    for (size_t i = 0; at && i < count; i++) {
        char mark;
        at = number_read(at + strspn(at, XML_SPACES), &values[i], &mark);
        at = at && isfinite(values[i]) && (!*at || strchr(XML_SPACES, *at)) ? at : NULL;
    }
    return at && (!*at || !at[strspn(at, XML_SPACES)]);
}

static glaise_status read_whole(const xml_element *element, const char *name, int64_t *value,
                                glaise_error *error) {
    const char *at = xml_attribute(element, name);
    at = at ? number_read_whole(at + strspn(at, XML_SPACES), value) : NULL;
    if (!at || *value < 0 || (*at && at[strspn(at, XML_SPACES)])) {
        return refuse_attribute(element, name, "a whole number from 0 up", error);
    }
    return GLAISE_OK;
}

static glaise_status read_unit(part_reader *r, const xml_element *element, glaise_error *error) {
    const char *unit = xml_attribute(element, "unit");
    for (size_t i = 0; unit && i < sizeof UNITS / sizeof *UNITS; i++) {
        if (word_is((word){unit, strlen(unit)}, UNITS[i].name)) {
            r->unit = UNITS[i].millimetres;
            return GLAISE_OK;
        }
    }
    return unit ? refuse_attribute(element, "unit", "a 3MF unit, such as millimeter", error)
                : GLAISE_OK;
}

// Objects and references cost more memory than their text, so they count against the limit.
static glaise_status check_memory(const model *m, glaise_error *error) {
    size_t references = m->components.count + m->items.count;
    size_t bytes = m->objects.count * sizeof(model_object) + references * sizeof(model_reference);
    return memory_check(m->package.file->context, (double)bytes, "reading this model", error);
}

static glaise_status read_object(part_reader *r, const xml_element *element, glaise_error *error) {
    model *m = r->model;
    const char *type = xml_attribute(element, "type");
    model_object object = {
        .name.part = r->part,
        .is_printed = !type || !(strstr(type, "support") || strcmp(type, "other") == 0),
        .vertices.first = builder_vertex_count(&m->stock),
        .triangles.first = builder_triangle_count(&m->stock),
        .components.first = m->components.count,
    };
    TRY(read_whole(element, "id", &object.name.id, error));
    if (!ARRAY_PUSH(&m->objects, object)) {
        return fail_memory(error);
    }
    colours_start_object(&m->colours, element);
    r->object = &m->objects.items[m->objects.count - 1];
    return check_memory(m, error);
}

static glaise_status read_vertex(part_reader *r, model_object *object, const xml_element *element,
                                 glaise_error *error) {
    static const char *const names[] = {"x", "y", "z"};
    double p[3];
    for (int axis = 0; axis < 3; axis++) {
        if (!parse_numbers(xml_attribute(element, names[axis]), &p[axis], 1)) {
            return refuse_attribute(element, names[axis], "a finite number", error);
        }
    }
    object->vertices.count++;
    glaise_vec3 point = glaise_vec3_scale((glaise_vec3){p[0], p[1], p[2]}, r->unit);
    return builder_add_vertex(&r->model->stock, point, error);
}

static glaise_status read_triangle(part_reader *r, model_object *object, const xml_element *element,
                                   glaise_error *error) {
    static const char *const names[] = {"v1", "v2", "v3"};
    for (int corner = 0; corner < 3; corner++) {
        int64_t index = 0;
        TRY(read_whole(element, names[corner], &index, error));
        if ((size_t)index >= object->vertices.count) {
            return FAIL(error, GLAISE_ERROR_DATA, INDEX_OUT_OF_RANGE, (double)index,
                        object->vertices.count);
        }
        TRY(builder_add_corner(&r->model->stock, (size_t)index, error));
    }
    object->triangles.count++;
    TRY(colours_read_triangle(r->model, element, error));
    return builder_end_face(&r->model->stock, error);
}

static glaise_status read_reference(const part_reader *r, const xml_element *element,
                                    model_reference *reference, glaise_error *error) {
    *reference = (model_reference){.target.part = r->part};
    TRY(read_whole(element, "objectid", &reference->target.id, error));
    const char *path = xml_attribute(element, "path");
    if (path && *path) {
        TRY(package_find(&r->model->package, path, &reference->target.part, error));
    }
    double t[12] = {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0};
    const char *transform = xml_attribute(element, "transform");
    if (transform && *transform && !parse_numbers(transform, t, sizeof t / sizeof *t)) {
        return refuse_attribute(element, "transform", "12 finite numbers", error);
    }
    reference->placement =
        (placement){{{t[0], t[1], t[2]}, {t[3], t[4], t[5]}, {t[6], t[7], t[8]}},
                    glaise_vec3_scale((glaise_vec3){t[9], t[10], t[11]}, r->unit)};
    return check_memory(r->model, error);
}

static glaise_status check_extension(const xml_element *element, glaise_error *error) {
    for (size_t i = 0; i < sizeof SHAPING_EXTENSIONS / sizeof *SHAPING_EXTENSIONS; i++) {
        const char *name = SHAPING_EXTENSIONS[i];
        if (memmem(element->space, element->space_length, name, strlen(name))) {
            return FAIL(error, GLAISE_ERROR_DATA,
                        "Glaise does not read 3MF's %s extension: export the model as a plain mesh",
                        name);
        }
    }
    return GLAISE_OK;
}

// Slices, for one, have <vertex> elements of their own.
static bool is_core(const xml_element *element) {
    static const char core[] = "http://schemas.microsoft.com/3dmanufacturing/core/";
    static const char draft[] = "http://schemas.microsoft.com/3dmanufacturing/2013/01|";
    return !element->space_length || strncmp(element->space, core, sizeof core - 1) == 0 ||
           strncmp(element->space, draft, sizeof draft - 1) == 0;
}

static glaise_status visit(void *user, const xml_element *element, glaise_error *error) {
    part_reader *r = user;
    model *m = r->model;
    model_object *object = r->object;
    model_reference reference;
    if (!is_core(element)) {
        TRY(check_extension(element, error));
        return colours_read_resource(m, element, error);
    }
    if (object && strcmp(element->name, "triangle") == 0) {
        return read_triangle(r, object, element, error);
    }
    if (object && strcmp(element->name, "vertex") == 0) {
        return read_vertex(r, object, element, error);
    }
    if (object && strcmp(element->name, "component") == 0) {
        TRY(read_reference(r, element, &reference, error));
        object->components.count++;
        return ARRAY_PUSH(&m->components, reference) ? GLAISE_OK : fail_memory(error);
    }
    if (r->part == m->root && strcmp(element->name, "item") == 0) {
        TRY(read_reference(r, element, &reference, error));
        return ARRAY_PUSH(&m->items, reference) ? GLAISE_OK : fail_memory(error);
    }
    if (strcmp(element->name, "object") == 0) {
        return read_object(r, element, error);
    }
    return strcmp(element->name, "model") == 0 ? read_unit(r, element, error)
                                               : colours_read_resource(m, element, error);
}

static glaise_status parse_once(model *m, part_id part, bool *parsed, glaise_error *error) {
    if (parsed[part]) {
        return GLAISE_OK;
    }
    parsed[part] = true;
    colours_start_part(&m->colours);
    part_reader r = {m, part, 1, NULL};
    return package_parse(&m->package, part, visit, &r, error);
}

glaise_status model_parse(model *m, glaise_error *error) {
    TRY(package_find_root(&m->package, &m->root, error));
    bool *parsed = calloc((size_t)zip_get_num_entries(m->package.archive, 0), sizeof *parsed);
    if (!parsed) {
        return fail_memory(error);
    }
    glaise_status status = parse_once(m, m->root, parsed, error);
    for (size_t i = 0; i < m->items.count && status == GLAISE_OK; i++) {
        status = parse_once(m, m->items.items[i].target.part, parsed, error);
    }
    for (size_t i = 0; i < m->components.count && status == GLAISE_OK; i++) {
        status = parse_once(m, m->components.items[i].target.part, parsed, error);
    }
    free(parsed);
    return status;
}
