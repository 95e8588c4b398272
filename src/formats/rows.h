// Writing a mesh one vertex or triangle at a time.
#pragma once

#include "mesh/mesh.h"

#include <stdio.h>

/// The stage that writers report progress under.
#define WRITING "writing"

enum { MAX_ROW_SIZE = 128 };

/// A mesh on its way to a stream.
typedef struct sink {
    const glaise_mesh *mesh;
    FILE *stream;
    const glaise_monitor *monitor;
    size_t rows_done, row_count; ///< for progress: the count starts as vertices plus triangles
} sink;

/// Stores the bytes of one vertex or triangle, at most MAX_ROW_SIZE, and returns their end.
typedef char *row_storer(char *out, const glaise_mesh *mesh, size_t index);

glaise_status sink_write_rows(sink *out, size_t count, row_storer *store, glaise_error *error);

/// Three little-endian floats.
char *store_point(char *out, glaise_vec3 point);

/// A row of three little-endian indices.
char *store_indices(char *out, const glaise_mesh *mesh, size_t triangle);

static inline glaise_vec3 turn_z_up(glaise_vec3 point) {
    return (glaise_vec3){point.x, 0 - point.z, point.y};
}
