// The wire cut: what the wire sweeps, and the side that is not kept, are carved away.
#include "base/def.h"
#include "base/error.h"
#include "clay/clay.h"
#include "clay/pieces/mend.h"
#include "clay/pieces/outline.h"
#include "clay/pieces/placement.h"
#include "clay/pieces/survey.h"

// In cells. In a narrower gap the two faces would share cells, and neither would be flat.
static const double THINNEST_WIRE = 1;

// Farther than any distance that matters, and finite.
static const double FAR_AWAY = 1e9;

// In cells.
typedef struct wire {
    glaise_plane plane;
    double radius;
    outline line; // has no points for a plane
    double radius_spread;
    glaise_vec3 right, up, sight;
    double end; // how far along the sight the wire goes
    int kept;   // 1 for the front or the inside of the line's loop, -1 for the other side, or 0
} wire;

static void look_around(const wire *w, glaise_vec3 point, double reach, outline_view *view) {
    outline_look(view, &w->line, glaise_vec3_dot(point, w->right), glaise_vec3_dot(point, w->up),
                 reach);
}

// The signed distance to what is removed.
static double wire_distance(const wire *w, const outline_view *view, glaise_vec3 point) {
    double height = glaise_vec3_dot(glaise_vec3_sub(point, w->plane.point), w->plane.normal);
    double radius = w->radius;
    if (w->line.points.count) {
        double x = glaise_vec3_dot(point, w->right);
        double y = glaise_vec3_dot(point, w->up);
        outline_gap gap = outline_measure(view, x, y);
        height = fmin(gap.distance, FAR_AWAY) * (w->kept && !outline_contains(view, x, y) ? -1 : 1);
        radius = gap.radius;
    }
    double aside = w->kept ? w->kept * height : fabs(height);
    double past = glaise_vec3_dot(point, w->sight) - (w->end - radius);
    return (aside > 0 && past > 0 ? sqrt(aside * aside + past * past) : fmax(aside, past)) - radius;
}

static coverage covers(const void *user, int_box cube, double blend) {
    const wire *w = user;
    double spread = bricks_radius(cube) + w->radius_spread;
    outline_view view;
    look_around(w, bricks_center(cube), spread + BAND, &view);
    return coverage_from_distance(wire_distance(w, &view, bricks_center(cube)), spread, blend);
}

static void measure(const void *user, int3 at, float distances[BRICK_CELLS]) {
    const wire *w = user;
    outline_view view;
    look_around(w, bricks_center((int_box){at, at}), BRICK_RADIUS + BAND, &view);
    for (int i = 0; i < BRICK_CELLS; i++) {
        distances[i] = (float)wire_distance(w, &view, int3_to_vec3(cell_in_brick(at, i)));
    }
}

static glaise_status check_cut(glaise_cut_def *def, glaise_error *error) {
    if (!(def->radius >= 0 && isfinite(def->radius))) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "the wire's radius must be 0 or more, not %g",
                    def->radius);
    }
    if (!(def->strength >= 0 && def->strength <= 1)) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "the strength must be from 0 to 1, not %g",
                    def->strength);
    }
    bool of_plane = def->keep == GLAISE_KEEP_FRONT || def->keep == GLAISE_KEEP_BACK;
    if ((unsigned)def->keep >= GLAISE_KEEP_COUNT ||
        (def->keep != GLAISE_KEEP_BOTH && of_plane == (def->point_count > 0))) {
        return FAIL(
            error, GLAISE_ERROR_ARGUMENT,
            "a plane keeps its front or back, and a line its left, right, inside or outside");
    }
    if (!def->point_count) {
        TRY(plane_read(&def->plane, error));
        if (glaise_vec3_norm(def->sight) == 0) {
            def->sight = fabs(def->plane.normal.y) < 0.99 ? (glaise_vec3){0, -1, 0}
                                                          : (glaise_vec3){0, 0, -1};
        }
        glaise_vec3 n = def->plane.normal;
        def->sight = glaise_vec3_cross(n, glaise_vec3_cross(def->sight, n));
    } else if (def->point_count > GLAISE_MAX_CUT_POINTS) {
        return FAIL(error, GLAISE_ERROR_LIMIT, "a cut can have at most %d points",
                    GLAISE_MAX_CUT_POINTS);
    } else if (!def->points) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "the cut's points are missing");
    }
    if (!glaise_vec3_make_unit(&def->sight)) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "a cut needs a direction of sight%s",
                    def->point_count ? "" : " that is not its plane's normal");
    }
    return GLAISE_OK;
}

