// An empty working folder for each test, and files within it.
#pragma once

#include "support/check.h"

#include <string.h>

/// A test that runs in a folder of its own, which is removed afterwards.
#define IN_WORKSPACE(test) cmocka_unit_test_setup_teardown(test, workspace_enter, workspace_leave)

int workspace_enter(void **state);
int workspace_leave(void **state);

void workspace_write_bytes(const char *path, const void *bytes, size_t size);
void workspace_write(const char *path, const char *text);

/// The file's bytes with a zero after them, to be freed. `size` may be NULL.
char *workspace_read(const char *path, size_t *size);

bool workspace_same_bytes(const char *path, const char *other_path);

/// How many files and folders the working folder holds, hidden ones included.
size_t workspace_count(void);

#define CHECK_HOLDS(text, words)                                                                   \
    (strstr(text, words) ? (void)0                                                                 \
                         : check_failed(__FILE__, __LINE__, "no \"%s\" in: %s", words, text))
