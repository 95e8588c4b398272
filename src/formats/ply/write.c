#include "base/error.h"
#include "formats/bytes.h"
#include "formats/formats.h"
#include "formats/rows.h"
#include "mesh/colour.h"

static char *store_vertex(char *out, const glaise_mesh *mesh, size_t vertex) {
    out = store_point(out, mesh_vertex(mesh, vertex));
    for (size_t i = 0; mesh->colours && i < 3; i++) {
        *out++ = (char)colour_to_byte(mesh->colours[3 * vertex + i]);
    }
    return out;
}

static char *store_face(char *out, const glaise_mesh *mesh, size_t triangle) {
    *out++ = 3;
    return store_indices(out, mesh, triangle);
}

glaise_status ply_write(sink *out, glaise_error *error) {
    fprintf(out->stream,
            "ply\nformat binary_little_endian 1.0\ncomment Made with Glaise. Millimetres, Y up.\n"
            "element vertex %zu\nproperty float x\nproperty float y\nproperty float z\n%s"
            "element face %zu\nproperty list uchar int vertex_indices\nend_header\n",
            out->mesh->vertex_count,
            out->mesh->colours ? "property uchar red\nproperty uchar green\nproperty uchar blue\n"
                               : "",
            out->mesh->triangle_count);
    TRY(sink_write_rows(out, out->mesh->vertex_count, store_vertex, error));
    return sink_write_rows(out, out->mesh->triangle_count, store_face, error);
}
