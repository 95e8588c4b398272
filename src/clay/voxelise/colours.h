#pragma once

#include "clay/state.h"

#include <glaise/mesh.h>

/// Gives each part of the clay the colour of the nearest point of the mesh, if that has colours.
/// `scale` took the mesh to the clay's millimetres.
glaise_status take_mesh_colours(clay_state *state, const glaise_mesh *mesh, double scale,
                                const glaise_monitor *monitor, glaise_error *error);
