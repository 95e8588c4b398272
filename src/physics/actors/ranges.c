#include "physics/actors/ranges.h"

#include "base/error.h"

glaise_status ranges_check(const range *ranges, size_t count, glaise_error *error) {
    for (const range *r = ranges; r < ranges + count; r++) {
        if (!(r->value >= r->least && r->value <= r->most)) {
            return FAIL(error, GLAISE_ERROR_ARGUMENT, "%s must be from %g to %g, not %g", r->name,
                        r->least, r->most, r->value);
        }
    }
    return GLAISE_OK;
}
