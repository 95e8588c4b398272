#include "window/colours.h"

#include "window/layout.h"

enum { COLUMNS = 8 };

static const struct {
    const char *name;
    uint32_t hex;
} SWATCHES[] = {
    {"Terracotta", GLAISE_PLAIN_HEX},
    {"Peach", 0xefb78e},
    {"Rose", 0xe58f8f},
    {"Red", 0xc93a30},
    {"Orange", 0xe8832a},
    {"Yellow", 0xf0c63f},
    {"Leaf", 0x79a844},
    {"Forest", 0x2f6f4a},
    {"Turquoise", 0x45b0ac},
    {"Sky", 0x74aede},
    {"Navy", 0x2f5578},
    {"Violet", 0x80559f},
    {"Umber", 0x634030},
    {"Black", 0x26242a},
    {"Grey", 0x99968f},
    {"White", 0xfbf7ec},
};

static GdkRGBA to_rgba(glaise_colour colour) {
    return (GdkRGBA){(float)colour.r, (float)colour.g, (float)colour.b, 1};
}

static void on_swatch_clicked(GObject *button, studio *app) {
    const uint32_t *hex = g_object_get_data(button, "hex");
    input_settings(app->input)->colour = glaise_colour_from_hex(*hex);
    studio_show(app);
}

static void draw_swatch(GtkDrawingArea *area, cairo_t *canvas, int width, int height, void *hex) {
    (void)area;
    GdkRGBA colour = to_rgba(glaise_colour_from_hex(*(const uint32_t *)hex));
    cairo_arc(canvas, width / 2.0, height / 2.0, MIN(width, height) / 2.0 - 0.5, 0, 2 * G_PI);
    gdk_cairo_set_source_rgba(canvas, &colour);
    cairo_fill_preserve(canvas);
    cairo_set_source_rgba(canvas, 0.5, 0.5, 0.5, 0.4);
    cairo_set_line_width(canvas, 1);
    cairo_stroke(canvas);
}

static GtkWidget *new_swatch(studio *app, int index) {
    void *hex = (void *)&SWATCHES[index].hex;
    GtkWidget *face = gtk_drawing_area_new();
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(face), draw_swatch, hex, NULL);
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "child", face, "tooltip-text", SWATCHES[index].name,
                     "has-frame", FALSE, "focus-on-click", FALSE, NULL);
    gtk_widget_add_css_class(button, "swatch");
    g_object_set_data(G_OBJECT(button), "hex", hex);
    g_signal_connect(button, "clicked", G_CALLBACK(on_swatch_clicked), app);
    return button;
}

static void on_colour_set(GtkColorChooser *chooser, studio *app) {
    GdkRGBA chosen;
    gtk_color_chooser_get_rgba(chooser, &chosen);
    input_settings(app->input)->colour = (glaise_colour){chosen.red, chosen.green, chosen.blue};
}

static void show_colour(studio *app, void *chooser) {
    GdkRGBA wanted = to_rgba(input_settings(app->input)->colour), shown;
    gtk_color_chooser_get_rgba(chooser, &shown);
    if (!gdk_rgba_equal(&wanted, &shown)) {
        gtk_color_chooser_set_rgba(chooser, &wanted);
    }
}

void colours_add(studio *app, GtkWidget *box) {
    GtkWidget *chooser = g_object_new(GTK_TYPE_COLOR_BUTTON, "show-editor", TRUE, "use-alpha",
                                      FALSE, "title", "Colour", NULL);
    g_signal_connect(chooser, "color-set", G_CALLBACK(on_colour_set), app);
    studio_watch(app, show_colour, chooser);
    layout_row(box, "Colour", chooser);
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 6, "column-homogeneous", TRUE, NULL);
    for (int i = 0; i < (int)G_N_ELEMENTS(SWATCHES); i++) {
        gtk_grid_attach(grid, new_swatch(app, i), i % COLUMNS, i / COLUMNS, 1, 1);
    }
    gtk_box_append(GTK_BOX(box), GTK_WIDGET(grid));
}
