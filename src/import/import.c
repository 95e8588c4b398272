#include "import/import.h"

#include "base/error.h"
#include "base/memory.h"
#include "formats/formats.h"
#include "import/process.h"
#include "import/reply.h"
#include "mesh/mesh.h"

// Destroys the mesh on failure.
static glaise_status receive_colours(helper *h, float *scratch, const glaise_monitor *monitor,
                                     glaise_mesh **mesh, glaise_error *error) {
    glaise_status status =
        helper_receive(h, scratch, 3 * (*mesh)->vertex_count * sizeof *scratch, monitor, error);
    if (status == GLAISE_OK) {
        status = glaise_mesh_set_colours(*mesh, scratch, error);
    }
    if (status != GLAISE_OK) {
        glaise_mesh_destroy(*mesh);
        *mesh = NULL;
    }
    return status;
}

// assimp may have overwritten the helper's memory, so the reply is checked like any other input.
static glaise_status receive_mesh(glaise_context *context, helper *h, const glaise_monitor *monitor,
                                  glaise_mesh **mesh, glaise_error *error) {
    import_reply reply;
    TRY(helper_receive(h, &reply, sizeof reply, monitor, error));
    if (reply.outcome.status != GLAISE_OK) {
        return FAIL(error, reply.outcome.status, "%.*s", (int)sizeof reply.outcome.message - 1,
                    reply.outcome.message);
    }
    const size_t row_size = 3 * sizeof(float);
    double bytes = ((double)reply.vertex_count + (double)reply.triangle_count) * (double)row_size;
    TRY(memory_check(context, bytes, "reading this model", error));
    glaise_mesh *raw = mesh_allocate(reply.vertex_count, reply.triangle_count, false);
    if (!raw) {
        return fail_memory(error);
    }
    glaise_status status =
        helper_receive(h, raw->positions, raw->vertex_count * row_size, monitor, error);
    if (status == GLAISE_OK) {
        status = helper_receive(h, raw->indices, raw->triangle_count * row_size, monitor, error);
    }
    if (status == GLAISE_OK) {
        status = glaise_mesh_create(raw->positions, raw->vertex_count, raw->indices,
                                    raw->triangle_count, mesh, error);
    }
    // The positions have been copied, so their room can take the colours.
    if (status == GLAISE_OK && reply.has_colours) {
        status = receive_colours(h, raw->positions, monitor, mesh, error);
    }
    glaise_mesh_destroy(raw);
    return status;
}

glaise_status import_mesh(glaise_context *context, const char *path, glaise_up_axis up,
                          const glaise_monitor *monitor, glaise_mesh **mesh, glaise_error *error) {
    const file_format *format = format_of(path);
    if (!format || !format->is_imported) {
        return glaise_mesh_load(context, path, up, monitor, mesh, error);
    }
    *mesh = NULL;
    helper h;
    glaise_status status = helper_start(path, up, memory_available(context), &h, error);
    if (status == GLAISE_OK) {
        status = helper_finish(&h, receive_mesh(context, &h, monitor, mesh, error), error);
    }
    return error_name_file(status, path, error);
}

glaise_status import_document(glaise_context *context, const char *path, const glaise_load_def *def,
                              const glaise_monitor *monitor, glaise_document **document,
                              glaise_error *error) {
    return document_load_with(import_mesh, context, path, def, monitor, document, error);
}
