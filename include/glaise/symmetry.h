/// Symmetry: every stroke, add and carve is repeated in mirrors and around an axis.
#ifndef GLAISE_SYMMETRY_H
#define GLAISE_SYMMETRY_H

#include <glaise/clay.h>

#define GLAISE_MAX_RADIAL 64

typedef struct glaise_symmetry {
    size_t struct_size;
    bool mirror[3];     ///< reverses x, y or z. The tool is reflected too
    int radial;         ///< how many times the work is repeated around `axis`; 1 for not at all
    glaise_axis axis;   ///< Y by default
    glaise_vec3 center; ///< the mirrors and the axis pass through it
} glaise_symmetry;

/// No symmetry.
static inline glaise_symmetry glaise_symmetry_defaults(void) {
    glaise_symmetry none = {sizeof none, {false, false, false}, 1, GLAISE_AXIS_Y, {0, 0, 0}};
    return none;
}

/// NULL turns it off. It is a setting, not an undo step, and a stroke under way keeps its own.
GLAISE_API glaise_status glaise_clay_set_symmetry(glaise_clay *clay,
                                                  const glaise_symmetry *symmetry,
                                                  glaise_error *error);

GLAISE_API glaise_symmetry glaise_clay_symmetry(const glaise_clay *clay);

#endif
