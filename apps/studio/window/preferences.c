// What is remembered from one run to the next: the theme, the material and the window's size.
#include "window/studio.h"

#include <glib/gstdio.h>

#define GROUP "studio"

static char *file_path(void) {
    return g_build_filename(g_get_user_config_dir(), "glaise", "studio.ini", NULL);
}

static void set_theme(GSimpleAction *action, GVariant *value, gpointer unused) {
    (void)unused;
    const char *name = g_variant_get_string(value, NULL);
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(),
                                       g_str_equal(name, "dark")    ? ADW_COLOR_SCHEME_FORCE_DARK
                                       : g_str_equal(name, "light") ? ADW_COLOR_SCHEME_FORCE_LIGHT
                                                                    : ADW_COLOR_SCHEME_DEFAULT);
    g_simple_action_set_state(action, value);
}

// A file that is missing or damaged leaves the defaults.
static void load(studio *app) {
    g_autofree char *path = file_path();
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, NULL);
    g_autofree char *theme = g_key_file_get_string(file, GROUP, "theme", NULL);
    if (theme) {
        g_action_group_change_action_state(G_ACTION_GROUP(app->actions), "theme",
                                           g_variant_new_string(theme));
    }
    int material = g_key_file_get_integer(file, GROUP, "material", NULL);
    app->material = (view_material)CLAMP(material, 0, VIEW_MATERIAL_COUNT - 1);
    int width = g_key_file_get_integer(file, GROUP, "width", NULL);
    int height = g_key_file_get_integer(file, GROUP, "height", NULL);
    if (MIN(width, height) > 0 && MAX(width, height) <= G_MAXINT16) {
        gtk_window_set_default_size(app->window, width, height);
    }
    if (g_key_file_get_boolean(file, GROUP, "maximized", NULL)) {
        gtk_window_maximize(app->window);
    }
}

static void save(studio *app) {
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_autoptr(GVariant) theme =
        g_action_group_get_action_state(G_ACTION_GROUP(app->actions), "theme");
    int width, height;
    gtk_window_get_default_size(app->window, &width, &height);
    g_key_file_set_string(file, GROUP, "theme", g_variant_get_string(theme, NULL));
    g_key_file_set_integer(file, GROUP, "material", (int)app->material);
    g_key_file_set_integer(file, GROUP, "width", width);
    g_key_file_set_integer(file, GROUP, "height", height);
    g_key_file_set_boolean(file, GROUP, "maximized", gtk_window_is_maximized(app->window));
    g_autofree char *path = file_path();
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, S_IRWXU);
    g_key_file_save_to_file(file, path, NULL);
}

void preferences_attach(studio *app) {
    static const GActionEntry theme = {
        .name = "theme", .parameter_type = "s", .state = "'system'", .change_state = set_theme};
    g_action_map_add_action_entries(G_ACTION_MAP(app->actions), &theme, 1, NULL);
    load(app);
    g_signal_connect_swapped(app->window, "unmap", G_CALLBACK(save), app);
}
