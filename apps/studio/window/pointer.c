#include "window/pointer.h"

#include "window/viewport.h"

// What GTK itself takes for one notch of a wheel, when a touchpad scrolls by pixels.
static const double PIXELS_A_NOTCH = 10;

typedef struct pointer {
    studio *app;
    pointer_event last;
    bool is_inside;
} pointer;

unsigned pointer_modifiers(GdkModifierType state) {
    return (state & GDK_SHIFT_MASK ? WITH_SHIFT : 0U) |
           (state & GDK_CONTROL_MASK ? WITH_CTRL : 0U) | (state & GDK_ALT_MASK ? WITH_ALT : 0U);
}

void pointer_set_modifiers(studio *app, unsigned modifiers) {
    pointer *self = studio_kept(app, "pointer");
    if (self->is_inside && self->last.modifiers != modifiers) {
        self->last.modifiers = modifiers;
        input_motion(app->input, &self->last);
        viewport_redraw(app);
    }
}

// Events are placed on the window's surface, which includes its shadow.
static void place(const studio *app, double x, double y, pointer_event *event) {
    double left, top;
    gtk_native_get_surface_transform(GTK_NATIVE(app->window), &left, &top);
    graphene_point_t in_window = {(float)(x - left), (float)(y - top)}, point;
    if (gtk_widget_compute_point(GTK_WIDGET(app->window), studio_find(app, "viewport"), &in_window,
                                 &point)) {
        event->x = point.x;
        event->y = point.y;
    }
}

static void read_event(pointer *self, GdkEvent *event) {
    pointer_event *read = &self->last;
    double x, y;
    if (gdk_event_get_position(event, &x, &y)) {
        place(self->app, x, y, read);
    }
    read->modifiers = pointer_modifiers(gdk_event_get_modifier_state(event));
    // A mouse reports a pressure too, of 0. Only a tablet's tool has a true one.
    GdkDeviceTool *tool = gdk_event_get_device_tool(event);
    read->is_pen = tool && gdk_device_tool_get_axes(tool) & GDK_AXIS_FLAG_PRESSURE &&
                   gdk_event_get_axis(event, GDK_AXIS_PRESSURE, &read->pressure);
    read->is_eraser = tool && gdk_device_tool_get_tool_type(tool) == GDK_DEVICE_TOOL_TYPE_ERASER;
    read->pressure = read->is_pen ? CLAMP(read->pressure, 0, 1) : 1;
}

// GDK merges the motions of a frame into its last one. Without the others, a curve is a chord.
static void follow_history(const pointer *self, GdkEvent *event) {
    guint count = 0;
    g_autofree GdkTimeCoord *history = gdk_event_get_history(event, &count);
    for (guint i = 0; history && i < count; i++) {
        const GdkTimeCoord *sample = &history[i];
        if (sample->flags & GDK_AXIS_FLAG_X && sample->flags & GDK_AXIS_FLAG_Y) {
            pointer_event earlier = self->last;
            place(self->app, sample->axes[GDK_AXIS_X], sample->axes[GDK_AXIS_Y], &earlier);
            if (earlier.is_pen && sample->flags & GDK_AXIS_FLAG_PRESSURE) {
                earlier.pressure = CLAMP(sample->axes[GDK_AXIS_PRESSURE], 0, 1);
            }
            input_motion(self->app->input, &earlier);
        }
    }
}

static void use_button(pointer *self, GdkEvent *event) {
    studio *app = self->app;
    guint button = gdk_button_event_get_button(event);
    if (button < BUTTON_LEFT || button > BUTTON_RIGHT) {
        return;
    }
    if (gdk_event_get_event_type(event) == GDK_BUTTON_PRESS) {
        gtk_widget_grab_focus(studio_find(app, "viewport"));
        input_press(app->input, (input_button)button, &self->last);
    } else {
        input_lift(app->input, (input_button)button, &self->last);
    }
    studio_show(app);
}

static gboolean on_event(GtkEventController *controller, GdkEvent *event, pointer *self) {
    (void)controller;
    switch (gdk_event_get_event_type(event)) {
    case GDK_MOTION_NOTIFY:
        self->is_inside = true;
        read_event(self, event);
        follow_history(self, event);
        input_motion(self->app->input, &self->last);
        viewport_redraw(self->app);
        return TRUE;
    case GDK_BUTTON_PRESS:
    case GDK_BUTTON_RELEASE:
        read_event(self, event);
        use_button(self, event);
        return TRUE;
    default:
        return FALSE;
    }
}

static gboolean on_scroll(GtkEventControllerScroll *scroll, double right, double down,
                          pointer *self) {
    (void)right;
    bool by_pixels = gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_SURFACE;
    self->last.modifiers = pointer_modifiers(
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(scroll)));
    input_scroll(self->app->input, by_pixels ? -down / PIXELS_A_NOTCH : -down, &self->last);
    studio_show(self->app);
    return TRUE;
}

static void on_leave(pointer *self) {
    self->is_inside = false;
    input_leave(self->app->input);
    viewport_redraw(self->app);
}

// The button may be let go in another window, where we would not hear it.
static void on_activity_changed(studio *app) {
    if (!gtk_window_is_active(app->window)) {
        input_interrupt(app->input);
        studio_show(app);
    }
}

void pointer_attach(studio *app) {
    pointer *self = studio_keep(app, "pointer", sizeof *self);
    self->app = app;
    GtkEventController *raw = gtk_event_controller_legacy_new();
    GtkEventController *crossing = gtk_event_controller_motion_new();
    GtkEventController *scroll =
        gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
    g_signal_connect(raw, "event", G_CALLBACK(on_event), self);
    g_signal_connect_swapped(crossing, "leave", G_CALLBACK(on_leave), self);
    g_signal_connect(scroll, "scroll", G_CALLBACK(on_scroll), self);
    GtkWidget *viewport = studio_find(app, "viewport");
    gtk_widget_add_controller(viewport, raw);
    gtk_widget_add_controller(viewport, crossing);
    gtk_widget_add_controller(viewport, scroll);
    g_signal_connect_swapped(app->window, "notify::is-active", G_CALLBACK(on_activity_changed),
                             app);
}
