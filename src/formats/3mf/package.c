#include "formats/3mf/package.h"

#include "base/memory.h"
#include "formats/text.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    BLOCK_SIZE = 1 << 20,
    // Real models unpack to about 6 times their size. Small ones are let through at any ratio.
    MAX_RATIO = 200,
    ALWAYS_UNPACKED = 32 << 20,
    MAX_XML_DEPTH = 256, // the schema needs 6, and each level costs the parser memory
    MAX_PATH_SIZE = 1024,
    NAMESPACE_END = '|',
};

typedef struct xml_parse {
    XML_Parser parser;
    xml_visitor *visit;
    void *user;
    int depth;
    glaise_status status;
    glaise_error *error;
} xml_parse;

static const char *local_name(const char *name) {
    const char *end = strrchr(name, NAMESPACE_END);
    return end ? end + 1 : name;
}

const char *xml_attribute(const xml_element *element, const char *name) {
    for (const char **pair = element->attributes; *pair; pair += 2) {
        if (strcmp(pair[0], name) == 0) {
            return pair[1];
        }
    }
    for (const char **pair = element->attributes; *pair; pair += 2) {
        if (strcmp(local_name(pair[0]), name) == 0) {
            return pair[1];
        }
    }
    return NULL;
}

static glaise_status fail_zip(zip_error_t *cause, glaise_error *error) {
    if (zip_error_code_zip(cause) == ZIP_ER_MEMORY) {
        return fail_memory(error);
    }
    return FAIL(error, GLAISE_ERROR_DATA,
                "the file is cut short, damaged or not a 3MF (%s): " GET_IT_AGAIN,
                zip_error_strerror(cause));
}

glaise_status package_open(const input *file, package *p, glaise_error *error) {
    zip_error_t cause;
    zip_error_init(&cause);
    zip_source_t *source = zip_source_buffer_create(file->bytes, file->size, 0, &cause);
    *p = (package){file, source ? zip_open_from_source(source, ZIP_RDONLY, &cause) : NULL, 0};
    glaise_status status = GLAISE_OK;
    if (!p->archive) {
        zip_source_free(source);
        status = fail_zip(&cause, error);
    }
    zip_error_fini(&cause);
    return status;
}

void package_close(package *p) {
    zip_discard(p->archive);
}

static void decode_percents(const char *path, char decoded[MAX_PATH_SIZE]) {
    size_t length = 0;
    for (; *path && length + 1 < MAX_PATH_SIZE; path++) {
        decoded[length++] = *path;
        if (*path == '%' && strspn(path + 1, "0123456789abcdefABCDEF") >= 2) {
            decoded[length - 1] = (char)strtol((char[]){path[1], path[2], '\0'}, NULL, 16);
            path += 2;
        }
    }
    decoded[length] = '\0';
}

// Programs disagree on whether the archive's names keep their percent signs.
static zip_int64_t locate(const package *p, const char *path) {
    char decoded[MAX_PATH_SIZE];
    path += *path == '/';
    decode_percents(path, decoded);
    zip_int64_t found = zip_name_locate(p->archive, path, 0);
    found = found >= 0 ? found : zip_name_locate(p->archive, path, ZIP_FL_NOCASE);
    return found >= 0 ? found : zip_name_locate(p->archive, decoded, ZIP_FL_NOCASE);
}

glaise_status package_find(const package *p, const char *path, part_id *part, glaise_error *error) {
    zip_int64_t found = locate(p, path);
    if (found < 0) {
        return FAIL(error, GLAISE_ERROR_DATA, "the archive lacks the model \"%s\": " GET_IT_AGAIN,
                    quote_bytes(path, strlen(path)).text);
    }
    *part = (part_id)found;
    return GLAISE_OK;
}

static glaise_status visit_relationship(void *user, const xml_element *element,
                                        glaise_error *error) {
    (void)error;
    const char *type = xml_attribute(element, "Type"), *target = xml_attribute(element, "Target");
    const char *kind = type ? strrchr(type, '/') : NULL;
    if (target && kind && strcmp(kind, "/3dmodel") == 0) {
        snprintf(user, MAX_PATH_SIZE, "%s", target);
    }
    return GLAISE_OK;
}

glaise_status package_find_root(package *p, part_id *part, glaise_error *error) {
    char path[MAX_PATH_SIZE] = USUAL_MODEL_PART;
    zip_int64_t relationships = locate(p, RELATIONSHIPS_PART);
    if (relationships >= 0) {
        TRY(package_parse(p, (part_id)relationships, visit_relationship, path, error));
    }
    return package_find(p, path, part, error);
}

