// A whole stroke along courses. Time runs from 0 to 1, and the tools move from one corner of
// any of their paths to the next.
#include "base/error.h"
#include "clay/brushes/brush.h"
#include "clay/shapes/sweep.h"
#include "clay/stroke.h"
#include "clay/stroke/course.h"
#include "clay/stroke/symmetry.h"
#include "clay/stroke/wheel.h"

#include <stdlib.h>

// In radii, for each turn of the wheel. A tool that advances no more than this leaves ridges of a
// 128th of its radius, so a ring does the same work.
static const double SMOOTH_PITCH = 0.25;

// The same for a brush that fades towards its edge.
static const double SMOOTH_BRUSH_PITCH = 0.6;

// In cells: how far a ring may differ from what its tool sweeps.
static const double RING_TOLERANCE = 0.05;

typedef struct route {
    size_t count;
    course *courses;
    glaise_shape *tools;
    double *pressures;
    glaise_wheel *wheel;
    double turns; // that the tools are swept through
    double dwell; // turns for which they are held at each end of their paths
} route;

static bool rings_fit(const glaise_clay *clay, route r) {
    for (size_t i = 0; i < r.count; i++) {
        glaise_shape tool = r.tools[i];
        if (tool.kind != GLAISE_SPHERE && symmetry_count(&clay->symmetry) > 1) {
            return false;
        }
        for (size_t k = 0; k < r.courses[i].corners.count; k++) {
            tool.center = r.courses[i].corners.items[k].point;
            if (!wheel_section_is_whole(&clay->wheel, &tool, RING_TOLERANCE * clay->now.cell)) {
                return false;
            }
        }
    }
    return true;
}

// Sets the route's turns, unless rings can stand for them.
static glaise_status plan_turns(const glaise_clay *clay, const glaise_stroke_def *def, route *r,
                                bool *rings, glaise_error *error) {
    const brush_kind *brush = brush_kind_of(def->brush);
    double needed = 1;
    bool travels = false;
    for (size_t i = 0; i < r->count; i++) {
        double pitch =
            (brush->solid ? SMOOTH_PITCH : SMOOTH_BRUSH_PITCH) * tool_least_radius(&r->tools[i]);
        needed = fmax(needed, ceil(r->courses[i].pace / pitch));
        travels |= r->courses[i].pace > 0;
    }
    bool still = clay->wheel.speed == 0 || (brush->grips && !brush->solid);
    double turns = def->seconds != 0 ? def->seconds * clay->wheel.speed
                   : still           ? 0
                                     : copysign(needed, clay->wheel.speed);
    *rings = brush->makes_rings && fabs(turns) >= needed && rings_fit(clay, *r);
    r->turns = *rings ? 0 : turns;
    // A spiral alone would leave a step in each edge of a painted band.
    bool dwells = brush->saturates && def->seconds == 0 && r->turns != 0 && travels;
    r->dwell = dwells ? copysign(1, turns) : 0;
    return wheel_check_turns(r->turns, error);
}

static glaise_status follow(glaise_stroke *stroke, route r, const glaise_monitor *monitor,
                            glaise_error *error) {
    double first_angle = r.wheel->angle;
    for (double before = 0, time = 0;;) {
        r.wheel->angle = first_angle + 2 * GLAISE_PI * r.turns * time;
        double next = 1;
        for (size_t i = 0; i < r.count; i++) {
            waypoint here = course_walk_to(&r.courses[i], time);
            r.tools[i].center = here.point;
            r.pressures[i] = here.pressure;
            next = fmin(next, course_next_time(&r.courses[i]));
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
        if (r.dwell != 0 && (time == 0 || time >= 1)) {
            first_angle += 2 * GLAISE_PI * r.dwell;
            r.wheel->angle += 2 * GLAISE_PI * r.dwell;
            TRY(glaise_stroke_move(stroke, r.tools, r.pressures,
                                   monitor_slice(&part, monitor, time, time), error));
        }
        if (time >= 1) {
            return GLAISE_OK;
        }
        before = time;
        time = next;
    }
}

static void warn_if_idle(const clay_state *before, const clay_state *after,
                         const glaise_monitor *monitor) {
    if (state_unshared_bytes(after, before) == 0 && state_unshared_bytes(before, after) == 0) {
        monitor_warn(monitor, "the stroke changed nothing: if its path misses the clay, snap it to "
                              "the surface");
    }
}

static glaise_status run(glaise_clay *clay, const glaise_stroke_def *def, const glaise_path *paths,
                         route r, const glaise_monitor *monitor, glaise_error *error) {
    glaise_clay later = {.wheel = clay->wheel};
    TRY(glaise_clay_turn_wheel(&later, def->seconds, error));
    TRY(stroke_read_tools(def->tools, r.count, r.tools, error));
    TRY(courses_plan(clay, def, r.tools, paths, r.courses, monitor, error));
    bool rings;
    TRY(plan_turns(clay, def, &r, &rings, error));
    glaise_stroke *stroke;
    TRY(stroke_create(clay, def, &stroke, error));
    if (rings) {
        stroke_use_rings(stroke);
    }
    glaise_wheel before = clay->wheel;
    clay_state untouched = state_share(&clay->now);
    glaise_status status = follow(stroke, r, monitor, error);
    if (status == GLAISE_OK) {
        status = glaise_stroke_end(stroke, monitor, error);
    } else {
        glaise_stroke_cancel(stroke);
    }
    const brush_kind *brush = brush_kind_of(def->brush);
    if (status == GLAISE_OK && !brush->solid && !brush->grips) {
        warn_if_idle(&untouched, &clay->now, monitor);
    }
    state_release(&untouched);
    clay->wheel = status == GLAISE_OK ? later.wheel : before;
    return status;
}

glaise_status glaise_clay_stroke(glaise_clay *clay, const glaise_stroke_def *def,
                                 const glaise_path *paths, const glaise_monitor *monitor,
                                 glaise_error *error) {
    glaise_stroke_def settings;
    TRY(stroke_read_def(def, &settings, error));
    route r = {settings.tool_count,
               calloc(settings.tool_count, sizeof *r.courses),
               calloc(settings.tool_count, sizeof *r.tools),
               calloc(settings.tool_count, sizeof *r.pressures),
               &clay->wheel,
               0,
               0};
    glaise_status status = r.courses && r.tools && r.pressures
                               ? run(clay, &settings, paths, r, monitor, error)
                               : fail_memory(error);
    for (size_t i = 0; r.courses && i < r.count; i++) {
        free(r.courses[i].corners.items);
    }
    free(r.courses);
    free(r.tools);
    free(r.pressures);
    return status;
}
