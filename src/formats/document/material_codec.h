// The content of a MATL chunk: a piece's fluidity, the grids of its layers, and its pins.
#pragma once

#include "clay/clay.h"
#include "formats/document/chunk.h"

/// Whether the clay differs from new clay in any of these.
bool material_is_worth_saving(const glaise_clay *clay);

/// The layers that are not empty have the grids from `first_grid` on. Free the content that it
/// gives; NULL if memory ran out.
char *material_encode(const glaise_clay *clay, uint32_t first_grid, size_t *size);

glaise_status material_decode(const chunk *c, const char *content, const grid *grids,
                              size_t grid_count, glaise_clay *clay, glaise_error *error);
