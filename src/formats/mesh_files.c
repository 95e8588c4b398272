// Loading and saving triangles, in whichever format the extension names.
#include "base/error.h"
#include "formats/builder.h"
#include "formats/formats.h"
#include "formats/output.h"
#include "formats/rows.h"

glaise_status glaise_mesh_load(glaise_context *context, const char *path, glaise_up_axis up,
                               const glaise_monitor *monitor, glaise_mesh **mesh,
                               glaise_error *error) {
    *mesh = NULL;
    TRY(format_check_readable(path, error));
    const file_format *format = format_of(path);
    if (!format->read) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "%s: %s", path,
                    format->is_document ? "this is a document, not a mesh: load it as a document"
                                        : "the library alone does not read this format: convert it "
                                          "with `glaise convert` first");
    }
    input file;
    mesh_builder builder = builder_for(&file);
    glaise_status status = input_open(context, path, monitor, &file, error);
    if (status == GLAISE_OK) {
        status = format->read(&file, &builder, error);
    }
    if (status == GLAISE_OK) {
        bool z_is_up = (up == GLAISE_UP_USUAL ? format->up : up) == GLAISE_UP_Z;
        status = builder_finish(&builder, z_is_up, mesh, error);
    }
    status = error_name_file(input_explain(&file, status, error), path, error);
    builder_release(&builder);
    input_release(&file);
    return status;
}

typedef struct mesh_saving {
    mesh_writer *write;
    sink out;
} mesh_saving;

static glaise_status write_mesh(void *user, FILE *stream, glaise_error *error) {
    mesh_saving *saving = user;
    saving->out.stream = stream;
    return saving->write(&saving->out, error);
}

glaise_status glaise_mesh_save(const glaise_mesh *mesh, const char *path,
                               const glaise_monitor *monitor, glaise_error *error) {
    TRY(format_check_writable(path, error));
    mesh_saving saving = {format_of(path)->write, {.mesh = mesh, .monitor = monitor}};
    if (!saving.write) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT,
                    "%s: a document holds clay, not triangles: make the mesh into clay first",
                    path);
    }
    if (!mesh->triangle_count) {
        return FAIL(error, GLAISE_ERROR_DATA,
                    "%s: the piece is empty, so there is no surface to write: add some clay, or "
                    "save it as .glaise",
                    path);
    }
    saving.out.row_count = mesh->vertex_count + mesh->triangle_count;
    return output_write(path, write_mesh, &saving, error);
}
