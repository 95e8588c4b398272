#include "import/process.h"

#include "base/error.h"
#include "formats/input.h"
#include "import/reply.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CANCEL_CHECK_MILLISECONDS = 100, NUMBER_SIZE = 24 };

static const char *const HELPER_PLACES[] = {"/" HELPER_NAME, "/../libexec/glaise/" HELPER_NAME};

static glaise_status find_helper(char path[PATH_MAX], glaise_error *error) {
    char folder[PATH_MAX] = "";
    char *slash =
        readlink("/proc/self/exe", folder, sizeof folder - 1) > 0 ? strrchr(folder, '/') : NULL;
    for (size_t i = 0; slash && i < sizeof HELPER_PLACES / sizeof *HELPER_PLACES; i++) {
        *slash = '\0';
        if (snprintf(path, PATH_MAX, "%s%s", folder, HELPER_PLACES[i]) < PATH_MAX &&
            access(path, X_OK) == 0) {
            return GLAISE_OK;
        }
    }
    return FAIL(error, GLAISE_ERROR_FILE,
                "this format needs the program " HELPER_NAME ", which is not in %s: copy it there "
                "from where Glaise was built",
                slash ? folder : "the folder of this program");
}

// Returns an errno.
static int spawn(char *const arguments[], int reply, pid_t *id) {
    posix_spawn_file_actions_t actions;
    int cause = posix_spawn_file_actions_init(&actions);
    if (cause) {
        return cause;
    }
    cause = posix_spawn_file_actions_adddup2(&actions, reply, REPLY_DESCRIPTOR);
    for (int standard = STDIN_FILENO; standard <= STDERR_FILENO && !cause; standard++) {
        cause = posix_spawn_file_actions_addopen(&actions, standard, "/dev/null", O_RDWR, 0);
    }
    cause = cause ? cause : posix_spawn(id, arguments[0], &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

static glaise_status fail_to_start(int cause, glaise_error *error) {
    return FAIL(error, GLAISE_ERROR_FILE, HELPER_NAME " could not be started: %s", strerror(cause));
}

glaise_status helper_start(const char *path, glaise_up_axis up, size_t memory, helper *h,
                           glaise_error *error) {
    char program[PATH_MAX], up_text[NUMBER_SIZE], memory_text[NUMBER_SIZE];
    TRY(find_helper(program, error));
    snprintf(up_text, sizeof up_text, "%d", (int)up);
    snprintf(memory_text, sizeof memory_text, "%zu", memory);
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return fail_to_start(errno, error);
    }
    *h = (helper){.pipe = ends[0]};
    int cause =
        spawn((char *[]){program, (char *)path, up_text, memory_text, NULL}, ends[1], &h->id);
    close(ends[1]);
    if (cause) {
        close(ends[0]);
        return fail_to_start(cause, error);
    }
    return GLAISE_OK;
}

glaise_status helper_receive(helper *h, void *bytes, size_t size, const glaise_monitor *monitor,
                             glaise_error *error) {
    for (size_t done = 0; done < size;) {
        TRY(monitor_progress(monitor, READING, 0, error));
        if (poll(&(struct pollfd){h->pipe, POLLIN, 0}, 1, CANCEL_CHECK_MILLISECONDS) <= 0) {
            continue;
        }
        ssize_t got = read(h->pipe, (char *)bytes + done, size - done);
        if (got == 0 || (got < 0 && errno != EINTR)) {
            h->hung_up = true;
            return GLAISE_ERROR_DATA;
        }
        done += got > 0 ? (size_t)got : 0;
    }
    return GLAISE_OK;
}

glaise_status helper_finish(helper *h, glaise_status status, glaise_error *error) {
    if (!h->hung_up) {
        kill(h->id, SIGKILL);
    }
    close(h->pipe);
    int ending = 0;
    while (waitpid(h->id, &ending, 0) < 0 && errno == EINTR) {
    }
    if (!h->hung_up) {
        return status;
    }
    const int not_loaded = 127; // how the dynamic linker exits
    if (WIFEXITED(ending) && WEXITSTATUS(ending) == not_loaded) {
        return FAIL(error, GLAISE_ERROR_FILE, HELPER_NAME " could not be started: install assimp");
    }
    bool timed_out = WIFSIGNALED(ending) && WTERMSIG(ending) == SIGALRM;
    return FAIL(error, GLAISE_ERROR_DATA,
                "assimp %s this file, which is probably damaged: export it again, or as OBJ",
                timed_out ? "did not finish reading" : "crashed on");
}
