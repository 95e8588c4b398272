#include "clay/brick.h"

#include "base/memory.h"

#include <string.h>

#define TIMES_8(v) v, v, v, v, v, v, v, v
#define TIMES_64(v)                                                                                \
    TIMES_8(v), TIMES_8(v), TIMES_8(v), TIMES_8(v), TIMES_8(v), TIMES_8(v), TIMES_8(v), TIMES_8(v)
#define TIMES_512(v)                                                                               \
    TIMES_64(v), TIMES_64(v), TIMES_64(v), TIMES_64(v), TIMES_64(v), TIMES_64(v), TIMES_64(v),     \
        TIMES_64(v)

const brick brick_empty = {.cells = {TIMES_512(CELL_EMPTY)}};

const brick brick_solid = {
    .mass = BRICK_CELLS * CELL_UNIT,
    .inside = {{TIMES_8(UINT64_MAX)}},
    .cells = {TIMES_512(CELL_SOLID)},
};

const brick *brick_create(glaise_context *context, const int16_t cells[BRICK_CELLS]) {
    const brick *uniform = cells[0] < 0 ? &brick_solid : &brick_empty;
    if (memcmp(cells, uniform->cells, sizeof uniform->cells) == 0) {
        return uniform;
    }
    brick *made = memory_take(context, sizeof *made);
    if (made) {
        atomic_init(&made->references, 1);
        memcpy(made->cells, cells, sizeof made->cells);
        KERNEL_FOR(context, brick_summarise)(made);
    }
    return made;
}

const brick *brick_share(const brick *b) {
    if (!brick_is_uniform(b)) {
        atomic_fetch_add_explicit(&((brick *)b)->references, 1, memory_order_relaxed);
    }
    return b;
}

void brick_release(glaise_context *context, const brick *b) {
    if (b && !brick_is_uniform(b) && atomic_fetch_sub(&((brick *)b)->references, 1) == 1) {
        memory_return(context, (brick *)b, sizeof *b);
    }
}
