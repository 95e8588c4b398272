// A vertex as the graphics card holds it.
#pragma once

#include <glaise/surface.h>

typedef struct packed_vertex {
    float position[3];
    int16_t normal[3];
    int8_t marks[2];
    uint8_t colour[4];
    float anchor[4];
} packed_vertex;

/// Returns the box around the vertices.
glaise_bounds vertices_pack(const glaise_patch *patch, packed_vertex *packed);

/// Holds all of a patch's normals.
typedef struct normal_cone {
    glaise_vec3 axis;
    double sine; ///< of the widest angle from the axis; infinite past a right angle
} normal_cone;

normal_cone vertices_cone(const glaise_patch *patch);

/// Points the bound vertex array at every `stride`th vertex of the bound buffer.
void vertices_describe(size_t stride);
