// The picture that the stamp prints.
#include "session/workshop.h"

enum { PRINT_SIDE = 192 };

// Few enough that each is some cells wide at the stamp's first size.
static const double RIDGES = 5.5;

static double ease(double t) {
    t = fmin(fmax(t, 0), 1);
    return t * t * (3 - 2 * t);
}

// A made-up whorl on an oval pad. `x` and `y` run from -1 to 1. It is a dent, as a finger leaves.
static double fingerprint_at(double x, double y) {
    double pad = hypot(x / 0.72, y);
    double core_x = x / 0.75 + 0.1 * sin(2.6 * y);
    double core_y = y + 0.12;
    double phase = 2 * GLAISE_PI * RIDGES * hypot(core_x, core_y) + atan2(core_y, core_x);
    return -ease((1 - pad) / 0.3) * (0.3 * (1 - pad * pad) + 0.35 + 0.35 * cos(phase));
}

glaise_status stamp_prepare(height_map *map, glaise_error *error) {
    if (map->heights) {
        return GLAISE_OK;
    }
    *map = (height_map){malloc(sizeof(float) * PRINT_SIDE * PRINT_SIDE), PRINT_SIDE, PRINT_SIDE};
    for (int row = 0; map->heights && row < PRINT_SIDE; row++) {
        for (int column = 0; column < PRINT_SIDE; column++) {
            map->heights[row * PRINT_SIDE + column] = (float)fingerprint_at(
                (2.0 * column + 1) / PRINT_SIDE - 1, (2.0 * row + 1) / PRINT_SIDE - 1);
        }
    }
    return map->heights ? GLAISE_OK : fail_memory(error);
}

static glaise_status set_stamp(workshop *w, const command *c, glaise_error *error) {
    height_map map = {0};
    glaise_status status = c->text ? height_map_read(w->context, c->text, &map, error) : GLAISE_OK;
    free(status == GLAISE_OK ? w->gesture.stamp.heights : map.heights);
    if (status == GLAISE_OK) {
        w->gesture.stamp = map;
    }
    return status;
}

void session_set_stamp(session *s, const char *path) {
    session_post(
        s, &(command){.run = set_stamp, .title = "Reading the stamp", .job = SESSION_JOB_STAMP},
        path);
}
