// One brick for each value, to stand wherever a layer is constant.
#pragma once

#include "base/array.h"
#include "clay/brick_map.h"

/// Zero-initialise one, but for its context.
typedef struct constant_bricks {
    glaise_context *context;
    brick_map index_of_value;
    ARRAY(const brick *) bricks;
} constant_bricks;

/// A new reference to the brick that is all `value`. NULL if memory ran out.
const brick *constant_brick(constant_bricks *known, int16_t value);

void constant_bricks_release(constant_bricks *known);