static void stop(xml_parse *parse, glaise_status status) {
    parse->status = status;
    error_prefix(parse->error, "line %lu: ", XML_GetCurrentLineNumber(parse->parser));
    XML_StopParser(parse->parser, XML_FALSE);
}

static void on_start(void *user, const char *name, const char **attributes) {
    xml_parse *parse = user;
    xml_element element = {local_name(name), name, 0, attributes};
    element.space_length = (size_t)(element.name - name);
    glaise_status status = parse->visit(parse->user, &element, parse->error);
    if (++parse->depth > MAX_XML_DEPTH) {
        status = FAIL(parse->error, GLAISE_ERROR_DATA, "the XML nests too deep: " GET_IT_AGAIN);
    }
    if (status != GLAISE_OK) {
        stop(parse, status);
    }
}

static void on_end(void *user, const char *name) {
    (void)name;
    ((xml_parse *)user)->depth--;
}

// 3MF forbids a DOCTYPE, whose entities could expand without bound.
static void on_doctype(void *user, const char *name, const char *system, const char *public,
                       int has_entities) {
    (void)name, (void)system, (void)public;
    xml_parse *parse = user;
    if (has_entities) {
        stop(parse, FAIL(parse->error, GLAISE_ERROR_DATA,
                         "3MF does not allow a DOCTYPE: export the model again"));
    }
}

static glaise_status fail_xml(xml_parse *parse) {
    enum XML_Error cause = XML_GetErrorCode(parse->parser);
    if (parse->status == GLAISE_OK && cause == XML_ERROR_NO_MEMORY) {
        return fail_memory(parse->error);
    }
    if (parse->status == GLAISE_OK) {
        stop(parse, FAIL(parse->error, GLAISE_ERROR_DATA, "the XML is damaged (%s): " GET_IT_AGAIN,
                         XML_ErrorString(cause)));
    }
    return parse->status;
}

static glaise_status check_unpacked(const package *p, double bytes, glaise_error *error) {
    if (bytes <= ALWAYS_UNPACKED || bytes <= MAX_RATIO * (double)p->file->size) {
        return GLAISE_OK;
    }
    return FAIL(error, GLAISE_ERROR_LIMIT,
                "it unpacks to %s or more, past the limit of %d times the file's size: export the "
                "model again",
                memory_describe(bytes).text, MAX_RATIO);
}

// The archive's own word on the size is checked first, and then not trusted.
static glaise_status feed(package *p, zip_file_t *part, uint64_t size, xml_parse *parse) {
    glaise_error *error = parse->error;
    TRY(check_unpacked(p, (double)p->unpacked + (double)size, error));
    for (uint64_t done = 0;;) {
        TRY(monitor_progress(p->file->monitor, READING, fmin((double)done / ((double)size + 1), 1),
                             error));
        int room = size < BLOCK_SIZE ? (int)size + 1 : BLOCK_SIZE;
        void *block = XML_GetBuffer(parse->parser, room);
        if (!block) {
            return fail_memory(error);
        }
        zip_int64_t got = zip_fread(part, block, (zip_uint64_t)room);
        if (got < 0) {
            return fail_zip(zip_file_get_error(part), error);
        }
        done += (uint64_t)got;
        p->unpacked += (uint64_t)got;
        if (done > size) {
            return FAIL(error, GLAISE_ERROR_DATA,
                        "it is larger than the archive says: " GET_IT_AGAIN);
        }
        if (XML_ParseBuffer(parse->parser, (int)got, got == 0) != XML_STATUS_OK) {
            return fail_xml(parse);
        }
        if (got == 0) {
            return GLAISE_OK;
        }
    }
}

glaise_status package_parse(package *p, part_id part, xml_visitor *visit, void *user,
                            glaise_error *error) {
    zip_stat_t facts;
    bool listed = zip_stat_index(p->archive, part, 0, &facts) == 0;
    zip_file_t *opened = listed ? zip_fopen_index(p->archive, part, 0) : NULL;
    if (!opened) {
        return fail_zip(zip_get_error(p->archive), error);
    }
    xml_parse parse = {XML_ParserCreateNS(NULL, NAMESPACE_END), visit, user, 0, GLAISE_OK, error};
    glaise_status status;
    if (parse.parser) {
        XML_SetUserData(parse.parser, &parse);
        XML_SetElementHandler(parse.parser, on_start, on_end);
        XML_SetStartDoctypeDeclHandler(parse.parser, on_doctype);
        status = feed(p, opened, facts.size, &parse);
    } else {
        status = fail_memory(error);
    }
    XML_ParserFree(parse.parser);
    zip_fclose(opened);
    return error_name_file(status, quote_bytes(facts.name, strlen(facts.name)).text, error);
}
