// A whole piece cut into chunks, whose nodes the caller places. Lengths are in cells.
#pragma once

#include "clay/clay.h"
#include "clay/drag/body.h"

typedef struct figure {
    glaise_clay *rest;
    lattice lattice;
} figure;

/// Release it even on failure.
glaise_status figure_create(figure *f, const glaise_clay *rest, glaise_error *error);

void figure_release(figure *f);

/// A body that only holds positions: those at rest. Release it even on failure. False if memory ran
/// out.
bool figure_body(const figure *f, body *b);

/// New clay in the body's shape, with `growth` times the volume.
glaise_status figure_cast(const figure *f, const body *b, double growth,
                          const glaise_monitor *monitor, glaise_clay **cast, glaise_error *error);
