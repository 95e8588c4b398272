// Several edits that stand or fall together, as one undo step.
#pragma once

#include "clay/clay.h"

typedef struct edit_group {
    glaise_clay *clay;
    clay_state before;
    history history; ///< the clay's own, set aside
} edit_group;

/// Groups may lie within each other.
glaise_status edit_group_begin(edit_group *group, glaise_clay *clay, glaise_error *error);

/// Keeps the edits if `outcome` is GLAISE_OK, and otherwise puts the clay and its history back.
/// No edit may be under way. Returns `outcome`.
glaise_status edit_group_end(edit_group *group, glaise_status outcome);
