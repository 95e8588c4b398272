// The distinct colours of a mesh, which a 3MF lists once and refers to by number.
#pragma once

#include "mesh/mesh.h"

typedef struct palette {
    uint32_t *colours; ///< as 0xrrggbb, in rising order
    size_t count;
    uint32_t *of_vertex; ///< an index into `colours`
} palette;

/// The mesh has colours. Release the palette even on failure. False if memory ran out.
bool palette_build(palette *p, const glaise_mesh *mesh);

void palette_release(palette *p);
