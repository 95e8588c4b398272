// A shape as a Lua value.
#pragma once

#include "script/fields.h"

typedef struct script_shape {
    glaise_shape shape;
    double blend; ///< for add and carve, unless they are given their own
} script_shape;

/// As the functions of values.h.
bool read_shape(value given, script_shape *shape);
