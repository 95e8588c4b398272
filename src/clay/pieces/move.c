// Moving, mirroring and resampling a whole piece.
#include "base/error.h"
#include "clay/clay.h"
#include "clay/pieces/placement.h"

static glaise_status place(glaise_clay *clay, const placement *where, double cell,
                           const glaise_monitor *monitor, glaise_error *error) {
    TRY(clay_begin_edit(clay, error));
    state_release(&clay->now);
    clay->now.cell = cell;
    return clay_end_edit(clay, state_place(&clay->now, &clay->before_edit, where, monitor, error));
}

glaise_status glaise_clay_move_and_resample(glaise_clay *clay, const glaise_move *move, double cell,
                                            const glaise_monitor *monitor, glaise_error *error) {
    placement where;
    TRY(placement_from_move(move, &where, error));
    TRY(clay_check_cell(cell, error));
    return place(clay, &where, cell, monitor, error);
}

glaise_status glaise_clay_move(glaise_clay *clay, const glaise_move *move,
                               const glaise_monitor *monitor, glaise_error *error) {
    return glaise_clay_move_and_resample(clay, move, clay->now.cell, monitor, error);
}

glaise_status glaise_clay_resample(glaise_clay *clay, double cell, const glaise_monitor *monitor,
                                   glaise_error *error) {
    return glaise_clay_move_and_resample(clay, NULL, cell, monitor, error);
}

glaise_status glaise_clay_mirror(glaise_clay *clay, glaise_plane plane,
                                 const glaise_monitor *monitor, glaise_error *error) {
    TRY(plane_read(&plane, error));
    placement where = placement_from_mirror(plane);
    return place(clay, &where, clay->now.cell, monitor, error);
}
