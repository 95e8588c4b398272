// The panel's page for the active piece as a whole: its look, detail, size and hollowing.
#include "view/view.h"
#include "window/controls.h"
#include "window/layout.h"

typedef struct clay_page {
    GtkWidget *triangles, *cell, *height, *wall, *drain;
    double shown_cell, shown_height;
} clay_page;

static clay_page *page_of(const studio *app) {
    return studio_kept(app, "clay page");
}

static double get_material(studio *app) {
    return app->material;
}

static void set_material(studio *app, double material) {
    app->material = (view_material)material;
}

static void add_material(studio *app, GtkWidget *box) {
    static const char *names[VIEW_MATERIAL_COUNT + 1];
    static const control_def def = {"Material", "How the clay is shown. Files do not change",
                                    get_material, set_material, .choices = names};
    for (int i = 0; i < VIEW_MATERIAL_COUNT; i++) {
        names[i] = view_material_name((view_material)i);
    }
    control_list(app, box, &def);
}

static const size_t MOST_TRIANGLES[] = {0, 500000, 200000, 50000};

static double get_most_triangles(studio *app) {
    size_t index = G_N_ELEMENTS(MOST_TRIANGLES) - 1;
    while (index > 0 && MOST_TRIANGLES[index] != app->export_triangles) {
        index--;
    }
    return (double)index;
}

static void set_most_triangles(studio *app, double index) {
    app->export_triangles = MOST_TRIANGLES[(size_t)index];
}

static void add_export(studio *app, GtkWidget *box) {
    static const char *const counts[] = {"All", "500 thousand", "200 thousand", "50 thousand",
                                         NULL};
    static const control_def def = {"Triangles", "Simplifies exported meshes to at most this many",
                                    get_most_triangles, set_most_triangles, .choices = counts};
    control_list(app, box, &def);
}

static void make_finer(studio *app) {
    session_set_cell(app->session, page_of(app)->shown_cell / G_SQRT2);
}

static void make_coarser(studio *app) {
    session_set_cell(app->session, page_of(app)->shown_cell * G_SQRT2);
}

static void apply_cell(studio *app) {
    session_set_cell(app->session, layout_read_number(page_of(app)->cell));
}

static void apply_height(studio *app) {
    const piece_state *piece = session_now(app->session)->active;
    if (piece && page_of(app)->shown_height > 0) {
        glaise_move move = glaise_move_defaults();
        move.about = glaise_vec3_scale(glaise_vec3_add(piece->bounds.min, piece->bounds.max), 0.5);
        move.scale = layout_read_number(page_of(app)->height) / page_of(app)->shown_height;
        session_move_piece(app->session, &move);
    }
}

static void hollow(studio *app) {
    const clay_page *page = page_of(app);
    session_hollow(app->session, layout_read_number(page->wall),
                   layout_read_number(page->drain) / 2);
}

// What was typed stays until the clay's own figure changes.
static void show_number(GtkWidget *entry, double *shown, double value) {
    if (*shown != value) {
        *shown = value;
        gtk_spin_button_set_value(GTK_SPIN_BUTTON(entry), value);
    }
}

static void show_piece(studio *app, void *box) {
    clay_page *page = page_of(app);
    const piece_state *piece = session_now(app->session)->active;
    gtk_widget_set_sensitive(box, piece != NULL);
    if (piece) {
        g_autofree char *count = g_strdup_printf("%.0f thousand", (double)piece->triangles / 1000);
        gtk_label_set_text(GTK_LABEL(page->triangles), count);
        show_number(page->cell, &page->shown_cell, glaise_clay_cell(piece->clay));
        show_number(page->height, &page->shown_height, piece->bounds.max.y - piece->bounds.min.y);
    }
}

static GtkWidget *add_number(GtkWidget *box, const char *label, const char *tooltip,
                             GtkWidget *entry) {
    gtk_widget_set_tooltip_text(layout_row(box, label, entry), tooltip);
    return entry;
}

void clay_page_attach(studio *app) {
    clay_page *page = studio_keep(app, "clay page", sizeof *page);
    GtkWidget *box = layout_page(app, "Clay");
    add_material(app, layout_section(box, "Look"));

    GtkWidget *detail = layout_section(box, "Detail");
    page->triangles = gtk_label_new("");
    layout_row(detail, "Triangles", page->triangles);
    page->cell = add_number(detail, "Cell, mm", "The finest detail is about two cells wide",
                            layout_number(0.01, 100, 0.05, 1));
    GtkWidget *buttons = layout_buttons(detail);
    layout_button(app, buttons, "Coarser", "Halves the triangles", make_coarser);
    layout_button(app, buttons, "Finer", "Doubles the triangles", make_finer);
    layout_button(app, buttons, "Apply", "Uses the cell size above", apply_cell);

    GtkWidget *size = layout_section(box, "Size");
    page->height =
        add_number(size, "Height, mm", "Width and depth follow", layout_number(0.1, 10000, 0.5, 1));
    layout_button(app, size, "Scale the Piece", NULL, apply_height);

    GtkWidget *hollowing = layout_section(box, "Hollow for printing");
    page->wall = add_number(hollowing, "Wall, mm", "At least two cells",
                            layout_number(0.1, 100, 0.5, glaise_hollow_defaults().wall));
    page->drain =
        add_number(hollowing, "Drain, mm", "The width of a hole in the bottom; 0 for none",
                   layout_number(0, 100, 0.5, 4));
    layout_button(app, hollowing, "Hollow the Piece", NULL, hollow);
    add_export(app, layout_section(box, "Export"));
    studio_watch(app, show_piece, box);
}
