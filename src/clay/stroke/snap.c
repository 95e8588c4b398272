#include "clay/stroke/snap.h"

#include "base/error.h"
#include "clay/brushes/brush.h"
#include "clay/shapes/sweep.h"
#include "clay/stroke/wheel.h"

#include <glaise/surface.h>

// In radii: the longest leg. A chord this short hardly leaves a surface that the tool fits.
static const double LONGEST_LEG = 1.0 / 3;

// Halving a leg must shorten it to this share. Otherwise the surface has a gap there.
static const double LEAST_PROGRESS = 0.95;

// Of the radius: how deep a solid tool sinks unless it is told.
static const double USUAL_DEPTH = 1.0 / 3;

typedef struct snapping {
    const glaise_clay *clay;
    glaise_wheel wheel;
    glaise_shape tool;
    bool solid;
    double depth, longest_leg;
    snapped_path *result;
    const glaise_monitor *monitor;
    glaise_error *error;
} snapping;

// In the clay's frame.
typedef struct landing {
    glaise_hit hit;
    double pressure;
} landing;

static glaise_status land(const snapping *job, glaise_vec3 aim, double pressure, landing *place) {
    *place = (landing){.pressure = pressure};
    TRY(monitor_progress(job->monitor, "sculpting", 0, job->error));
    return glaise_clay_nearest(job->clay, aim, &place->hit)
               ? GLAISE_OK
               : FAIL(job->error, GLAISE_ERROR_ARGUMENT,
                      "there is no surface to snap the path to: add some clay first");
}

static glaise_status append(const snapping *job, const landing *place, double depth) {
    glaise_shape tool = job->tool;
    double height = (job->solid ? tool_extent(&tool, place->hit.normal) : 0) - depth;
    tool.center = glaise_vec3_add(place->hit.point, glaise_vec3_scale(place->hit.normal, height));
    glaise_vec3 in_room = wheel_to_clay(&job->wheel, -job->wheel.angle, &tool).center;
    return ARRAY_PUSH(&job->result->points, in_room) &&
                   ARRAY_PUSH(&job->result->pressures, place->pressure)
               ? GLAISE_OK
               : fail_memory(job->error);
}

static double span(const landing *from, const landing *to) {
    return glaise_vec3_distance(from->hit.point, to->hit.point);
}

// Appends the points after `from`, up to `to`.
static glaise_status follow_leg(const snapping *job, const landing *from, const landing *to,
                                double outer_span) {
    double length = span(from, to);
    if (length <= job->longest_leg || length > LEAST_PROGRESS * outer_span) {
        return append(job, to, job->depth);
    }
    landing middle;
    TRY(land(job, glaise_vec3_lerp(from->hit.point, to->hit.point, 0.5),
             (from->pressure + to->pressure) / 2, &middle));
    TRY(follow_leg(job, from, &middle, length));
    return follow_leg(job, &middle, to, length);
}

glaise_status snap_path(const glaise_clay *clay, const glaise_stroke_def *def,
                        const glaise_shape *tool, const glaise_path *path, snapped_path *snapped,
                        const glaise_monitor *monitor, glaise_error *error) {
    double radius = tool_least_radius(tool);
    double cell = glaise_clay_cell(clay);
    snapping job = {.clay = clay,
                    .wheel = glaise_clay_wheel(clay),
                    .solid = brush_kind_of(def->brush)->solid,
                    .longest_leg = fmax(LONGEST_LEG * radius, cell),
                    .result = snapped,
                    .monitor = monitor,
                    .error = error};
    job.depth = def->depth == 0 && job.solid ? USUAL_DEPTH * radius : def->depth;
    landing last = {0};
    for (size_t i = 0; i < path->count; i++) {
        job.tool = *tool;
        job.tool.center = path->points[i];
        job.tool = wheel_to_clay(&job.wheel, job.wheel.angle, &job.tool);
        landing next;
        TRY(land(&job, job.tool.center, path->pressures ? path->pressures[i] : 1, &next));
        if (i == 0 && job.solid) {
            TRY(append(&job, &next, -cell)); // it comes down on the clay from just outside
        }
        TRY(follow_leg(&job, i ? &last : &next, &next, INFINITY));
        last = next;
    }
    return GLAISE_OK;
}
