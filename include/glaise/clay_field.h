/// Clay as physics sees it. Each call takes a snapshot, which later strokes do not change. Destroy
/// it before the clay's context. Empty clay is refused.
#ifndef GLAISE_CLAY_FIELD_H
#define GLAISE_CLAY_FIELD_H

#include <glaise/clay.h>
#include <glaise/collide.h>

/// Near the surface it interpolates the cells, and farther away it searches for the surface.
GLAISE_API glaise_status glaise_field_from_clay(const glaise_clay *clay, glaise_field **field,
                                                glaise_error *error);

/// Has both the field and the mesh, so it meets every other collider, clay included.
GLAISE_API glaise_status glaise_collider_from_clay(const glaise_clay *clay,
                                                   glaise_collider **collider, glaise_error *error);

#endif
