// Laying a path on the surface.
#pragma once

#include "base/array.h"

#include <glaise/stroke.h>

/// Zero-initialise one, and free both arrays even on failure.
typedef struct snapped_path {
    ARRAY(glaise_vec3) points;
    ARRAY(double) pressures;
} snapped_path;

static inline void snapped_path_free(snapped_path *path) {
    free(path->points.items);
    free(path->pressures.items);
}

/// `def` has passed stroke_read_def, and `path` has finite points.
glaise_status snap_path(const glaise_clay *clay, const glaise_stroke_def *def,
                        const glaise_shape *tool, const glaise_path *path, snapped_path *snapped,
                        const glaise_monitor *monitor, glaise_error *error);
