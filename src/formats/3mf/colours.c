// The colours of <basematerials> and <colorgroup>. They never make a model unreadable: whatever is
// missing or of another kind, such as a texture, is plain clay.
#include "base/error.h"
#include "base/memory.h"
#include "formats/3mf/model.h"
#include "formats/number.h"

#include <string.h>

static int64_t whole_or(const xml_element *element, const char *name, int64_t otherwise) {
    const char *text = xml_attribute(element, name);
    int64_t value;
    return text && number_read_whole(text + strspn(text, " \t\r\n"), &value) ? value : otherwise;
}

static uint32_t parse_colour(const char *text) {
    enum { DIGITS = 6 };
    text = text ? strchr(text, '#') : NULL;
    if (!text || strspn(text + 1, "0123456789abcdefABCDEF") < DIGITS) {
        return NO_COLOUR;
    }
    char digits[DIGITS + 1] = "";
    memcpy(digits, text + 1, DIGITS);
    return (uint32_t)strtoul(digits, NULL, 16);
}

static glaise_status check_memory(const model *m, glaise_error *error) {
    const model_colours *c = &m->colours;
    size_t bytes = c->groups.count * sizeof(colour_group) +
                   (c->entries.count + c->corners.count) * sizeof(uint32_t);
    return memory_check(m->package.file->context, (double)bytes, "reading this model", error);
}

void colours_start_part(model_colours *c) {
    c->groups.count = 0;
    c->entries.count = 0;
}

glaise_status colours_read_resource(model *m, const xml_element *element, glaise_error *error) {
    model_colours *c = &m->colours;
    bool stored = true;
    if (strcmp(element->name, "basematerials") == 0 || strcmp(element->name, "colorgroup") == 0) {
        stored = ARRAY_PUSH(&c->groups,
                            (colour_group){whole_or(element, "id", -1), c->entries.count, 0});
    } else if (c->groups.count &&
               (strcmp(element->name, "base") == 0 || strcmp(element->name, "color") == 0)) {
        const char *attribute = element->name[0] == 'b' ? "displaycolor" : "color";
        stored = ARRAY_PUSH(&c->entries, parse_colour(xml_attribute(element, attribute)));
        c->groups.items[c->groups.count - 1].count += stored;
    }
    return stored ? check_memory(m, error) : fail_memory(error);
}

void colours_start_object(model_colours *c, const xml_element *element) {
    c->object_group = whole_or(element, "pid", -1);
    c->object_index = whole_or(element, "pindex", 0);
}

// The search starts at the last group that was found, which is nearly always the one or the one
// before. This bounds the time that a file of countless groups can take.
enum { MOST_SEARCHED = 1024 };

static const colour_group *find_group(model_colours *c, int64_t id) {
    for (size_t i = 0; i < c->groups.count && i < MOST_SEARCHED; i++) {
        size_t index = (c->last_found + i) % c->groups.count;
        if (c->groups.items[index].id == id) {
            c->last_found = index;
            return &c->groups.items[index];
        }
    }
    return NULL;
}

glaise_status colours_read_triangle(model *m, const xml_element *element, glaise_error *error) {
    static const char *const names[] = {"p1", "p2", "p3"};
    model_colours *c = &m->colours;
    if (!c->groups.count) {
        return GLAISE_OK;
    }
    bool has_own = xml_attribute(element, "p1") != NULL;
    const colour_group *group =
        find_group(c, has_own ? whole_or(element, "pid", c->object_group) : c->object_group);
    if (!group) {
        return GLAISE_OK;
    }
    size_t first = m->stock.indices.count - 3;
    if (first + 3 > c->corners.capacity) {
        TRY(check_memory(m, error));
    }
    if (!ARRAY_RESERVE(&c->corners, first + 3)) {
        return fail_memory(error);
    }
    while (c->corners.count < first) {
        c->corners.items[c->corners.count++] = NO_COLOUR;
    }
    int64_t shared = whole_or(element, "p1", c->object_index);
    for (int corner = 0; corner < 3; corner++) {
        uint64_t index = (uint64_t)whole_or(element, names[corner], shared);
        c->corners.items[c->corners.count++] =
            index < group->count ? c->entries.items[group->first + index] : NO_COLOUR;
    }
    return GLAISE_OK;
}

void colours_release(model_colours *c) {
    free(c->groups.items);
    free(c->entries.items);
    free(c->corners.items);
}
