// A whole stroke along polylines. Time runs from 0 to 1, and the tools move from one corner of
// any of their paths to the next.
#include "base/error.h"
#include "clay/stroke.h"

#include <stdlib.h>

typedef struct walker {
    const glaise_path *path;
    double length;
    size_t passed;       // the last point reached
    double passed_along; // how far along the path that is
} walker;

static glaise_status start_walker(walker *w, const glaise_path *path, glaise_error *error) {
    if (!path->points || path->count == 0) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "a stroke's path needs at least one point");
    }
    *w = (walker){.path = path};
    for (size_t i = 0; i < path->count; i++) {
        w->length += glaise_vec3_distance(path->points[i], path->points[i ? i - 1 : 0]);
        if (!isfinite(w->length)) {
            return FAIL(error, GLAISE_ERROR_ARGUMENT, "point %zu of the path is not finite", i + 1);
        }
        TRY(stroke_check_share(path->pressures ? path->pressures[i] : 1, "a pressure", error));
    }
    return GLAISE_OK;
}

static double next_leg(const walker *w) {
    return glaise_vec3_distance(w->path->points[w->passed + 1], w->path->points[w->passed]);
}

static bool has_arrived(const walker *w) {
    return w->passed + 1 == w->path->count || w->length == 0;
}

static double next_corner_time(const walker *w) {
    return has_arrived(w) ? 1 : (w->passed_along + next_leg(w)) / w->length;
}

static glaise_vec3 walk_to(walker *w, double time, double *pressure) {
    // Corners this close in time are one, or paths of equal shape would take needless tiny steps.
    const double same_time = 1e-12;
    while (!has_arrived(w) && next_corner_time(w) <= time + same_time) {
        w->passed_along += next_leg(w);
        w->passed++;
    }
    const glaise_vec3 *from = w->path->points + w->passed;
    double beyond = time - w->passed_along / w->length;
    const double *pressures = w->path->pressures;
    *pressure = pressures ? pressures[w->passed] : 1;
    if (has_arrived(w) || beyond <= same_time) {
        return *from;
    }
    double t = fmin(beyond * w->length / next_leg(w), 1);
    *pressure += pressures ? t * (pressures[w->passed + 1] - *pressure) : 0;
    return glaise_vec3_lerp(from[0], from[1], t);
}

typedef struct route {
    size_t count;
    walker *walkers;
    glaise_shape *tools;
    double *pressures;
} route;

static glaise_status follow(glaise_stroke *stroke, route r, const glaise_monitor *monitor,
                            glaise_error *error) {
    for (double before = 0, time = 0;;) {
        double next = 1;
        for (size_t i = 0; i < r.count; i++) {
            r.tools[i].center = walk_to(&r.walkers[i], time, &r.pressures[i]);
            next = fmin(next, next_corner_time(&r.walkers[i]));
        }
        monitor_part part;
        TRY(glaise_stroke_move(stroke, r.tools, r.pressures,
                               monitor_slice(&part, monitor, before, time), error));
        if (glaise_stroke_is_blocked(stroke)) {
            glaise_vec3 goal = r.tools[0].center;
            monitor_warn(monitor,
                         "the stroke stopped before {%g, %g, %g}, because the clay had nowhere to "
                         "go: use a smaller tool, or start it outside the clay",
                         goal.x, goal.y, goal.z);
            return GLAISE_OK;
        }
        if (time >= 1) {
            return GLAISE_OK;
        }
        before = time;
        time = next;
    }
}

static glaise_status run(glaise_clay *clay, const glaise_stroke_def *def, const glaise_path *paths,
                         route r, const glaise_monitor *monitor, glaise_error *error) {
    TRY(stroke_read_tools(def->tools, r.count, r.tools, error));
    for (size_t i = 0; i < r.count; i++) {
        TRY(start_walker(&r.walkers[i], &paths[i], error));
    }
    glaise_stroke *stroke;
    TRY(stroke_create(clay, def, &stroke, error));
    glaise_status status = follow(stroke, r, monitor, error);
    if (status != GLAISE_OK) {
        glaise_stroke_cancel(stroke);
        return status;
    }
    return glaise_stroke_end(stroke, monitor, error);
}

glaise_status glaise_clay_stroke(glaise_clay *clay, const glaise_stroke_def *def,
                                 const glaise_path *paths, const glaise_monitor *monitor,
                                 glaise_error *error) {
    glaise_stroke_def settings;
    TRY(stroke_read_def(def, &settings, error));
    route r = {settings.tool_count, calloc(settings.tool_count, sizeof *r.walkers),
               calloc(settings.tool_count, sizeof *r.tools),
               calloc(settings.tool_count, sizeof *r.pressures)};
    glaise_status status = r.walkers && r.tools && r.pressures
                               ? run(clay, &settings, paths, r, monitor, error)
                               : fail_memory(error);
    free(r.walkers);
    free(r.tools);
    free(r.pressures);
    return status;
}
