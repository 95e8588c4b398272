#include "base/def.h"

#include "base/error.h"

#include <string.h>

glaise_status def_read(void *defaults, size_t size, const void *given, glaise_error *error) {
    if (!given) {
        return GLAISE_OK;
    }
    size_t given_size;
    memcpy(&given_size, given, sizeof given_size);
    if (given_size <= sizeof given_size || given_size > size) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT,
                    "a struct has struct_size %zu where this library expects %zu: get it from its "
                    "default function, and link a library as new as the headers",
                    given_size, size);
    }
    memcpy(defaults, given, given_size);
    memcpy(defaults, &size, sizeof size);
    return GLAISE_OK;
}
