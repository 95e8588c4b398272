// Splitting text into rows and cells, as RFC 4180 and spreadsheets have it.
#pragma once

#include "base/array.h"
#include "formats/text.h"

typedef struct csv {
    text text;
    char separator;    ///< a space stands for any run of spaces
    ARRAY(word) cells; ///< of the last row, without their quotes and outer spaces
    size_t line;       ///< on which that row starts
} csv;

/// Reads the next row. A quoted cell may span lines. Free `cells.items` after the last.
glaise_status csv_read_row(csv *table, glaise_error *error);

/// Empty past the row's end.
static inline word csv_cell(const csv *table, size_t column) {
    return column < table->cells.count ? table->cells.items[column] : (word){"", 0};
}
