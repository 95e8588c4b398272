// Copying the clay within a shape.
#include "base/error.h"
#include "clay/pieces/mend.h"
#include "clay/pieces/pins.h"

#include <glaise/pieces.h>

glaise_status glaise_clay_copy_within(const glaise_clay *clay, const glaise_shape *shape,
                                      const glaise_monitor *monitor, glaise_clay **copy,
                                      glaise_error *error) {
    *copy = NULL;
    glaise_shape region;
    TRY(shape_read(shape, &region, error));
    TRY(glaise_clay_copy(clay, copy, error));
    solid_operand rest = {clay->now.grid.context, solid_from_shape(&region, clay->now.cell), true};
    // The mask holds the clay against cuts, but not against copying.
    grid *mask = &(*copy)->now.layers[LAYER_FROZEN];
    grid_release(mask);
    glaise_status status =
        state_combine_tidily(&(*copy)->now, operand_from_solid(&rest, 0),
                             (combination){.carving = true, .stage = "copying"}, monitor, error);
    grid_assign(mask, &clay->now.layers[LAYER_FROZEN]);
    if (status == GLAISE_OK && !piece_keep_touching_pins(*copy, &clay->now)) {
        status = fail_memory(error);
    }
    if (status != GLAISE_OK) {
        glaise_clay_destroy(*copy);
        *copy = NULL;
    }
    return status;
}
