#include "base/error.h"
#include "help.h"
#include "interrupt.h"
#include "terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum { EXIT_DONE, EXIT_FAILED, EXIT_WRONG_CALL };

// A file would take the number of a stream that came closed, and then receive what is printed.
// Opened for reading, the stand-in makes each write fail as it should.
static void hold_closed_streams(void) {
    int held;
    do {
        held = open("/dev/null", O_RDONLY);
    } while (held >= 0 && held <= STDERR_FILENO);
    if (held >= 0) {
        close(held);
    }
}

static int refuse(const request *asked, const glaise_error *error) {
    terminal_say("", error->message);
    if (error->status != GLAISE_ERROR_ARGUMENT) {
        return EXIT_FAILED;
    }
    fprintf(stderr, "See \"glaise %s%s--help\".\n", asked->command ? asked->command->name : "",
            asked->command ? " " : "");
    return EXIT_WRONG_CALL;
}

static int perform(const request *asked) {
    terminal display;
    glaise_monitor monitor = terminal_open(&display, asked->quiet);
    glaise_error error;
    glaise_status status = command_perform(asked, &monitor, &error);
    terminal_clear(&display);
    if (status != GLAISE_OK) {
        terminal_say("", error.message);
    }
    return status == GLAISE_OK ? EXIT_DONE : EXIT_FAILED;
}

static int answer(int argc, char **argv, request *asked) {
    glaise_error error;
    if (argc < 2) {
        help_print(stderr, NULL);
        return EXIT_WRONG_CALL;
    }
    if (request_parse(argv + 1, asked, &error) != GLAISE_OK) {
        return refuse(asked, &error);
    }
    if (asked->help) {
        help_print(stdout, asked->command);
        return EXIT_DONE;
    }
    if (asked->version) {
        printf("glaise %s\n", glaise_version());
        return EXIT_DONE;
    }
    return command_check(asked, &error) == GLAISE_OK ? perform(asked) : refuse(asked, &error);
}

static bool finish_output(void) {
    int cause = fflush(stdout) == 0 ? 0 : errno;
    if (!ferror(stdout)) {
        return true;
    }
    fprintf(stderr, "glaise: cannot write to standard output%s%s\n", cause ? ": " : "",
            cause ? strerror(cause) : "");
    return false;
}

int main(int argc, char **argv) {
    hold_closed_streams();
    setvbuf(stderr, NULL, _IOLBF, 0); // whole lines, which parallel jobs do not mix
    interrupt_watch();
    request asked = {0};
    int status = answer(argc, argv, &asked);
    free(asked.outputs.items);
    if (!finish_output() && status == EXIT_DONE) {
        status = EXIT_FAILED;
    }
    interrupt_pass_on();
    return status;
}
