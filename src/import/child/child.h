// The steps of the import helper.
#pragma once

#include "formats/builder.h"

#include <glaise/files.h>

#include <assimp/scene.h>

typedef enum foreign_kind { FOREIGN_GLTF, FOREIGN_FBX, FOREIGN_DAE } foreign_kind;

/// Turns text into plain UTF-8, and refuses what assimp would misread, such as a cut file.
glaise_status prepare_file(input *file, foreign_kind kind, glaise_error *error);

/// Has assimp read the prepared bytes, and the files beside them that they name.
glaise_status read_scene(const input *file, bool keep_axes, const struct aiScene **scene,
                         glaise_error *error);

/// Adds every mesh where its nodes place it, in millimetres. Turns the file's up axis to Y, unless
/// told to keep its axes.
glaise_status flatten_scene(const struct aiScene *scene, foreign_kind kind, bool keep_axes,
                            mesh_builder *mesh, glaise_error *error);