static glaise_status trace_points(wire *w, const glaise_cut_def *def, double cell,
                                  glaise_error *error) {
    double thinnest = w->radius;
    for (size_t i = 0; i < def->point_count; i++) {
        double pressure = def->pressures ? def->pressures[i] : 1;
        glaise_vec3 point = glaise_vec3_scale(def->points[i], 1 / cell);
        if (!(glaise_vec3_norm(point) < FAR_AWAY && pressure >= 0 && pressure <= 1)) {
            return FAIL(
                error, GLAISE_ERROR_ARGUMENT,
                "point %zu of the cut must lie within %g mm, and have a pressure from 0 to 1",
                i + 1, FAR_AWAY * cell);
        }
        outline_point seen = {glaise_vec3_dot(point, w->right), glaise_vec3_dot(point, w->up),
                              fmax(w->radius * pressure, w->kept ? 0 : THINNEST_WIRE)};
        thinnest = fmin(thinnest, seen.radius);
        const outline_point *last = i ? &w->line.points.items[w->line.points.count - 1] : NULL;
        bool moved = !last || hypot(seen.x - last->x, seen.y - last->y) > 1.0 / CELL_UNIT;
        if (moved && !ARRAY_PUSH(&w->line.points, seen)) {
            return fail_memory(error);
        }
    }
    w->radius_spread = 2 * (w->radius - thinnest);
    return GLAISE_OK;
}

static glaise_status trace_line(wire *w, const glaise_cut_def *def, double cell,
                                glaise_error *error) {
    glaise_vec3 upright = fabs(w->sight.y) < 0.5 ? (glaise_vec3){0, 1, 0} : (glaise_vec3){0, 0, 1};
    w->right = glaise_vec3_normalize(glaise_vec3_cross(w->sight, upright));
    w->up = glaise_vec3_cross(w->right, w->sight);
    TRY(trace_points(w, def, cell, error));
    bool looped = def->keep == GLAISE_KEEP_INSIDE || def->keep == GLAISE_KEEP_OUTSIDE;
    if (w->line.points.count < (looped ? 3U : 2U)) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT,
                    "the line needs %d points that differ when seen along the sight",
                    looped ? 3 : 2);
    }
    double reach = 2.0 * GLAISE_MAX_CELLS + w->radius;
    for (size_t i = 0; i < w->line.points.count; i++) {
        reach = fmax(reach, hypot(w->line.points.items[i].x, w->line.points.items[i].y));
    }
    bool closed =
        !w->kept || (looped ? outline_close(&w->line) : outline_close_on_left(&w->line, reach));
    return closed ? GLAISE_OK : fail_memory(error);
}

static glaise_status cut(glaise_clay *clay, wire *w, const glaise_cut_def *def,
                         const glaise_monitor *monitor, glaise_error *error) {
    grid *g = &clay->now.grid;
    if (def->point_count) {
        TRY(trace_line(w, def, clay->now.cell, error));
    }
    if (def->strength == 0 || grid_is_empty(g)) {
        return GLAISE_OK;
    }
    if (def->strength < 1) {
        double near = grid_lowest(g, w->sight);
        double far = -grid_lowest(g, glaise_vec3_scale(w->sight, -1));
        w->end = isfinite(near) ? near + def->strength * (far - near) : 0;
    }
    return state_combine_tidily(&clay->now, (operand){w, grid_extent(), covers, measure},
                                (combination){.carving = true, .stage = "cutting"}, monitor, error);
}

glaise_status glaise_clay_cut(glaise_clay *clay, const glaise_cut_def *def,
                              const glaise_monitor *monitor, glaise_error *error) {
    static const int KEPT[GLAISE_KEEP_COUNT] = {
        [GLAISE_KEEP_FRONT] = 1, [GLAISE_KEEP_LEFT] = 1,   [GLAISE_KEEP_INSIDE] = 1,
        [GLAISE_KEEP_BACK] = -1, [GLAISE_KEEP_RIGHT] = -1, [GLAISE_KEEP_OUTSIDE] = -1};
    glaise_cut_def settings = glaise_cut_defaults();
    TRY(DEF_READ(&settings, def, error));
    TRY(check_cut(&settings, error));
    double cell = clay->now.cell;
    wire w = {.plane = {glaise_vec3_scale(settings.plane.point, 1 / cell), settings.plane.normal},
              .radius = fmin(settings.radius / cell, 4.0 * GLAISE_MAX_CELLS),
              .sight = settings.sight,
              .end = FAR_AWAY,
              .kept = KEPT[settings.keep]};
    if (!w.kept && w.radius < THINNEST_WIRE) {
        w.radius = THINNEST_WIRE;
        if (settings.radius > 0) {
            monitor_warn(monitor, "the wire's radius was raised from %g mm to one cell, %g mm",
                         settings.radius, cell);
        }
    }
    TRY(clay_begin_edit(clay, error));
    glaise_status status = cut(clay, &w, &settings, monitor, error);
    free(w.line.points.items);
    return clay_end_edit(clay, status);
}
