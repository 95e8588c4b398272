// Opening any file that Glaise reads: the library's own formats, and the others through assimp.
#pragma once

#include <glaise/files.h>

/// glaise_document_load, for glTF, GLB, FBX and DAE as well.
glaise_status import_document(glaise_context *context, const char *path, const glaise_load_def *def,
                              const glaise_monitor *monitor, glaise_document **document,
                              glaise_error *error);

/// glaise_mesh_load, likewise.
glaise_status import_mesh(glaise_context *context, const char *path, glaise_up_axis up,
                          const glaise_monitor *monitor, glaise_mesh **mesh, glaise_error *error);
