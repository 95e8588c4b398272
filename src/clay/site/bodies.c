#include "clay/site/bodies.h"

#include "clay/site/flood.h"

bool site_mark_other_bodies(site *s, int32_t touching) {
    cell_mask *others = s->masks[0];
    cell_mask *own = site_seeds(s);
    masks_clear(s, others);
    int_box inner = int_box_grow(s->box, -1);
    int3 at = inner.min;
    do {
        size_t slot = site_slot_at(s, at);
        others[slot] = s->stored[slot]->inside;
        if (touching > 0 && s->stored[slot]->mass > 0 && !brick_is_uniform(s->stored[slot])) {
            KERNEL_FOR(s->grid->context, cells_below)
            (s->slots[slot].cells, touching, &others[slot]);
        }
    } while (int_box_next(inner, &at));
    site_flood(s, others, own);
    bool any = false;
    for (size_t slot = 0; slot < s->slot_count; slot++) {
        others[slot] = mask_both(mask_without(others[slot], own[slot]), s->stored[slot]->inside);
        any |= mask_any(others[slot]);
    }
    if (any) {
        site_divide_band(s, own, others, s->masks[2]);
    }
    return any;
}
