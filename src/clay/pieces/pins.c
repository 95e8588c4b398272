#include "clay/pieces/pins.h"

#include <glaise/surface.h>

bool piece_keep_touching_pins(glaise_clay *piece, const clay_state *from) {
    size_t count = from->pins ? from->pins->count : 0;
    glaise_pin *kept = array_allocate(count, sizeof *kept);
    size_t kept_count = 0;
    for (size_t i = 0; kept && i < count; i++) {
        glaise_pin pin = from->pins->items[i];
        glaise_hit hit;
        if (glaise_clay_nearest(piece, pin.center, &hit) && hit.distance < pin.radius) {
            kept[kept_count++] = pin;
        }
    }
    bool done = kept && state_set_pins(&piece->now, kept, kept_count);
    free(kept);
    return done;
}
