// Reading a public struct that starts with `struct_size`, whichever release it was compiled for.
#pragma once

#include <glaise/base.h>

/// Copies the fields that the caller knows over `*defaults`. A NULL `given` leaves the defaults.
#define DEF_READ(defaults, given, error) def_read(defaults, sizeof *(defaults), given, error)

glaise_status def_read(void *defaults, size_t size, const void *given, glaise_error *error);
