#include "session/display.h"

shown_piece *display_find(const display *d, piece_id piece) {
    for (size_t i = 0; i < d->pieces.count; i++) {
        if (d->pieces.items[i].id == piece) {
            return &d->pieces.items[i];
        }
    }
    return NULL;
}

static shown_piece *find_or_add(display *d, piece_id piece) {
    bool there = display_find(d, piece) || ARRAY_PUSH(&d->pieces, (shown_piece){.id = piece});
    return there ? display_find(d, piece) : NULL;
}

static void release_piece(shown_piece *shown) {
    glaise_mesher_destroy(shown->mesher);
    free(shown->numbers.slots);
    free(shown->extents.items);
}

static void widen(patch_extent *extent, const float *min, const float *max) {
    for (int axis = 0; axis < 3; axis++) {
        extent->min[axis] = min[axis] < extent->min[axis] ? min[axis] : extent->min[axis];
        extent->max[axis] = max[axis] > extent->max[axis] ? max[axis] : extent->max[axis];
    }
}

static const patch_extent NO_EXTENT = {.min = {INFINITY, INFINITY, INFINITY},
                                       .max = {-INFINITY, -INFINITY, -INFINITY}};

static patch_extent measure_patch(const glaise_patch *patch) {
    patch_extent extent = NO_EXTENT;
    extent.key = patch->key;
    extent.triangles = patch->triangle_count;
    for (size_t i = 0; patch->triangle_count && i < patch->vertex_count; i++) {
        widen(&extent, patch->positions + 3 * i, patch->positions + 3 * i);
    }
    return extent;
}

static void measure_piece(shown_piece *shown) {
    patch_extent all = NO_EXTENT;
    for (size_t i = 0; i < shown->extents.count; i++) {
        const patch_extent *extent = &shown->extents.items[i];
        widen(&all, extent->min, extent->max);
        all.triangles += extent->triangles;
    }
    shown->triangles = all.triangles;
    shown->bounds = all.triangles ? (glaise_bounds){{all.min[0], all.min[1], all.min[2]},
                                                    {all.max[0], all.max[1], all.max[2]}}
                                  : (glaise_bounds){0};
}

static bool send(shown_piece *shown, const glaise_patch *patches, size_t count, outbox *box) {
    if (count == 0) {
        return true;
    }
    if (!ARRAY_RESERVE(&shown->extents, shown->extents.count + count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        size_t at;
        if (!key_map_number(&shown->numbers, patches[i].key, &at)) {
            return false;
        }
        shown->extents.items[at] = measure_patch(&patches[i]);
        shown->extents.count = shown->numbers.count;
    }
    measure_piece(shown);
    return outbox_patches(box, shown->id, patches, count);
}

// A new mesher does not know which of the UI's patches have gone.
static bool send_afresh(shown_piece *shown, const glaise_patch *patches, size_t count,
                        outbox *box) {
    size_t old_count = shown->extents.count;
    for (size_t i = 0; i < old_count; i++) {
        shown->extents.items[i] =
            measure_patch(&(glaise_patch){.key = shown->extents.items[i].key});
    }
    measure_piece(shown);
    bool sent = send(shown, patches, count, box);
    for (size_t i = 0; sent && i < old_count; i++) {
        const patch_extent *extent = &shown->extents.items[i];
        sent = extent->triangles ||
               outbox_patches(box, shown->id, &(glaise_patch){.key = extent->key}, 1);
    }
    return sent;
}

static bool send_warp(shown_piece *shown, outbox *box) {
    size_t count;
    const glaise_warp_piece *warp = glaise_mesher_warp(shown->mesher, &count);
    if ((count || shown->is_warped) && !outbox_warp(box, shown->id, warp, count)) {
        return false;
    }
    shown->is_warped = count > 0;
    return true;
}

static void forget_mesher(shown_piece *shown) {
    glaise_mesher_destroy(shown->mesher);
    shown->mesher = NULL;
}

static glaise_status update_piece(const display *d, shown_piece *shown, const glaise_clay *clay,
                                  outbox *box, glaise_error *error) {
    bool afresh = !shown->mesher;
    if (afresh) {
        TRY(glaise_mesher_create(&shown->mesher, error));
        glaise_mesher_hand_over_warps(shown->mesher, d->hands_over_warps);
    }
    const glaise_patch *patches;
    size_t count;
    if (glaise_mesher_update(shown->mesher, clay, &patches, &count, error) != GLAISE_OK ||
        !(afresh ? send_afresh : send)(shown, patches, count, box) || !send_warp(shown, box)) {
        forget_mesher(shown);
        return fail_memory(error);
    }
    return GLAISE_OK;
}

glaise_status display_update(display *d, const piece_list *pieces, piece_id spared, outbox *box,
                             glaise_error *error) {
    for (size_t i = 0; i < pieces->count; i++) {
        const work_piece *p = &pieces->items[i];
        shown_piece *shown = find_or_add(d, p->id);
        if (p->id != spared) {
            TRY(shown ? update_piece(d, shown, p->clay, box, error) : fail_memory(error));
        }
    }
    for (size_t i = d->pieces.count; i-- > 0;) {
        shown_piece *shown = &d->pieces.items[i];
        if (!piece_list_find(pieces, shown->id) && outbox_piece_gone(box, shown->id)) {
            release_piece(shown);
            *shown = d->pieces.items[--d->pieces.count];
        }
    }
    return GLAISE_OK;
}

glaise_status display_pass_on(display *d, piece_id piece, const glaise_patch *patches, size_t count,
                              outbox *box, glaise_error *error) {
    shown_piece *shown = find_or_add(d, piece);
    if (shown && count) {
        forget_mesher(shown);
    }
    return shown && send(shown, patches, count, box) ? GLAISE_OK : fail_memory(error);
}

void display_release(display *d) {
    for (size_t i = 0; i < d->pieces.count; i++) {
        release_piece(&d->pieces.items[i]);
    }
    free(d->pieces.items);
}
