/// Turning a mesh into clay.
#ifndef GLAISE_VOXELISE_H
#define GLAISE_VOXELISE_H

#include <glaise/clay.h>
#include <glaise/mesh.h>

typedef struct glaise_voxelise_def {
    size_t struct_size;
    double cell;    ///< millimetres; 0 takes it from `resolution`
    double size;    ///< scales the mesh about the origin to this longest side; 0 keeps its size
    int resolution; ///< cells along the longest side, 256 by default
} glaise_voxelise_def;

static inline glaise_voxelise_def glaise_voxelise_defaults(void) {
    glaise_voxelise_def def = {sizeof def, 0, 0, 256};
    return def;
}

/// Makes solid clay from any mesh: holes are closed, crossing parts are joined, inside-out shells
/// are turned, and cavities are kept. Warns about walls too thin for the cell, naming a cell that
/// would do. Past the memory limit it fails at once. A mesh with no inside, or of which the cell
/// leaves nothing, gives GLAISE_ERROR_DATA. `def` may be NULL for the defaults.
GLAISE_API glaise_status glaise_clay_from_mesh(glaise_context *context, const glaise_mesh *mesh,
                                               const glaise_voxelise_def *def,
                                               const glaise_monitor *monitor, glaise_clay **clay,
                                               glaise_error *error);

#endif
