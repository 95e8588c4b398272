#include "base/error.h"
#include "clay/clay.h"

#include <string.h>

double glaise_clay_fluidity(const glaise_clay *clay) {
    return clay->fluidity;
}

glaise_status glaise_clay_set_fluidity(glaise_clay *clay, double fluidity, glaise_error *error) {
    if (!(fluidity >= 0 && fluidity <= 1)) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "the fluidity must be from 0 to 1, not %g",
                    fluidity);
    }
    clay->fluidity = fluidity;
    return GLAISE_OK;
}

const glaise_pin *glaise_clay_pins(const glaise_clay *clay, size_t *count) {
    *count = clay->now.pins ? clay->now.pins->count : 0;
    return clay->now.pins ? clay->now.pins->items : NULL;
}

glaise_status clay_check_pins(const glaise_pin *pins, size_t count, glaise_error *error) {
    if (count > GLAISE_MAX_PINS) {
        return FAIL(error, GLAISE_ERROR_LIMIT, "a piece can have at most %d pins", GLAISE_MAX_PINS);
    }
    for (size_t i = 0; i < count; i++) {
        if (!(pins[i].radius > 0) ||
            !isfinite(pins[i].radius * pins[i].radius + glaise_vec3_norm(pins[i].center))) {
            return FAIL(error, GLAISE_ERROR_ARGUMENT,
                        "a pin needs a finite centre, and a finite radius above 0");
        }
    }
    return GLAISE_OK;
}

glaise_status glaise_clay_set_pins(glaise_clay *clay, const glaise_pin *pins, size_t count,
                                   glaise_error *error) {
    TRY(clay_check_pins(pins, count, error));
    TRY(clay_begin_edit(clay, error));
    return clay_end_edit(clay,
                         state_set_pins(&clay->now, pins, count) ? GLAISE_OK : fail_memory(error));
}

glaise_status glaise_clay_pin(glaise_clay *clay, glaise_pin pin, glaise_error *error) {
    size_t count;
    const glaise_pin *old = glaise_clay_pins(clay, &count);
    glaise_pin *pins = array_allocate(count + 1, sizeof *pins);
    if (!pins) {
        return fail_memory(error);
    }
    if (old) {
        memcpy(pins, old, count * sizeof *pins);
    }
    pins[count] = pin;
    glaise_status status = glaise_clay_set_pins(clay, pins, count + 1, error);
    free(pins);
    return status;
}
