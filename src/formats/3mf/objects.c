// Finding a model's objects by name.
#include "base/error.h"
#include "formats/3mf/model.h"

static int compare_names(const void *first, const void *second) {
    const object_name *a = first, *b = second;
    return a->part != b->part ? (a->part > b->part) - (a->part < b->part)
                              : (a->id > b->id) - (a->id < b->id);
}

glaise_status model_sort(model *m, glaise_error *error) {
    if (m->objects.count) {
        qsort(m->objects.items, m->objects.count, sizeof *m->objects.items, compare_names);
    }
    for (size_t i = 1; i < m->objects.count; i++) {
        if (compare_names(&m->objects.items[i - 1], &m->objects.items[i]) == 0) {
            return FAIL(error, GLAISE_ERROR_DATA,
                        "two objects have the id %lld: export the model again",
                        (long long)m->objects.items[i].name.id);
        }
    }
    return GLAISE_OK;
}

glaise_status model_find(const model *m, object_name name, model_object **object,
                         glaise_error *error) {
    *object = m->objects.count ? bsearch(&name, m->objects.items, m->objects.count, sizeof **object,
                                         compare_names)
                               : NULL;
    if (!*object) {
        return FAIL(error, GLAISE_ERROR_DATA,
                    "the object %lld is used but missing: export the model again",
                    (long long)name.id);
    }
    return GLAISE_OK;
}
