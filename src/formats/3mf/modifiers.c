// Slicers save modifiers, support blockers and negative volumes as ordinary triangles, and say so
// only in a settings part of their own. Taken for the model, they would be blocks of clay.
#include "base/error.h"
#include "formats/3mf/model.h"
#include "formats/number.h"

#include <string.h>

// PrusaSlicer's, with ranges of triangles; then Bambu Studio's and OrcaSlicer's, with components.
static const char *const SETTINGS_PARTS[] = {"Metadata/Slic3r_PE_model.config",
                                             "Metadata/model_settings.config"};

typedef struct settings_reader {
    model *model;
    model_object *object; // the one being described, or NULL
    int64_t first, last;  // the triangles of the volume being described
    size_t next_component;
} settings_reader;

// -1 if it is missing.
static int64_t whole_attribute(const xml_element *element, const char *name) {
    const char *text = xml_attribute(element, name);
    int64_t value;
    return text && number_read_whole(text, &value) ? value : -1;
}

static bool differs(const char *stated, const char *usual) {
    return stated && strcmp(stated, usual) != 0;
}

// Only the ends of the range are marked here, so that many long ranges cost no more than short
// ones.
static glaise_status hide_volume(const settings_reader *r, glaise_error *error) {
    model *m = r->model;
    if (r->first < 0 || r->last < r->first || (size_t)r->last >= r->object->triangles.count) {
        return GLAISE_OK;
    }
    m->hidden =
        m->hidden ? m->hidden : calloc(builder_triangle_count(&m->stock) + 1, sizeof *m->hidden);
    if (!m->hidden) {
        return fail_memory(error);
    }
    m->hidden[r->object->triangles.first + (size_t)r->first]++;
    m->hidden[r->object->triangles.first + (size_t)r->last + 1]--;
    return GLAISE_OK;
}

// Parts are listed in the order of the object's components. One mesh may serve as both a printed
// part and a modifier, so it is the component that is hidden.
static void read_part(settings_reader *r, const xml_element *element) {
    if (r->next_component < r->object->components.count) {
        size_t index = r->object->components.first + r->next_component++;
        r->model->components.items[index].is_hidden =
            differs(xml_attribute(element, "subtype"), "normal_part");
    }
}

static glaise_status visit(void *user, const xml_element *element, glaise_error *error) {
    settings_reader *r = user;
    const char *key = xml_attribute(element, "key");
    if (strcmp(element->name, "object") == 0) {
        *r = (settings_reader){.model = r->model, .first = -1};
        model_find(r->model, (object_name){r->model->root, whole_attribute(element, "id")},
                   &r->object, NULL);
    } else if (strcmp(element->name, "volume") == 0) {
        r->first = whole_attribute(element, "firstid");
        r->last = whole_attribute(element, "lastid");
    } else if (r->object && strcmp(element->name, "part") == 0) {
        read_part(r, element);
    } else if (r->object && key && strcmp(key, "volume_type") == 0 &&
               differs(xml_attribute(element, "value"), "ModelPart")) {
        return hide_volume(r, error);
    }
    return GLAISE_OK;
}

glaise_status model_hide_modifiers(model *m, glaise_error *error) {
    for (size_t i = 0; i < sizeof SETTINGS_PARTS / sizeof *SETTINGS_PARTS; i++) {
        part_id part;
        if (package_find(&m->package, SETTINGS_PARTS[i], &part, NULL) != GLAISE_OK) {
            continue;
        }
        // Slicers do not always escape the names in their settings, and the model does not need
        // them.
        glaise_status status =
            package_parse(&m->package, part, visit, &(settings_reader){.model = m}, error);
        if (status == GLAISE_ERROR_DATA) {
            monitor_warn(
                m->package.file->monitor,
                "%s: its slicer settings are damaged, so any modifiers may be taken for the model",
                m->package.file->path);
        } else if (status != GLAISE_OK) {
            return status;
        }
    }
    for (size_t i = 1; m->hidden && i < builder_triangle_count(&m->stock); i++) {
        m->hidden[i] += m->hidden[i - 1];
    }
    return GLAISE_OK;
}
