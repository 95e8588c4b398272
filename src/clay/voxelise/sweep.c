#include "clay/voxelise/sweep.h"

#include "clay/voxelise/shadow.h"

#include <string.h>

_Static_assert(BLOCK_SIDE == 32, "a row of a block is one uint32_t");

// Wider faces are worth narrowing down row by row.
static const int NARROW_FACE = 6;

struct crossing {
    uint32_t previous; ///< 1 + the one before it with the same x, or 0
    uint16_t row;
    int16_t change;
};

void sweep_start(sweep *s, glaise_vec3 offset) {
    s->offset = offset;
    memset(s->winding, 0, sizeof s->winding);
}

static int first_from(double position) {
    return position > 0 ? (int)ceil(position) : 0;
}

static int last_until(double position) {
    return position < BLOCK_SIDE ? (int)floor(position) : BLOCK_SIDE - 1;
}

// A crossing's x is found in the skin's coordinates, so that all blocks agree on whose it is.
static bool add_crossings(sweep *s, const triangle *t, glaise_vec3 corner, uint32_t *latest) {
    glaise_bounds box = triangle_bounds(t);
    int_box rows = {{0, first_from(box.min.y - corner.y), first_from(box.min.z - corner.z)},
                    {0, last_until(box.max.y - corner.y), last_until(box.max.z - corner.z)}};
    for (int z = rows.min.z; z <= rows.max.z; z++) {
        int y = rows.min.y;
        int last_y = rows.max.y;
        if (last_y - y > NARROW_FACE) {
            span covered = shadow_span(t, corner.z + z, corner.z + z);
            y = int_max(y, first_from(covered.low - corner.y));
            last_y = int_min(last_y, last_until(covered.high - corner.y));
        }
        for (; y <= last_y; y++) {
            double x = 0;
            int change = shadow_crossing(t, corner.y + y, corner.z + z, &x);
            if (!change || x <= corner.x - 1 || x > corner.x + (BLOCK_SIDE - 1)) {
                continue;
            }
            uint32_t *chain = &latest[first_from(x - corner.x)];
            struct crossing made = {*chain, (uint16_t)(y + BLOCK_SIDE * z), (int16_t)change};
            if (!ARRAY_PUSH(&s->crossings, made)) {
                return false;
            }
            *chain = (uint32_t)s->crossings.count;
        }
    }
    return true;
}

bool sweep_block(sweep *s, const skin *closed, const block *b) {
    glaise_vec3 corner = glaise_vec3_add(block_corner(b->at), s->offset);
    uint32_t latest[BLOCK_SIDE] = {0};
    s->crossings.count = 0;
    for (uint32_t i = 0; i < b->count && b->faces[i] < closed->closed_count; i++) {
        triangle t = skin_triangle(closed, b->faces[i]);
        if (!shadow_is_empty(&t) && !add_crossings(s, &t, corner, latest)) {
            return false;
        }
    }
    for (int row = 0; row < BLOCK_ROWS; row++) {
        s->inside[row] = s->winding[row] ? UINT32_MAX : 0;
    }
    for (int x = 0; x < BLOCK_SIDE; x++) {
        uint32_t onward = UINT32_MAX << x;
        for (uint32_t i = latest[x]; i; i = s->crossings.items[i - 1].previous) {
            struct crossing c = s->crossings.items[i - 1];
            s->winding[c.row] += c.change;
            s->inside[c.row] = (s->inside[c.row] & ~onward) | (s->winding[c.row] ? onward : 0);
        }
    }
    return true;
}
