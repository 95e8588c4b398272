// Fresh clay to begin with, and finding the middle of any.
#pragma once

#include "session/session.h"

const char *start_name(session_start start);

/// Around the origin. A scale of 1 is about 80 mm across.
glaise_status start_make(glaise_context *context, session_start start, double scale, double cell,
                         const glaise_monitor *monitor, glaise_clay **clay, glaise_error *error);

/// All zero for empty clay.
glaise_status start_measure(const glaise_clay *clay, const glaise_monitor *monitor,
                            glaise_bounds *bounds, glaise_error *error);

/// Sets the centre of symmetry of clay from a file, which does not keep one.
glaise_status start_find_center(glaise_clay *clay, const glaise_monitor *monitor,
                                glaise_error *error);
