#include "support/workspace.h"

#include <dirent.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char home[PATH_MAX];
static char folder[PATH_MAX];

int workspace_enter(void **state) {
    (void)state;
    const char *base = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/glaise-test-XXXXXX", base && base[0] ? base : P_tmpdir);
    return !getcwd(home, sizeof home) || !mkdtemp(folder) || chdir(folder) != 0;
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place) {
    (void)facts, (void)kind, (void)place;
    return remove(path);
}

int workspace_leave(void **state) {
    (void)state;
    return chdir(home) != 0 || nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS) != 0;
}

void workspace_write_bytes(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

void workspace_write(const char *path, const char *text) {
    workspace_write_bytes(path, text, strlen(text));
}

char *workspace_read(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        check_failed(__FILE__, __LINE__, "there is no file %s", path);
    }
    REQUIRE(fseek(file, 0, SEEK_END) == 0);
    size_t length = (size_t)ftell(file);
    rewind(file);
    char *bytes = calloc(length + 1, 1);
    REQUIRE(bytes && fread(bytes, 1, length, file) == length && fclose(file) == 0);
    if (size) {
        *size = length;
    }
    return bytes;
}

bool workspace_same_bytes(const char *path, const char *other_path) {
    size_t size, other_size;
    char *bytes = workspace_read(path, &size);
    char *other = workspace_read(other_path, &other_size);
    bool same = size == other_size && memcmp(bytes, other, size) == 0;
    free(bytes);
    free(other);
    return same;
}

size_t workspace_count(void) {
    DIR *listing = opendir(".");
    REQUIRE(listing);
    size_t count = 0;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        count += strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
    }
    closedir(listing);
    return count;
}
