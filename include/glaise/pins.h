/// How the clay answers a grab or a push: its fluidity, and the pins that hold it.
#ifndef GLAISE_PINS_H
#define GLAISE_PINS_H

#include <glaise/clay.h>

/// From 0 to 1, and 0.8 for new clay. At 0 a tool carries the whole piece along; at 1 it only dents
/// it. Undo leaves it alone.
GLAISE_API double glaise_clay_fluidity(const glaise_clay *clay);

GLAISE_API glaise_status glaise_clay_set_fluidity(glaise_clay *clay, double fluidity,
                                                  glaise_error *error);

/// A ball in which grabs and pushes cannot move the clay. Other brushes still work there.
typedef struct glaise_pin {
    glaise_vec3 center;
    double radius;
} glaise_pin;

#define GLAISE_MAX_PINS 4096

/// The clay's pins, valid until it next changes.
GLAISE_API const glaise_pin *glaise_clay_pins(const glaise_clay *clay, size_t *count);

/// Replaces all the pins, as one undo step. This is how one is moved, resized or taken out.
GLAISE_API glaise_status glaise_clay_set_pins(glaise_clay *clay, const glaise_pin *pins,
                                              size_t count, glaise_error *error);

/// Adds a pin, as one undo step.
GLAISE_API glaise_status glaise_clay_pin(glaise_clay *clay, glaise_pin pin, glaise_error *error);

#endif
