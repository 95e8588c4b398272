#include "clay/history.h"

#include <string.h>

static void forget(history *h, size_t begin, size_t end) {
    if (begin == end) {
        return;
    }
    history_step *steps = h->steps.items;
    for (size_t i = begin; i < end; i++) {
        h->bytes -= steps[i].bytes;
        state_release(&steps[i].other);
    }
    memmove(steps + begin, steps + end, (h->steps.count - end) * sizeof *steps);
    h->steps.count -= end - begin;
}

static void forget_oldest(history *h, size_t allowed_bytes, size_t kept_steps) {
    size_t count = 0;
    for (size_t bytes = h->bytes; bytes > allowed_bytes && count + kept_steps < h->done; count++) {
        bytes -= h->steps.items[count].bytes;
    }
    forget(h, 0, count);
    h->done -= count;
}

void history_set_limit(history *h, size_t limit) {
    h->limit = limit;
    forget_oldest(h, limit, limit ? 1 : 0);
    while (h->bytes > limit && h->steps.count > h->done) {
        forget(h, h->steps.count - 1, h->steps.count);
    }
}

void history_make_room(history *h, size_t bytes) {
    forget_oldest(h, h->bytes > bytes ? h->bytes - bytes : 0, 1);
}

bool history_reserve(history *h) {
    return ARRAY_RESERVE(&h->steps, h->done + 1);
}

static history_step make_step(history *h, clay_state other, const clay_state *present) {
    history_step step = {other, sizeof step + state_unshared_bytes(&other, present)};
    h->bytes += step.bytes;
    return step;
}

void history_record(history *h, clay_state before, const clay_state *after) {
    forget(h, h->done, h->steps.count);
    h->steps.items[h->done++] = make_step(h, before, after);
    h->steps.count = h->done;
    history_set_limit(h, h->limit);
}

static void cross(history *h, history_step *step, clay_state *present) {
    clay_state left = *present;
    *present = step->other;
    h->bytes -= step->bytes;
    *step = make_step(h, left, present);
}

bool history_undo(history *h, clay_state *present) {
    if (h->done == 0) {
        return false;
    }
    cross(h, &h->steps.items[--h->done], present);
    return true;
}

bool history_redo(history *h, clay_state *present) {
    if (h->done == h->steps.count) {
        return false;
    }
    cross(h, &h->steps.items[h->done++], present);
    return true;
}

void history_release(history *h) {
    forget(h, 0, h->steps.count);
    free(h->steps.items);
}
