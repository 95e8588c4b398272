// Mesh against mesh in FCL, with its OBBRSS hierarchy.
#pragma once

#include <glaise/broad_phase.h>
#include <glaise/mesh.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct fcl_mesh fcl_mesh;

fcl_mesh *fcl_mesh_create(const glaise_mesh *mesh);
void fcl_mesh_destroy(fcl_mesh *mesh);

/// Whether any triangles cross. FCL stops at the first pair, and works out no point.
bool fcl_meshes_cross(const fcl_mesh *a, glaise_pose pose_a, const fcl_mesh *b, glaise_pose pose_b);

/// Finds every contact with its point, and returns their number. Unless `pairs` is NULL, it gets
/// the triangles of the first `room`. A pair may have two contacts.
size_t fcl_mesh_contacts(const fcl_mesh *a, glaise_pose pose_a, const fcl_mesh *b,
                         glaise_pose pose_b, glaise_pair *pairs, size_t room);

#ifdef __cplusplus
}
#endif
