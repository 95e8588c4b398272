#include "window/repeating.h"

#include "window/controls.h"
#include "window/layout.h"

static const char *const AXES[] = {"X", "Y", "Z", NULL};

static glaise_symmetry symmetry_now(const studio *app) {
    return studio_clay(app) ? glaise_clay_symmetry(studio_clay(app)) : glaise_symmetry_defaults();
}

static double get_mirrors(studio *app) {
    glaise_symmetry symmetry = symmetry_now(app);
    return symmetry.mirror[0] + 2 * symmetry.mirror[1] + 4 * symmetry.mirror[2];
}

static void set_mirrors(studio *app, double flags) {
    glaise_symmetry symmetry = symmetry_now(app);
    for (int axis = 0; axis < 3; axis++) {
        symmetry.mirror[axis] = (unsigned)flags >> axis & 1;
    }
    session_set_symmetry(app->session, &symmetry);
}

static double get_radial(studio *app) {
    return symmetry_now(app).radial;
}

static void set_radial(studio *app, double count) {
    glaise_symmetry symmetry = symmetry_now(app);
    symmetry.radial = (int)count;
    session_set_symmetry(app->session, &symmetry);
}

static double get_radial_axis(studio *app) {
    return symmetry_now(app).axis;
}

static void set_radial_axis(studio *app, double axis) {
    glaise_symmetry symmetry = symmetry_now(app);
    symmetry.axis = (glaise_axis)axis;
    session_set_symmetry(app->session, &symmetry);
}

static double get_planes(studio *app) {
    return app->shows_planes;
}

static void set_planes(studio *app, double on) {
    app->shows_planes = on != 0;
}

static void copy_left(studio *app) {
    session_make_symmetric(app->session, false);
}

static void copy_right(studio *app) {
    session_make_symmetric(app->session, true);
}

static void show_radial_axis(studio *app, void *row) {
    gtk_widget_set_visible(row, symmetry_now(app).radial > 1);
}

void repeating_add_symmetry(studio *app, GtkWidget *box) {
    static const control_def mirrors = {"Mirror", "Repeats each stroke on the other side (X)",
                                        get_mirrors, set_mirrors, .choices = AXES};
    static const control_def radial = {
        "Radial",   "How many times a stroke is made around the axis",
        get_radial, set_radial,
        .least = 1, .most = GLAISE_MAX_RADIAL,
        .step = 1};
    static const control_def axis = {"Around", NULL, get_radial_axis, set_radial_axis,
                                     .choices = AXES};
    static const control_def planes = {"Show the planes", .get = get_planes, .set = set_planes};
    app->shows_planes = true;
    control_flags(app, box, &mirrors);
    control_number(app, box, &radial);
    studio_watch(app, show_radial_axis, control_choice(app, box, &axis));
    control_switch(app, box, &planes);
    GtkWidget *buttons = layout_buttons(box);
    layout_button(app, buttons, "Copy Left",
                  "Mirrors the left half, seen from the front, onto the right", copy_left);
    layout_button(app, buttons, "Copy Right",
                  "Mirrors the right half, seen from the front, onto the left", copy_right);
}

// A wheel that is off has no axis or speed, so the controls remember them.
static glaise_wheel *wheel_of(const studio *app) {
    return studio_kept(app, "wheel");
}

static glaise_wheel wheel_now(const studio *app) {
    glaise_wheel turning =
        studio_clay(app) ? glaise_clay_wheel(studio_clay(app)) : (glaise_wheel){0};
    if (turning.on) {
        *wheel_of(app) = turning;
    }
    wheel_of(app)->on = turning.on;
    return *wheel_of(app);
}

static void set_wheel(studio *app, glaise_wheel wheel) {
    if (wheel.on || wheel_of(app)->on) {
        session_set_wheel(app->session, wheel.on, wheel.axis, wheel.speed);
    }
    *wheel_of(app) = wheel;
}

static double get_turning(studio *app) {
    return wheel_now(app).on;
}

static void set_turning(studio *app, double on) {
    glaise_wheel wheel = wheel_now(app);
    wheel.on = on != 0;
    set_wheel(app, wheel);
}

static double get_wheel_axis(studio *app) {
    return wheel_now(app).axis;
}

static void set_wheel_axis(studio *app, double axis) {
    glaise_wheel wheel = wheel_now(app);
    wheel.axis = (glaise_axis)axis;
    set_wheel(app, wheel);
}

static double get_speed(studio *app) {
    return wheel_now(app).speed;
}

static void set_speed(studio *app, double speed) {
    glaise_wheel wheel = wheel_now(app);
    wheel.speed = speed;
    set_wheel(app, wheel);
}

static char *caption_speed(studio *app, double speed) {
    (void)app;
    return g_strdup_printf("%.0f rpm", 60 * speed);
}

void repeating_add_wheel(studio *app, GtkWidget *box) {
    static const control_def turning = {"Turn", "A tool held on turning clay works a whole ring",
                                        .get = get_turning, .set = set_turning};
    static const control_def axis = {"Axis", "Y is upright, as on a potter's wheel", get_wheel_axis,
                                     set_wheel_axis, .choices = AXES};
    static const control_def speed = {
        "Speed",      "Below 0 it turns clockwise", get_speed, set_speed, .least = -3, .most = 3,
        .step = 0.05, .caption = caption_speed};
    glaise_wheel *wheel = studio_keep(app, "wheel", sizeof *wheel);
    *wheel = (glaise_wheel){.axis = GLAISE_AXIS_Y, .speed = 1};
    control_switch(app, box, &turning);
    control_choice(app, box, &axis);
    control_slider(app, box, &speed);
}
