#include "window/import_dialog.h"

#include "window/choosing.h"
#include "window/documents.h"
#include "window/layout.h"
#include "window/messages.h"

enum { USUAL_SIZE = 80, LARGEST_SIZE = 10000, USUAL_DETAIL = 1 };

static const size_t RESOLUTIONS[] = {128, 256, 512, 1024};
static const char *const DETAILS[] = {"Rough, 128 cells", "Normal, 256 cells", "Fine, 512 cells",
                                      "Finest, 1024 cells", NULL};
static const char *const UP_AXES[] = {
    [GLAISE_UP_USUAL] = "As is usual", [GLAISE_UP_Y] = "Y", [GLAISE_UP_Z] = "Z", NULL};

typedef struct import_form {
    studio *app;
    char *path;
    GtkWidget *keeps_size, *size, *detail, *up;
} import_form;

static void on_answer(import_form *form, const char *response) {
    bool keeps_size = gtk_switch_get_active(GTK_SWITCH(form->keeps_size));
    load_options options = {
        .size = keeps_size ? 0 : layout_read_number(form->size),
        .resolution = RESOLUTIONS[gtk_drop_down_get_selected(GTK_DROP_DOWN(form->detail))],
        .up = (glaise_up_axis)gtk_drop_down_get_selected(GTK_DROP_DOWN(form->up))};
    if (strcmp(response, "add") == 0) {
        session_import(form->app->session, form->path, &options);
    } else if (strcmp(response, "open") == 0) {
        documents_open(form->app, form->path, &options);
    }
    g_free(form->path);
    g_free(form);
}

static GtkWidget *fill_form(import_form *form) {
    form->keeps_size = gtk_switch_new();
    form->size = layout_number(1, LARGEST_SIZE, 0.5, USUAL_SIZE);
    form->detail = gtk_drop_down_new_from_strings(DETAILS);
    form->up = gtk_drop_down_new_from_strings(UP_AXES);
    gtk_drop_down_set_selected(GTK_DROP_DOWN(form->detail), USUAL_DETAIL);
    // Files for printers are in millimetres. The others are in any unit.
    gtk_switch_set_active(GTK_SWITCH(form->keeps_size), has_extension(form->path, "stl 3mf"));

    GtkWidget *rows = gtk_box_new(GTK_ORIENTATION_VERTICAL, 9);
    layout_row(rows, "_Keep the file's size", form->keeps_size);
    g_object_bind_property(form->keeps_size, "active",
                           layout_row(rows, "Longest _side, mm", form->size), "sensitive",
                           G_BINDING_SYNC_CREATE | G_BINDING_INVERT_BOOLEAN);
    layout_row(rows, "_Detail", form->detail);
    layout_row(rows, "_Up axis", form->up);
    return rows;
}

void import_dialog_show(studio *app, const char *path, bool adds) {
    import_form *form = g_new(import_form, 1);
    *form = (import_form){.app = app, .path = g_strdup(path)};
    g_autofree char *name = messages_file_name(path);
    g_autofree char *body = g_strdup_printf("“%s” becomes solid clay.", name);
    AdwMessageDialog *dialog = messages_dialog(
        app, "Turn a mesh into clay", body,
        adds ? RESPONSES("cancel", "_Cancel", "open", "_Open Alone", "add", "_Add as a Piece")
             : RESPONSES("cancel", "_Cancel", "add", "_Add as a Piece", "open", "_Open Alone"));
    adw_message_dialog_set_extra_child(dialog, fill_form(form));
    g_signal_connect_swapped(dialog, "response", G_CALLBACK(on_answer), form);
    gtk_window_present(GTK_WINDOW(dialog));
}
