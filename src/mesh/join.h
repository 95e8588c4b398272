#pragma once

#include <glaise/mesh.h>

/// Copies meshes that have normals into one. If any has colours, the others get plain clay's.
glaise_status mesh_join(glaise_mesh *const *meshes, size_t count, glaise_mesh **joined,
                        glaise_error *error);
