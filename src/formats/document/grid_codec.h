// The content of a GRID chunk: where a grid has its solid tiles, and the bricks of the file's
// table.
#pragma once

#include "base/array.h"
#include "clay/grid.h"
#include "formats/document/chunk.h"

enum { GRID_ENTRY_SIZE = 17 };

/// The bricks of a file, each stored once however many grids and places have it.
typedef struct brick_table {
    ARRAY(const brick *) bricks;
    uint32_t *slots; ///< while writing: a hash table of the bricks by content, each plus one
    size_t slot_count;
} brick_table;

/// Adds the grid's bricks to the table, without taking references. Free the content that it gives.
glaise_status grid_encode(const grid *g, brick_table *table, char **content, size_t *size,
                          glaise_error *error);

/// Fills an empty grid from the unpacked content of a chunk.
glaise_status grid_decode(const chunk *c, const char *content, const brick_table *table, grid *g,
                          glaise_error *error);
