#include "session/starts.h"

#include "base/error.h"
#include "session/piece_list.h"

static const double WHEEL_SPEED = 1; // turns a second

const char *start_name(session_start start) {
    static const char *const NAMES[SESSION_START_COUNT] = {"Ball", "Block", "Bar", "Lump"};
    return (unsigned)start < SESSION_START_COUNT ? NAMES[start] : NAMES[SESSION_BALL];
}

static glaise_shape shape_of(session_start start, double scale) {
    glaise_vec3 origin = {0, 0, 0};
    glaise_shape shape = glaise_sphere(origin, 40 * scale);
    if (start == SESSION_BLOCK) {
        shape = glaise_box(origin, glaise_vec3_scale((glaise_vec3){70, 60, 60}, scale));
        shape.rounding = 4 * scale;
    } else if (start == SESSION_BAR) {
        shape = glaise_capsule((glaise_vec3){-50 * scale, 0, 0}, (glaise_vec3){50 * scale, 0, 0},
                               14 * scale);
    } else if (start == SESSION_LUMP) {
        shape = glaise_cone((glaise_vec3){0, -28 * scale, 0}, (glaise_vec3){0, 28 * scale, 0},
                            42 * scale, 32 * scale);
        shape.rounding = 10 * scale;
    }
    return shape;
}

glaise_status start_make(glaise_context *context, session_start start, double scale, double cell,
                         const glaise_monitor *monitor, glaise_clay **clay, glaise_error *error) {
    glaise_clay_def def = glaise_clay_defaults();
    glaise_shape shape = shape_of(start, scale);
    def.cell = cell;
    TRY(glaise_clay_create(context, &def, clay, error));
    glaise_status status = glaise_clay_add(*clay, &shape, 0, monitor, error);
    if (status == GLAISE_OK && start == SESSION_LUMP) {
        status = glaise_clay_start_wheel(*clay, GLAISE_AXIS_Y, WHEEL_SPEED, error);
    }
    if (status != GLAISE_OK) {
        glaise_clay_destroy(*clay);
        *clay = NULL;
    }
    return status;
}

glaise_status start_measure(const glaise_clay *clay, const glaise_monitor *monitor,
                            glaise_bounds *bounds, glaise_error *error) {
    glaise_mesh *mesh;
    TRY(glaise_clay_mesh(clay, monitor, &mesh, error));
    *bounds = glaise_mesh_bounds(mesh);
    glaise_mesh_destroy(mesh);
    return GLAISE_OK;
}

// Work that was begun around the origin keeps its mirror there, however lopsided it has become.
static double center_between(double min, double max) {
    double middle = (min + max) / 2;
    return fabs(middle) < (max - min) / 4 ? 0 : middle;
}

glaise_status start_find_center(glaise_clay *clay, const glaise_monitor *monitor,
                                glaise_error *error) {
    glaise_bounds box;
    TRY(start_measure(clay, monitor, &box, error));
    piece_set_center(clay, (glaise_vec3){center_between(box.min.x, box.max.x),
                                         center_between(box.min.y, box.max.y),
                                         center_between(box.min.z, box.max.z)});
    return GLAISE_OK;
}
