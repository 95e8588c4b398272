#include "formats/formats.h"

#include "formats/text.h"

#include <stdio.h>

static const file_format FORMATS[] = {
    {".glaise", GLAISE_UP_Y, .is_document = true},
    {".stl", GLAISE_UP_Z, .read = stl_read, .write = stl_write},
    {".obj", GLAISE_UP_Y, .read = obj_read, .write = obj_write},
    {".ply", GLAISE_UP_Y, .read = ply_read, .write = ply_write},
    {".3mf", GLAISE_UP_Z, .read = threemf_read, .write = threemf_write},
    {".off", GLAISE_UP_Y, .read = off_read},
    {".glb", GLAISE_UP_Y, .is_imported = true, .write = glb_write},
    {".gltf", GLAISE_UP_Y, .is_imported = true},
    {".fbx", GLAISE_UP_USUAL, .is_imported = true},
    {".dae", GLAISE_UP_USUAL, .is_imported = true},
};

enum { FORMAT_COUNT = sizeof FORMATS / sizeof *FORMATS, LIST_SIZE = FORMAT_COUNT * 12 };

const file_format *format_of(const char *path) {
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < FORMAT_COUNT; i++) {
        if (word_is((word){dot, strlen(dot)}, FORMATS[i].extension)) {
            return &FORMATS[i];
        }
    }
    return NULL;
}

static bool serves(const file_format *format, bool writing) {
    return format && (!writing || format->is_document || format->write);
}

static glaise_status check_extension(const char *path, bool writing, glaise_error *error) {
    if (serves(format_of(path), writing)) {
        return GLAISE_OK;
    }
    char list[LIST_SIZE] = "";
    for (size_t i = 0; i < FORMAT_COUNT; i++) {
        size_t used = strlen(list);
        if (serves(&FORMATS[i], writing)) {
            snprintf(list + used, sizeof list - used, "%s%s", used ? ", " : "",
                     FORMATS[i].extension);
        }
    }
    error_set(error, GLAISE_ERROR_ARGUMENT, "Glaise cannot %s this kind of file: use one of %s",
              writing ? "write" : "read", list);
    return error_name_file(GLAISE_ERROR_ARGUMENT, path, error);
}

glaise_status format_check_readable(const char *path, glaise_error *error) {
    return check_extension(path, false, error);
}

glaise_status format_check_writable(const char *path, glaise_error *error) {
    return check_extension(path, true, error);
}
