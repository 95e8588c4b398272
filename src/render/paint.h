// Pixels from a lit stage, with more rays wherever there is an edge.
#pragma once

#include "render/probes.h"

/// Fills in the picture's pixels.
glaise_status paint_picture(glaise_context *context, const probes *on_clay, const probes *on_floor,
                            render_picture *picture, const glaise_monitor *monitor,
                            glaise_error *error);
