// The table of file formats, and what its rows are made of.
#pragma once

#include <glaise/files.h>

struct input;
struct mesh_builder;
struct sink;

/// Adds a file's faces in millimetres, along the file's own axes.
typedef glaise_status mesh_reader(struct input *file, struct mesh_builder *mesh,
                                  glaise_error *error);

/// Writes a mesh of at least one triangle, turned to the format's axes and units.
typedef glaise_status mesh_writer(struct sink *out, glaise_error *error);

mesh_reader stl_read, obj_read, ply_read, off_read, threemf_read;
mesh_writer stl_write, obj_write, ply_write, threemf_write, glb_write;

typedef struct file_format {
    const char *extension; ///< in lower case, with its dot
    glaise_up_axis up;     ///< GLAISE_UP_USUAL where each file states its own
    bool is_document;
    bool is_imported; ///< read by src/import, outside the library
    mesh_reader *read;
    mesh_writer *write;
} file_format;

/// The format that a path's extension names, or NULL.
const file_format *format_of(const char *path);

/// Refuses an extension that Glaise does not read, and lists those that it does.
glaise_status format_check_readable(const char *path, glaise_error *error);

/// Refuses an extension that glaise_document_save does not write, and lists those that it does.
/// The status is GLAISE_ERROR_ARGUMENT. output_check tells whether the place can be written.
glaise_status format_check_writable(const char *path, glaise_error *error);

/// Has the form of glaise_mesh_load.
typedef glaise_status mesh_loader(glaise_context *context, const char *path, glaise_up_axis up,
                                  const glaise_monitor *monitor, glaise_mesh **mesh,
                                  glaise_error *error);

/// glaise_document_load, with another way to read meshes.
glaise_status document_load_with(mesh_loader *load_mesh, glaise_context *context, const char *path,
                                 const glaise_load_def *def, const glaise_monitor *monitor,
                                 glaise_document **document, glaise_error *error);
