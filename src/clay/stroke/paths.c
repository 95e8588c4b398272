// A whole stroke along polylines. Time runs from 0 to 1, and the tools move from one corner of
// any of their paths to the next.
#include "base/error.h"
#include "clay/brushes/brush.h"
#include "clay/shapes/sweep.h"
#include "clay/stroke.h"
#include "clay/stroke/snap.h"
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

typedef struct walker {
    glaise_path path;
    snapped_path snapped;
    const struct walker *team; // those that reach each point together with it, itself included
    size_t team_size;
    double length;
    size_t passed;       // the last point reached
    double passed_along; // how far along the path that is
} walker;

static glaise_status start_walker(walker *w, const glaise_path *path, glaise_error *error) {
    if (!path->points || path->count == 0) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "a stroke's path needs at least one point");
    }
    *w = (walker){.path = *path, .snapped = w->snapped, .team = w, .team_size = 1};
    for (size_t i = 0; i < path->count; i++) {
        w->length += glaise_vec3_distance(path->points[i], path->points[i ? i - 1 : 0]);
        if (!isfinite(w->length)) {
            return FAIL(error, GLAISE_ERROR_ARGUMENT, "point %zu of the path is not finite", i + 1);
        }
        TRY(stroke_check_share(path->pressures ? path->pressures[i] : 1, "a pressure", error));
    }
    return GLAISE_OK;
}

// The leg that starts at point `from` takes as long as the team's longest.
static double leg_length(const walker *w, size_t from) {
    double length = 0;
    for (const walker *mate = w->team; mate < w->team + w->team_size; mate++) {
        length = fmax(length,
                      glaise_vec3_distance(mate->path.points[from + 1], mate->path.points[from]));
    }
    return length;
}

static double next_leg(const walker *w) {
    return leg_length(w, w->passed);
}

static void keep_in_step(walker *walkers, size_t count) {
    for (size_t i = 1; i < count; i++) {
        if (walkers[i].path.count != walkers[0].path.count) {
            return;
        }
    }
    for (walker *w = walkers; w < walkers + count; w++) {
        *w = (walker){.path = w->path, .snapped = w->snapped, .team = walkers, .team_size = count};
        for (size_t from = 0; from + 1 < w->path.count; from++) {
            w->length += leg_length(w, from);
        }
    }
}

static bool has_arrived(const walker *w) {
    return w->passed + 1 == w->path.count || w->length == 0;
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
    const glaise_vec3 *from = w->path.points + w->passed;
    double beyond = time - w->passed_along / w->length;
    const double *pressures = w->path.pressures;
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
        for (size_t k = 0; k < r.walkers[i].path.count; k++) {
            tool.center = r.walkers[i].path.points[k];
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
        needed = fmax(needed, ceil(r->walkers[i].length / pitch));
        travels |= r->walkers[i].length > 0;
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

static glaise_status start_walkers(const glaise_clay *clay, const glaise_stroke_def *def,
                                   const glaise_path *paths, route r, const glaise_monitor *monitor,
                                   glaise_error *error) {
    TRY(stroke_read_tools(def->tools, r.count, r.tools, error));
    for (size_t i = 0; i < r.count; i++) {
        walker *w = &r.walkers[i];
        TRY(start_walker(w, &paths[i], error));
        if (def->snap) {
            TRY(snap_path(clay, def, &r.tools[i], &paths[i], &w->snapped, monitor, error));
            glaise_path laid = {w->snapped.points.items, w->snapped.points.count,
                                w->snapped.pressures.items};
            TRY(start_walker(w, &laid, error));
        }
    }
    keep_in_step(r.walkers, r.count);
    return GLAISE_OK;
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
    TRY(start_walkers(clay, def, paths, r, monitor, error));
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
               calloc(settings.tool_count, sizeof *r.walkers),
               calloc(settings.tool_count, sizeof *r.tools),
               calloc(settings.tool_count, sizeof *r.pressures),
               &clay->wheel,
               0,
               0};
    glaise_status status = r.walkers && r.tools && r.pressures
                               ? run(clay, &settings, paths, r, monitor, error)
                               : fail_memory(error);
    for (size_t i = 0; r.walkers && i < r.count; i++) {
        free(r.walkers[i].snapped.points.items);
        free(r.walkers[i].snapped.pressures.items);
    }
    free(r.walkers);
    free(r.tools);
    free(r.pressures);
    return status;
}
