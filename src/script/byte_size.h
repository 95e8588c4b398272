// Amounts of memory as people type them.
#pragma once

#include <stdbool.h>
#include <stddef.h>

/// Reads "512M", "1.5g", "8 GiB" and the like. K, M, G and T are powers of 1024. A number with no
/// unit is bytes.
bool byte_size_parse(const char *text, size_t *bytes);
