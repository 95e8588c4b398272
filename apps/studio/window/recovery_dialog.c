#include "window/recovery_dialog.h"

#include "session/recovery.h"
#include "window/documents.h"
#include "window/messages.h"

static void offer(studio *app, size_t skipped);

static void on_answer(GObject *dialog, const char *response, studio *app) {
    const char *autosave = g_object_get_data(dialog, "autosave");
    const size_t *skipped = studio_kept(app, "skipped autosaves");
    if (strcmp(response, "recover") == 0) {
        documents_recover(app, autosave);
        return;
    }
    bool discards = strcmp(response, "discard") == 0;
    if (discards) {
        recovery_discard(autosave);
    }
    offer(app, *skipped + !discards);
}

static void ask_about(studio *app, const recovery_entry *entry) {
    g_autoptr(GDateTime) saved = g_date_time_new_from_unix_local(entry->saved);
    g_autofree char *when = saved ? g_date_time_format(saved, "%F at %R") : g_strdup("some day");
    g_autofree char *body = g_strdup_printf(
        "Glaise stopped before “%s” was saved. A copy was kept on %s.", entry->title, when);
    AdwMessageDialog *dialog =
        messages_dialog(app, "Recover your work?", body,
                        RESPONSES("later", "_Later", "discard", "_Discard", "recover", "_Recover"));
    adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
    g_object_set_data_full(G_OBJECT(dialog), "autosave", g_strdup(entry->file), g_free);
    g_signal_connect(dialog, "response", G_CALLBACK(on_answer), app);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void offer(studio *app, size_t skipped) {
    *(size_t *)studio_keep(app, "skipped autosaves", sizeof skipped) = skipped;
    char *folder = recovery_folder();
    recovery_entry *entries = NULL;
    if (folder && recovery_list(folder, &entries) > skipped) {
        ask_about(app, &entries[skipped]);
    }
    free(entries);
    free(folder);
}

void recovery_dialog_offer(studio *app) {
    offer(app, 0);
}
