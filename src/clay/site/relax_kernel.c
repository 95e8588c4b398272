#include "clay/site/relax.h"
#include "clay/site/stencil_wide.h"

// Tension acts this near the surface, where the band's clamp cannot be taken for a curve.
static const float TENSION_DEPTH = 2 * CELL_UNIT;

// The longest step at which the second-order scheme is stable in three dimensions.
static const float TIME_STEP = 0.45F;

// A cell beside the surface is left alone while its slope is within this of 1.
static const float SLOPE_TOLERANCE = 0.15F;

// Polish fades out at this depth, in cells, before its stencil meets the band's clamp.
static const float POLISH_DEPTH = 2.5F;

// Second differences, in cells, between which polish fades out. So sharp a bend is the middle of a
// thin wall, not a ripple, and ironing it would thicken the wall.
static const float RIPPLE_BEND = 0.3F, KINK_BEND = 0.55F;

void KERNEL(tension_brick)(void *settings, const site *s, work_brick *b) {
    const tension *t = settings;
    const float threshold = t->threshold * CELL_UNIT;
    neighbours around = site_neighbours(s, b);
    memcpy(b->next, b->cells, sizeof b->buffers[0]);
    for (int row = 0; row < BRICK_ROWS; row++) {
        wide old = row_values(b->cells, row);
        wide strength =
            wide_keep(wide_abs(old) < TENSION_DEPTH, wide_load(b->tension + row * BRICK_SIDE));
        if (!wide_bits(strength > 0)) {
            continue;
        }
        wide laplacian = -6.0F * old;
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            laplacian += row_beside(b->cells, &around, row, axis, -1) +
                         row_beside(b->cells, &around, row, axis, 1);
        }
        wide excess = laplacian - wide_clamp(laplacian, -threshold, threshold);
        row_write(b, row, old, old + t->rate * strength * excess);
    }
}

typedef struct slopes {
    wide upwind;  // squared, and second order (Godunov's scheme with ENO2 differences)
    wide central; // squared, and doubled before squaring
    wide steepest;
    wide ripple;      // fourth differences
    wide sharpest;    // second difference
    wide_int crossed; // the sign bit is set beside the surface
} slopes;

WIDE_INLINE void add_axis(slopes *sum, const int16_t *cells, const neighbours *around, int row,
                          int axis, wide own) {
    wide before = row_beside(cells, around, row, axis, -1);
    wide after = row_beside(cells, around, row, axis, 1);
    wide back = own - before;
    wide ahead = after - own;
    wide bend = ahead - back;
    wide bend_back = back - (before - row_beside(cells, around, row, axis, -2));
    wide bend_ahead = (row_beside(cells, around, row, axis, 2) - after) - ahead;
    wide from_back = wide_flip_by(back + 0.5F * wide_minmod(bend, bend_back), own);
    wide from_ahead = wide_flip_by(0.5F * wide_minmod(bend, bend_ahead) - ahead, own);
    wide upwind = wide_at_least(wide_max(from_back, from_ahead), 0);
    sum->ripple += (bend_back - bend) + (bend_ahead - bend);
    sum->sharpest = wide_max(wide_max(sum->sharpest, wide_abs(bend)),
                             wide_max(wide_abs(bend_back), wide_abs(bend_ahead)));
    sum->upwind += upwind * upwind;
    sum->central += (after - before) * (after - before);
    sum->steepest = wide_max(sum->steepest, wide_max(back * back, ahead * ahead));
    sum->crossed |= ((wide_int)before ^ (wide_int)own) | ((wide_int)after ^ (wide_int)own);
}

// A cell at the clamp stays there unless some neighbour is half a cell or more within the band.
WIDE_INLINE bool is_beyond_band(const int16_t *cells, const neighbours *around, int row, wide own) {
    if (wide_bits(wide_abs(own) < (float)CELL_EMPTY)) {
        return false;
    }
    wide least = wide_splat(CELL_EMPTY);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        least =
            wide_min(least, wide_min(wide_flip_by(row_beside(cells, around, row, axis, -1), own),
                                     wide_flip_by(row_beside(cells, around, row, axis, 1), own)));
    }
    return !wide_bits(least < CELL_EMPTY - 0.5F * CELL_UNIT);
}

void KERNEL(redistance_brick)(void *polish_rate, const site *s, work_brick *b) {
    const float polish = *(const float *)polish_rate;
    neighbours around = site_neighbours(s, b);
    memcpy(b->next, b->cells, sizeof b->buffers[0]);
    for (int row = 0; row < BRICK_ROWS; row++) {
        wide old = row_values(b->cells, row);
        if (!row_bits(&b->active, row) || is_beyond_band(b->cells, &around, row, old)) {
            continue;
        }
        slopes sum = {{0}, {0}, {0}, {0}, {0}, {0}};
        add_axis(&sum, b->cells, &around, row, 0, old);
        add_axis(&sum, b->cells, &around, row, 1, old);
        add_axis(&sum, b->cells, &around, row, 2, old);
        wide_int beside_surface = sum.crossed < 0;
        // Central differences cancel across a thin sheet, where a one-sided one does not.
        wide squared =
            wide_select(beside_surface, wide_max(0.25F * sum.central, sum.steepest), sum.upwind);
        wide slope = wide_sqrt(squared) * (1.0F / CELL_UNIT);
        wide wanted = wide_clamp(slope, 1 - SLOPE_TOLERANCE, 1 + SLOPE_TOLERANCE);
        wide scaled = wide_abs(old) * (0.5F + 0.5F * wanted / wide_at_least(slope, 0.5F));
        wide marched = wide_abs(old) + TIME_STEP * CELL_UNIT * (1.0F - slope);
        // Marching never takes a cell across the surface.
        wide size = wide_select(beside_surface, scaled, wide_at_least(marched, 1));
        wide near = wide_clamp(POLISH_DEPTH - wide_abs(old) * (1.0F / CELL_UNIT), 0, 1);
        near *= wide_clamp((KINK_BEND - sum.sharpest * (1.0F / CELL_UNIT)) *
                               (1 / (KINK_BEND - RIPPLE_BEND)),
                           0, 1);
        row_write(b, row, old, wide_flip_by(size, old) - polish * near * sum.ripple);
    }
}
