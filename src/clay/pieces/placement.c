#include "clay/pieces/placement.h"

#include "base/def.h"
#include "base/error.h"

// In cells, anywhere in the grid: far below what a cell can store, and far above rounding errors.
static const double NEGLIGIBLE = 1e-6;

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
    *where =
        (placement){.turn = glaise_mat3_from_quat(glaise_quat_normalize(q)), .scale = move.scale};
    where->shift = glaise_vec3_add(move.offset,
                                   glaise_vec3_sub(move.about, placement_apply(where, move.about)));
    return GLAISE_OK;
}

glaise_status plane_read(glaise_plane *plane, glaise_error *error) {
    if (!glaise_vec3_make_unit(&plane->normal) || !isfinite(glaise_vec3_norm(plane->point))) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT,
                    "a plane needs a finite point, and a finite normal that is not zero");
    }
    return GLAISE_OK;
}

placement placement_from_mirror(glaise_plane plane) {
    glaise_vec3 twice = glaise_vec3_scale(plane.normal, 2);
    return (placement){
        glaise_mat3_add_outer(glaise_mat3_identity(), glaise_vec3_scale(twice, -1), plane.normal),
        1, glaise_vec3_scale(twice, -glaise_plane_offset(plane))};
}

glaise_vec3 placement_apply(const placement *where, glaise_vec3 point) {
    return glaise_vec3_add_scaled(where->shift, glaise_mat3_apply(where->turn, point),
                                  where->scale);
}

placement placement_inverse(const placement *where) {
    placement back = {glaise_mat3_transpose(where->turn), 1 / where->scale, {0, 0, 0}};
    back.shift = placement_apply(&back, glaise_vec3_scale(where->shift, -1));
    return back;
}

glaise_bounds placement_bounds(const placement *where, glaise_bounds box) {
    glaise_vec3 first = placement_apply(where, box.min);
    glaise_vec3 size = glaise_vec3_scale(glaise_vec3_sub(box.max, box.min), where->scale);
    glaise_bounds placed = {first, first};
    for (int i = 0; i < 3; i++) {
        glaise_vec3 edge = glaise_mat3_apply(
            where->turn, glaise_vec3_multiply(size, glaise_axis_direction((glaise_axis)i)));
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
    cells.turn = (glaise_mat3){snap_all(where->turn.x, slight), snap_all(where->turn.y, slight),
                               snap_all(where->turn.z, slight)};
    return cells;
}

static bool is_whole(glaise_vec3 v) {
    return v.x == round(v.x) && v.y == round(v.y) && v.z == round(v.z);
}

bool placement_is_exact(const placement *where) {
    return where->scale == 1 && is_whole(where->shift) && is_whole(where->turn.x) &&
           is_whole(where->turn.y) && is_whole(where->turn.z);
}

bool placement_is_upright(const placement *where) {
    return glaise_mat3_norm(glaise_mat3_add_scaled(where->turn, glaise_mat3_identity(), -1)) == 0;
}
