// Refusing a job that is too large before it starts, and saying what would fit.
#include "base/error.h"
#include "base/memory.h"
#include "clay/clay.h"

// For each cell's worth of area on a ball: 42 bytes of bricks and 72 of mesh, and a margin.
static const double BYTES_PER_SURFACE_CELL = 128;

// The most that marching cubes makes, on a face that is oblique to all three axes.
static const double TRIANGLES_PER_SURFACE_CELL = 3.5;

double clay_round_cell_up(double cell) {
    double digit = pow(10, floor(log10(cell)) - 1);
    return ceil(cell / digit) * digit;
}

glaise_status clay_check_cell(double cell, glaise_error *error) {
    if (!(cell >= GLAISE_MIN_CELL && cell <= GLAISE_MAX_CELL)) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "the cell size must be from %g to %g mm, not %g",
                    GLAISE_MIN_CELL, GLAISE_MAX_CELL, cell);
    }
    return GLAISE_OK;
}

glaise_status clay_check_bounds(glaise_bounds bounds, double cell, glaise_error *error) {
    glaise_vec3 far = glaise_vec3_max(bounds.max, glaise_vec3_scale(bounds.min, -1));
    double farthest = fmax(far.x, fmax(far.y, far.z));
    if (farthest <= GLAISE_MAX_CELLS * cell) {
        return GLAISE_OK;
    }
    return FAIL(error, GLAISE_ERROR_LIMIT,
                "this reaches %g mm from the origin, past the limit of %d cells of %g mm: move it "
                "nearer, or use a cell of %g mm or more",
                farthest, GLAISE_MAX_CELLS, cell, clay_round_cell_up(farthest / GLAISE_MAX_CELLS));
}

glaise_status clay_check_memory(const glaise_context *context, double area, double cell,
                                glaise_error *error) {
    memory_need later = context->planned;
    TRY(memory_check(context, later.fixed, "a picture of this size", error));
    double needed = area / (cell * cell) *
                    (BYTES_PER_SURFACE_CELL + TRIANGLES_PER_SURFACE_CELL * later.per_triangle);
    double available = (double)memory_available(context) - later.fixed;
    if (needed <= available) {
        return GLAISE_OK;
    }
    return FAIL(error, GLAISE_ERROR_LIMIT,
                "at a cell of %g mm this needs about %s, and the memory limit leaves %s: use a "
                "cell of %g mm or more, or raise the limit",
                cell, memory_describe(needed).text, memory_describe(available).text,
                clay_round_cell_up(cell * sqrt(needed / fmax(available, 1))));
}

glaise_status clay_check_axis(glaise_axis axis, glaise_error *error) {
    return (unsigned)axis <= GLAISE_AXIS_Z
               ? GLAISE_OK
               : FAIL(error, GLAISE_ERROR_ARGUMENT, "%d is not an axis", (int)axis);
}
