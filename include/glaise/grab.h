/// Taking hold of the clay, and bending, twisting, stretching, tearing or welding it.
///
/// To drag it move by move, begin a stroke with GLAISE_BRUSH_GRAB instead.
#ifndef GLAISE_GRAB_H
#define GLAISE_GRAB_H

#include <glaise/pins.h>

typedef struct glaise_grab {
    size_t struct_size;
    glaise_vec3 at;
    double radius; ///< it holds the clay within this, as far as that is connected to its middle
    glaise_vec3 move;
    glaise_vec3 axis; ///< of a turn about the grabbed point; any length
    double angle;     ///< may be many turns
} glaise_grab;

static inline glaise_grab glaise_grab_at(glaise_vec3 at, double radius) {
    glaise_grab grab = {sizeof grab, at, radius, {0, 0, 0}, {0, 1, 0}, 0};
    return grab;
}

#define GLAISE_MAX_GRAB_TURNS 100

/// Makes all the grabs at once, as one undo step. The held clay follows fully, the fluidity sets
/// how far the rest does, and the mass stays the same. A grab that both moves and turns travels on
/// a slight arc, as the end of a bending bar would. Warns if nothing is held.
GLAISE_API glaise_status glaise_clay_grab(glaise_clay *clay, const glaise_grab *grabs, size_t count,
                                          const glaise_monitor *monitor, glaise_error *error);

#endif
