// Fresh clay to begin with, and finding the middle of any.
#pragma once

#include "session/session.h"

const char *start_name(session_start start);

/// Around the origin. A cell of 0 gives the usual one, and any other scales the piece with it.
glaise_status start_make(glaise_context *context, session_start start, double cell,
                         const glaise_monitor *monitor, glaise_clay **clay, glaise_error *error);

/// All zero for empty clay.
glaise_status start_measure(const glaise_clay *clay, const glaise_monitor *monitor,
                            glaise_bounds *bounds, glaise_error *error);

/// Sets the centre of symmetry of clay from a file, which does not keep one.
glaise_status start_find_center(glaise_clay *clay, const glaise_monitor *monitor,
                                glaise_error *error);
