// The same work done by OpenVDB. Lengths are in cells, and level sets have its usual half width, 3.
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct peer_grid peer_grid;

void peer_start(int threads);
const char *peer_version(void);

peer_grid *peer_ball(double radius);
peer_grid *peer_voxelise(const float *positions, size_t vertex_count, const uint32_t *indices,
                         size_t triangle_count, double cell);
void peer_destroy(peer_grid *grid);

/// Returns the number of triangles. OpenVDB makes no normals.
size_t peer_mesh(const peer_grid *grid);

/// Carves a ball by writing to the leaves directly, and meshes the cells that it changed. Returns
/// the number of triangles.
size_t peer_dab(peer_grid *grid, const double center[3], double radius);

/// Curls the X axis towards +Y from the origin, by LevelSetAdvection with its default schemes.
void peer_bend(peer_grid *grid, double curvature);

/// Of its mesh.
double peer_volume(const peer_grid *grid);

/// At the nearest cell.
double peer_distance(const peer_grid *grid, const double point[3]);

size_t peer_memory(const peer_grid *grid);

/// With half floats and OpenVDB's default compression.
void peer_save(peer_grid *grid, const char *path);

#ifdef __cplusplus
}
#endif
