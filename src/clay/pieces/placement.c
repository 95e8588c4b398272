#include "clay/pieces/placement.h"

#include "base/def.h"
#include "base/error.h"

// In cells, anywhere in the grid: far below what a cell can store, and far above rounding errors.
static const double NEGLIGIBLE = 1e-6;

static const glaise_vec3 AXES[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

glaise_status placement_from_move(const glaise_move *given, placement *where, glaise_error *error) {
    glaise_move move = glaise_move_defaults();
    TRY(DEF_READ(&move, given, error));
    glaise_quat q = move.rotation;
    if (!glaise_vec3_is_finite(move.about) || !glaise_vec3_is_finite(move.offset) ||
        !isfinite(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w)) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "a move's numbers must all be finite");
    }
    const double most_scale = GLAISE_MAX_CELL / GLAISE_MIN_CELL;
    if (!(move.scale >= 1 / most_scale && move.scale <= most_scale)) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "the scale must be from %g to %g, not %g",
                    1 / most_scale, most_scale, move.scale);
    }
    *where = (placement){.scale = move.scale};
    for (int i = 0; i < 3; i++) {
        where->axes[i] = glaise_quat_rotate(glaise_quat_normalize(q), AXES[i]);
    }
    where->shift = glaise_vec3_add(move.offset,
                                   glaise_vec3_sub(move.about, placement_apply(where, move.about)));
    return GLAISE_OK;
}

bool direction_read(glaise_vec3 *direction) {
    glaise_vec3 v = *direction;
    double largest = fmax(fabs(v.x), fmax(fabs(v.y), fabs(v.z)));
    *direction = glaise_vec3_normalize((glaise_vec3){v.x / largest, v.y / largest, v.z / largest});
    return glaise_vec3_is_finite(*direction);
}

glaise_status plane_read(glaise_plane *plane, glaise_error *error) {
    if (!direction_read(&plane->normal) || !isfinite(glaise_vec3_norm(plane->point))) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT,
                    "a plane needs a finite point, and a finite normal that is not zero");
    }
    return GLAISE_OK;
}

placement placement_from_mirror(glaise_plane plane) {
    glaise_vec3 twice = glaise_vec3_scale(plane.normal, 2);
    placement where = {
        .scale = 1, .shift = glaise_vec3_scale(twice, glaise_vec3_dot(plane.point, plane.normal))};
    for (int i = 0; i < 3; i++) {
        where.axes[i] = glaise_vec3_sub(
            AXES[i], glaise_vec3_scale(twice, glaise_vec3_dot(AXES[i], plane.normal)));
    }
    return where;
}

glaise_vec3 placement_apply(const placement *where, glaise_vec3 point) {
    glaise_vec3 turned =
        glaise_vec3_add(glaise_vec3_scale(where->axes[0], point.x),
                        glaise_vec3_add(glaise_vec3_scale(where->axes[1], point.y),
                                        glaise_vec3_scale(where->axes[2], point.z)));
    return glaise_vec3_add(where->shift, glaise_vec3_scale(turned, where->scale));
}

placement placement_inverse(const placement *where) {
    const glaise_vec3 *a = where->axes;
    placement back = {
        {{a[0].x, a[1].x, a[2].x}, {a[0].y, a[1].y, a[2].y}, {a[0].z, a[1].z, a[2].z}},
        1 / where->scale,
        {0, 0, 0}};
    back.shift = placement_apply(&back, glaise_vec3_scale(where->shift, -1));
    return back;
}

glaise_bounds placement_bounds(const placement *where, glaise_bounds box) {
    glaise_vec3 first = placement_apply(where, box.min);
    glaise_vec3 size = glaise_vec3_scale(glaise_vec3_sub(box.max, box.min), where->scale);
    glaise_bounds placed = {first, first};
    for (int i = 0; i < 3; i++) {
        glaise_vec3 edge = glaise_vec3_scale(where->axes[i], glaise_vec3_dot(size, AXES[i]));
        placed.min = glaise_vec3_add(placed.min, glaise_vec3_min(edge, (glaise_vec3){0, 0, 0}));
        placed.max = glaise_vec3_add(placed.max, glaise_vec3_max(edge, (glaise_vec3){0, 0, 0}));
    }
    return placed;
}

static double snap(double value, double within) {
    return fabs(value - round(value)) <= within ? round(value) : value;
}

static glaise_vec3 snap_all(glaise_vec3 v, double within) {
    return (glaise_vec3){snap(v.x, within), snap(v.y, within), snap(v.z, within)};
}

placement placement_in_cells(const placement *where, double from_cell, double to_cell) {
    const double slight = NEGLIGIBLE / GLAISE_MAX_CELLS;
    double scale = where->scale * from_cell / to_cell;
    placement cells = {.scale = fabs(scale - 1) <= slight ? 1 : scale,
                       .shift = snap_all(glaise_vec3_scale(where->shift, 1 / to_cell), NEGLIGIBLE)};
    for (int i = 0; i < 3; i++) {
        cells.axes[i] = snap_all(where->axes[i], slight);
    }
    return cells;
}

static bool is_whole(glaise_vec3 v) {
    return v.x == round(v.x) && v.y == round(v.y) && v.z == round(v.z);
}

bool placement_is_exact(const placement *where) {
    return where->scale == 1 && is_whole(where->shift) && is_whole(where->axes[0]) &&
           is_whole(where->axes[1]) && is_whole(where->axes[2]);
}

bool placement_is_upright(const placement *where) {
    bool upright = true;
    for (int i = 0; i < 3; i++) {
        upright &= glaise_vec3_distance(where->axes[i], AXES[i]) == 0;
    }
    return upright;
}
