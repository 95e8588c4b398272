#include "formats/input.h"

#include "base/array.h"
#include "base/error.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const struct {
    const char *prefix, *explanation;
} IMPOSTORS[] = {
    {"<!DOCTYPE html", "a web page: download the model itself"},
    {"<!doctype html", "a web page: download the model itself"},
    {"<html", "a web page: download the model itself"},
    {"version https://git-lfs", "a Git LFS pointer: fetch the model with `git lfs pull`"},
    {"\x1F\x8B\x08", "compressed with gzip: unpack it first"},
};

static glaise_status fail_reading(glaise_error *error) {
    return FAIL(error, GLAISE_ERROR_FILE, "cannot be read: %s: check its %s", strerror(errno),
                errno == EACCES ? "permissions" : "name and folder");
}

static glaise_status read_whole(int descriptor, input *file, glaise_error *error) {
    struct stat facts;
    if (fstat(descriptor, &facts) != 0) {
        return fail_reading(error);
    }
    if (!S_ISREG(facts.st_mode)) {
        return FAIL(error, GLAISE_ERROR_FILE, "is a %s: give the name of a file",
                    S_ISDIR(facts.st_mode) ? "folder" : "device or pipe");
    }
    TRY(memory_check(file->context, (double)facts.st_size, "reading this file", error));
    size_t size = (size_t)facts.st_size;
    file->bytes = array_allocate(size + 1, 1);
    if (!file->bytes) {
        return fail_memory(error);
    }
    ssize_t got = 1;
    while (file->size < size && (got > 0 || (got < 0 && errno == EINTR))) {
        got = read(descriptor, file->bytes + file->size, size - file->size);
        file->size += got > 0 ? (size_t)got : 0;
    }
    file->bytes[file->size] = '\0';
    if (got < 0) {
        return fail_reading(error);
    }
    if (!file->size) {
        return FAIL(error, GLAISE_ERROR_DATA, "the file is empty: " GET_IT_AGAIN);
    }
    return GLAISE_OK;
}

glaise_status input_open(glaise_context *context, const char *path, const glaise_monitor *monitor,
                         input *file, glaise_error *error) {
    *file = (input){.context = context, .monitor = monitor, .path = path};
    // Without O_NONBLOCK, opening a pipe would wait for a writer.
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) {
        return fail_reading(error);
    }
    glaise_status status = read_whole(descriptor, file, error);
    close(descriptor);
    return status;
}

void input_release(input *file) {
    free(file->bytes);
    file->bytes = NULL;
    file->size = 0;
}

bool input_starts_with(const input *file, const char *prefix) {
    return file->size >= strlen(prefix) && memcmp(file->bytes, prefix, strlen(prefix)) == 0;
}

glaise_status input_explain(const input *file, glaise_status status, glaise_error *error) {
    for (size_t i = 0; i < sizeof IMPOSTORS / sizeof *IMPOSTORS; i++) {
        if (status == GLAISE_ERROR_DATA && file->bytes &&
            input_starts_with(file, IMPOSTORS[i].prefix)) {
            error_set(error, status, "this file is %s", IMPOSTORS[i].explanation);
        }
    }
    return status;
}
