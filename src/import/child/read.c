// assimp sees files only through the calls here, so that it gets the prepared bytes, and so that a
// model cannot make it wait on a pipe or a device.
#include "base/error.h"
#include "base/memory.h"
#include "import/child/child.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>

#include <jansson.h>
#include <string.h>

typedef struct open_file {
    struct aiFile calls;
    input content;
    bool is_borrowed;
    size_t at;
} open_file;

static size_t file_read(struct aiFile *file, char *to, size_t size, size_t count) {
    open_file *f = (open_file *)file;
    size_t left = size ? (f->content.size - f->at) / size : 0;
    count = count < left ? count : left;
    if (count) {
        memcpy(to, f->content.bytes + f->at, count * size);
    }
    f->at += count * size;
    return count;
}

static size_t file_tell(struct aiFile *file) {
    return ((open_file *)file)->at;
}

static size_t file_size(struct aiFile *file) {
    return ((open_file *)file)->content.size;
}

static enum aiReturn file_seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    open_file *f = (open_file *)file;
    size_t to = offset + (origin == aiOrigin_SET   ? 0
                          : origin == aiOrigin_CUR ? f->at
                                                   : f->content.size);
    f->at = to <= f->content.size ? to : f->at;
    return f->at == to ? aiReturn_SUCCESS : aiReturn_FAILURE;
}

static void file_close(struct aiFileIO *system, struct aiFile *file) {
    (void)system;
    open_file *f = (open_file *)file;
    if (!f->is_borrowed) {
        input_release(&f->content);
    }
    free(f);
}

static struct aiFile *file_open(struct aiFileIO *system, const char *path, const char *mode) {
    const input *model = (const input *)(void *)system->UserData;
    open_file *f = mode[0] == 'r' ? malloc(sizeof *f) : NULL;
    if (!f) {
        return NULL;
    }
    *f = (open_file){{file_read, NULL, file_tell, file_size, file_seek, NULL, NULL},
                     *model,
                     strcmp(path, model->path) == 0,
                     0};
    if (!f->is_borrowed && input_open(model->context, path, NULL, &f->content, NULL) != GLAISE_OK) {
        file_close(system, &f->calls);
        return NULL;
    }
    return &f->calls;
}

// assimp leaves out faces with bad indices, and tells only its log.
static void watch_log(const char *message, char *dropped_faces) {
    if (strstr(message, "were dropped")) {
        *dropped_faces = true;
    }
}

// Of a glTF that is not JSON, assimp says only that it has no reader.
static glaise_status check_json(const input *file, glaise_error *error) {
    json_error_t cause;
    if (file->bytes[strspn(file->bytes, " \t\r\n")] != '{' ||
        json_loadb(file->bytes, file->size, 0, &cause)) {
        return GLAISE_OK;
    }
    bool is_cut = json_error_code(&cause) == json_error_premature_end_of_input;
    return FAIL(error, GLAISE_ERROR_DATA, "line %d: %s: " GET_IT_AGAIN, cause.line,
                is_cut ? "the file is cut short" : "the JSON is damaged");
}

static glaise_status explain_failure(const input *file, glaise_error *error) {
    const char *cause = aiGetErrorString();
    if (strstr(cause, "bad_alloc")) {
        return FAIL(
            error, GLAISE_ERROR_LIMIT,
            "reading it takes more than the %s that the memory limit leaves: raise the limit",
            memory_describe((double)file->context->memory_limit).text);
    }
    TRY(check_json(file, error));
    if (strstr(cause, "byteLength exceeds")) {
        return FAIL(error, GLAISE_ERROR_DATA,
                    "its buffer, or the .bin file beside it, is cut short: " GET_IT_AGAIN);
    }
    // The cause may quote the file.
    char shown[sizeof error->message / 3] = "";
    for (size_t i = 0; cause[i] && i + 1 < sizeof shown; i++) {
        shown[i] = (unsigned char)cause[i] < ' ' ? ' ' : cause[i];
    }
    return FAIL(error, GLAISE_ERROR_DATA, "assimp cannot read it (%s): %s", shown,
                strstr(cause, "referenced file") ? "put that file beside it"
                                                 : "export it again, or as OBJ");
}

glaise_status read_scene(const input *file, bool keep_axes, const struct aiScene **scene,
                         glaise_error *error) {
    struct aiPropertyStore *options = aiCreatePropertyStore();
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, keep_axes);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    // What is not read cannot fail validation.
    static const char *const unread[] = {
        AI_CONFIG_IMPORT_FBX_READ_MATERIALS, AI_CONFIG_IMPORT_FBX_READ_TEXTURES,
        AI_CONFIG_IMPORT_FBX_READ_CAMERAS, AI_CONFIG_IMPORT_FBX_READ_LIGHTS,
        AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS};
    for (size_t i = 0; i < sizeof unread / sizeof *unread; i++) {
        aiSetImportPropertyInteger(options, unread[i], false);
    }
    char dropped_faces = false;
    struct aiLogStream log = {watch_log, &dropped_faces};
    aiAttachLogStream(&log);
    struct aiFileIO system = {file_open, file_close, (char *)file};
    *scene =
        aiImportFileExWithProperties(file->path, aiProcess_ValidateDataStructure, &system, options);
    aiDetachAllLogStreams();
    aiReleasePropertyStore(options);
    if (dropped_faces) {
        return FAIL(
            error, GLAISE_ERROR_DATA,
            "some of its faces are incomplete, or have an index out of range: " GET_IT_AGAIN);
    }
    return *scene ? GLAISE_OK : explain_failure(file, error);
}
