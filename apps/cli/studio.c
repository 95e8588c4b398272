// The studio is a program of its own, so that the command line runs without GTK.
#include "commands.h"

#include "base/error.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

#define STUDIO_NAME "glaise-studio"

glaise_status command_studio(const job *work, glaise_document **document, glaise_error *error) {
    (void)document;
    char self[PATH_MAX] = "";
    char *slash = readlink("/proc/self/exe", self, sizeof self - 1) > 0 ? strrchr(self, '/') : NULL;
    char program[PATH_MAX + sizeof STUDIO_NAME];
    snprintf(program, sizeof program, "%.*s" STUDIO_NAME, slash ? (int)(slash + 1 - self) : 0,
             self);
    char threads[32], memory[48];
    snprintf(threads, sizeof threads, "--threads=%d", work->asked->context.threads);
    snprintf(memory, sizeof memory, "--memory-bytes=%zu", work->asked->context.memory_limit);
    execlp(program, program, threads, memory, "--", work->asked->input, (char *)NULL);
    if (errno == ENOENT) {
        return FAIL(error, GLAISE_ERROR_FILE,
                    "the studio is not built: run \"make studio\" in Glaise's source folder, "
                    "which installs GTK 4 and makes %s",
                    program);
    }
    return FAIL(error, GLAISE_ERROR_FILE, "cannot start %s: %s", program, strerror(errno));
}
