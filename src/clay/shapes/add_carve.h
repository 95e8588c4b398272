#pragma once

#include "clay/clay.h"

/// Adds plain clay, or carves, within an edit that is under way. It has no blend and no symmetry.
glaise_status clay_apply_plain(glaise_clay *clay, const glaise_shape *shape, bool adds,
                               glaise_error *error);
