#pragma once

#include <glaise/stroke.h>

glaise_status stroke_read_def(const glaise_stroke_def *given, glaise_stroke_def *def,
                              glaise_error *error);

/// Refuses a strength or a pressure outside 0 to 1.
glaise_status stroke_check_share(double share, const char *what, glaise_error *error);

glaise_status stroke_read_tools(const glaise_shape *given, size_t count, glaise_shape *tools,
                                glaise_error *error);

/// Makes every tool act all the way round the wheel. For a brush that `makes_rings`, before the
/// first move.
void stroke_use_rings(glaise_stroke *stroke);

/// A stroke whose first move places the tools. `def` has passed stroke_read_def.
glaise_status stroke_create(glaise_clay *clay, const glaise_stroke_def *def, glaise_stroke **stroke,
                            glaise_error *error);
