#include "window/recent.h"

#include "window/actions.h"
#include "window/documents.h"
#include "window/messages.h"

#define MIME_TYPE "application/x-glaise"

enum { MOST_SHOWN = 8 };

void recent_add(const char *path) {
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
    char mime_type[] = MIME_TYPE, name[] = "Glaise", command[] = "glaise studio %f";
    GtkRecentData data = {.mime_type = mime_type, .app_name = name, .app_exec = command};
    if (uri) {
        gtk_recent_manager_add_full(gtk_recent_manager_get_default(), uri, &data);
    }
}

static void open_recent(GSimpleAction *action, GVariant *path, gpointer app) {
    (void)action;
    documents_open(app, g_variant_get_bytestring(path), NULL);
}

static int newest_first(gconstpointer a, gconstpointer b) {
    return g_date_time_compare(gtk_recent_info_get_modified((GtkRecentInfo *)b),
                               gtk_recent_info_get_modified((GtkRecentInfo *)a));
}

static void add_item(GMenu *menu, const char *path) {
    g_autofree char *name = messages_file_name(path);
    g_autoptr(GString) label = g_string_new(name);
    g_string_replace(label, "_", "__", 0); // a lone one marks a mnemonic
    g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
    g_menu_item_set_action_and_target_value(item, "win.open-recent",
                                            g_variant_new_bytestring(path));
    g_menu_append_item(menu, item);
}

static void fill_menu(GMenu *menu) {
    g_menu_remove_all(menu);
    GList *all =
        g_list_sort(gtk_recent_manager_get_items(gtk_recent_manager_get_default()), newest_first);
    for (GList *each = all; each && g_menu_model_get_n_items(G_MENU_MODEL(menu)) < MOST_SHOWN;
         each = each->next) {
        g_autofree char *path =
            g_filename_from_uri(gtk_recent_info_get_uri(each->data), NULL, NULL);
        if (path && g_str_equal(gtk_recent_info_get_mime_type(each->data), MIME_TYPE) &&
            gtk_recent_info_exists(each->data)) {
            add_item(menu, path);
        }
    }
    g_list_free_full(all, (GDestroyNotify)gtk_recent_info_unref);
}

void recent_attach(studio *app) {
    GMenu *menu = studio_find(app, "recent_menu");
    actions_add(app, "open-recent", "ay", open_recent);
    g_signal_connect_object(gtk_recent_manager_get_default(), "changed", G_CALLBACK(fill_menu),
                            menu, G_CONNECT_SWAPPED);
    fill_menu(menu);
}
