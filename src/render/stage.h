// What rays can hit: the clay, moved and scaled to fit the unit ball, and the floor it stands on.
#pragma once

#include <glaise/mesh.h>

typedef struct stage {
    const glaise_mesh *mesh;
    const float *positions;  ///< the mesh's, in the unit ball
    double floor;            ///< its height; minus infinity when there is none
    double lift;             ///< how far above the clay a ray starts, to clear the facets around it
    float *colours;          ///< the mesh's, made linear; NULL for plain clay
    glaise_vec3 plain;       ///< linear
    glaise_vec3 mean_colour; ///< linear
    struct RTCDeviceTy *device;
    struct RTCSceneTy *scene;
} stage;

typedef struct ray {
    glaise_vec3 origin;
    glaise_vec3 direction; ///< unit length
} ray;

/// A place on the clay or the floor.
typedef struct spot {
    glaise_vec3 point, normal;
    glaise_vec3 colour; ///< linear; only on the clay
} spot;

/// Bytes that a stage for this mesh takes, at most.
double stage_memory_per_triangle(void);

/// The mesh must outlive the stage. Close the stage even if this fails.
glaise_status stage_open(stage *s, const glaise_mesh *mesh, glaise_error *error);
void stage_close(stage *s);

static inline glaise_vec3 stage_vertex(const stage *s, size_t vertex) {
    const float *p = s->positions + 3 * vertex;
    return (glaise_vec3){p[0], p[1], p[2]};
}

bool stage_hit_clay(const stage *s, const ray *r, spot *hit);
bool stage_clay_blocks(const stage *s, const ray *r);

enum { STAGE_BUNDLE = 8 };

/// The same for STAGE_BUNDLE rays from one point, and quicker. Bit i answers for direction i.
unsigned stage_clay_blocks_bundle(const stage *s, glaise_vec3 origin,
                                  const glaise_vec3 *directions);

/// The floor has no edge, and is seen only from above.
bool stage_hit_floor(const stage *s, const ray *r, spot *hit);

/// Where rays that leave a spot start.
glaise_vec3 stage_above(const stage *s, const spot *at);
