// glaise-studio, which `glaise studio` starts.
#include "window/studio.h"

#include <glib-unix.h>
#include <locale.h>

enum { EXIT_WRONG_CALL = 2 };

static bool read_call(int *argc, char ***argv, studio_def *def) {
    gint64 memory = 0;
    char **files = NULL;
    const GOptionEntry entries[] = {
        {"threads", 0, 0, G_OPTION_ARG_INT, &def->threads, "Threads to use; 0 for every core", "N"},
        {"memory-bytes", 0, 0, G_OPTION_ARG_INT64, &memory, "The memory limit", "N"},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &files, NULL, "[FILE]"},
        {0},
    };
    g_autoptr(GOptionContext) parser = g_option_context_new("- sculpt clay in a window");
    g_option_context_add_main_entries(parser, entries, NULL);
    g_autoptr(GError) error = NULL;
    if (g_option_context_parse(parser, argc, argv, &error) && files && files[0] && files[1]) {
        g_set_error(&error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, "name one file at most");
    }
    if (error) {
        g_printerr("glaise-studio: %s\n", error->message);
    } else if (files && files[0]) {
        def->path = g_canonicalize_filename(files[0], NULL);
    }
    g_strfreev(files);
    def->memory_limit = (size_t)MAX(memory, 0);
    return !error;
}

// A signal cannot be asked about unsaved work, so that is kept for recovery.
static gboolean on_signal(gpointer app) {
    studio_close(app, false);
    return G_SOURCE_CONTINUE;
}

static int run(const studio_def *def) {
    if (!gtk_init_check()) {
        g_printerr("glaise-studio: there is no display to open a window on. Start it from a "
                   "desktop, or set DISPLAY or WAYLAND_DISPLAY.\n"
                   "The other commands of glaise need no display.\n");
        return EXIT_FAILURE;
    }
    adw_init();
    glaise_error error;
    studio *app = studio_create(def, &error);
    if (!app) {
        g_printerr("glaise-studio: %s\n", error.message);
        return EXIT_FAILURE;
    }
    g_unix_signal_add(SIGINT, on_signal, app);
    g_unix_signal_add(SIGTERM, on_signal, app);
    g_unix_signal_add(SIGHUP, on_signal, app);
    while (!app->closed) {
        g_main_context_iteration(NULL, TRUE);
    }
    bool worked = app->started;
    studio_destroy(app);
    return worked ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv) {
    setlocale(LC_ALL, "");
    signal(SIGXFSZ, SIG_IGN); // a write past `ulimit -f` then fails like any other
    g_set_prgname("glaise-studio");
    g_set_application_name("Glaise");
    studio_def def = {0};
    int status = read_call(&argc, &argv, &def) ? run(&def) : EXIT_WRONG_CALL;
    g_free(def.path);
    return status;
}
