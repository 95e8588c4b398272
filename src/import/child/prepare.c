#include "base/error.h"
#include "formats/bytes.h"
#include "formats/encoding.h"
#include "import/child/child.h"

enum {
    GLB_HEADER_SIZE = 12,
    FBX_HEADER_SIZE = 27,
    FBX_WIDE_VERSION = 7500, // from which offsets take 64 bits
};

static glaise_status fail_cut(const input *file, glaise_error *error) {
    return FAIL(error, GLAISE_ERROR_DATA, "byte %zu: the file is cut short: " GET_IT_AGAIN,
                file->size);
}

static bool glb_is_whole(const input *file) {
    return file->size >= GLB_HEADER_SIZE && load_u32(file->bytes + 8) <= file->size;
}

// Each record starts with the offset of the next, and one of zeros ends them.
static bool binary_fbx_is_whole(const input *file) {
    if (file->size < FBX_HEADER_SIZE) {
        return false;
    }
    bool wide = load_u32(file->bytes + FBX_HEADER_SIZE - 4) >= FBX_WIDE_VERSION;
    for (uint64_t at = FBX_HEADER_SIZE; at <= file->size - sizeof at;) {
        uint64_t next = wide ? load_u64(file->bytes + at) : load_u32(file->bytes + at);
        if (next <= at) {
            return next == 0;
        }
        at = next;
    }
    return false;
}

// The connections come after the objects, and without them no object is in the scene.
static bool text_fbx_is_whole(const input *file) {
    const char *connections = strstr(file->bytes, "Connections:");
    long depth = 0;
    for (const char *at = connections; at && *at; at++) {
        if (*at == '"' || *at == ';') {
            at += 1 + strcspn(at + 1, *at == '"' ? "\"" : "\r\n");
            at -= !*at;
        } else {
            depth += (*at == '{') - (*at == '}');
        }
    }
    return connections && strchr(connections, '{') && depth == 0;
}

static bool text_is_whole(const input *file, foreign_kind kind) {
    if (kind == FOREIGN_FBX) {
        return !strstr(file->bytes, "FBXHeaderExtension") || text_fbx_is_whole(file);
    }
    if (kind == FOREIGN_DAE) {
        return !strstr(file->bytes, "<COLLADA") || strstr(file->bytes, "</COLLADA");
    }
    return true; // JSON does not parse unless it is whole
}

static size_t line_of(const input *file, const char *place) {
    size_t line = 1;
    for (const char *at = file->bytes; at < place; at++) {
        line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    }
    return line;
}

// At anything but an index in a mesh's <p>, assimp stays in place and fills the memory with zeros.
static glaise_status check_dae_indices(const input *file, glaise_error *error) {
    bool in_mesh = false;
    for (const char *at = strchr(file->bytes, '<'); at; at = strchr(at + 1, '<')) {
        in_mesh = strncmp(at, "<mesh", strlen("<mesh")) == 0 ||
                  (in_mesh && strncmp(at, "</mesh", strlen("</mesh")) != 0);
        if (in_mesh && strncmp(at, "<p>", strlen("<p>")) == 0) {
            const char *first = at + strlen("<p>"),
                       *end = first + strspn(first, "0123456789+- \t\r\n");
            if (*end != '<') {
                return FAIL(error, GLAISE_ERROR_DATA,
                            "line %zu: a list of indices holds something else: " GET_IT_AGAIN,
                            line_of(file, end));
            }
        }
    }
    return GLAISE_OK;
}

glaise_status prepare_file(input *file, foreign_kind kind, glaise_error *error) {
    bool whole;
    if (input_starts_with(file, "glTF")) {
        whole = glb_is_whole(file);
    } else if (input_starts_with(file, "Kaydara FBX Binary")) {
        whole = binary_fbx_is_whole(file);
    } else {
        TRY(encoding_to_utf8(file, error));
        whole = text_is_whole(file, kind);
    }
    if (!whole) {
        return fail_cut(file, error);
    }
    return kind == FOREIGN_DAE ? check_dae_indices(file, error) : GLAISE_OK;
}
