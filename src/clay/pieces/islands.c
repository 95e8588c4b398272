#include "clay/pieces/islands.h"

#include "base/sets.h"
#include "clay/site/flood.h"

#include <string.h>

typedef struct finding {
    islands *found;
    const grid *grid;
    bool of_air;
    uint32_t *parents;
} finding;

static grid_step list_fragments(void *user, grid_region region) {
    const finding *job = user;
    if (!region.content) {
        return GRID_ENTER;
    }
    cell_mask left = job->of_air ? mask_not(region.content->inside) : region.content->inside;
    if (!mask_any(left)) {
        return GRID_SKIP;
    }
    uint32_t *first = brick_map_insert(&job->found->first_fragment, region.box.min);
    if (!first) {
        return GRID_STOP;
    }
    *first = (uint32_t)job->found->fragments.count;
    while (mask_any(left)) {
        cell_mask cells = mask_any(mask_not(left)) ? mask_first(left) : left;
        mask_flood(&cells, &left);
        if (!ARRAY_PUSH(&job->found->fragments, (fragment){region.box, region.content, cells, 0})) {
            return GRID_STOP;
        }
        left = mask_without(left, cells);
    }
    return GRID_SKIP;
}

const fragment *islands_fragments_at(const islands *found, int3 at, size_t *count) {
    size_t first = brick_map_find(&found->first_fragment, at);
    *count = 0;
    while (first + *count < found->fragments.count &&
           int3_equal(found->fragments.items[first + *count].box.min, at)) {
        ++*count;
    }
    return *count ? found->fragments.items + first : NULL;
}

static grid_step find_start(void *start, grid_region region) {
    *(int3 *)start = region.box.min;
    return region.content ? GRID_STOP : GRID_ENTER;
}

// Whether cells meet where `after` follows `before` along an axis.
static bool faces_meet(const cell_mask *before, const cell_mask *after, int axis) {
    uint64_t met = axis == 2 ? before->slices[MASK_SLICES - 1] & after->slices[0] : 0;
    for (int z = 0; axis < 2 && z < MASK_SLICES; z++) {
        met |= before->slices[z] & (axis == 0 ? slice_next_column(0, after->slices[z])
                                              : slice_next_row(0, after->slices[z]));
    }
    return met != 0;
}

// One place beyond each face is enough: smaller neighbours find this region from their side.
static void join_neighbours(const finding *job, uint32_t index) {
    const fragment *own = &job->found->fragments.items[index];
    for (int side = 0; side < 6; side++) {
        int axis = side / 2;
        int3 at = int3_add(own->box.min, int3_scale((int3){axis == 0, axis == 1, axis == 2},
                                                    side % 2 ? int_box_size(own->box).x : -1));
        size_t count;
        const fragment *others = islands_fragments_at(job->found, at, &count);
        if (!count) {
            grid_walk(job->grid, (int_box){at, at}, find_start, &at);
            others = islands_fragments_at(job->found, at, &count);
        }
        for (size_t i = 0; i < count; i++) {
            if (side % 2 ? faces_meet(&own->cells, &others[i].cells, axis)
                         : faces_meet(&others[i].cells, &own->cells, axis)) {
                sets_join(job->parents, index,
                          (uint32_t)(others + i - job->found->fragments.items));
            }
        }
    }
}

static void add_to_island(island *whole, const fragment *f) {
    whole->cells += mask_count(f->cells) * pow(int_box_size(f->box).x, 3);
    whole->box = int_box_join(whole->box, f->box);
    for (int i = 0; whole->depth < BAND && i < BRICK_CELLS; i++) {
        if (mask_has(&f->cells, i)) {
            whole->depth = fmax(whole->depth, (double)abs(f->content->cells[i]) / CELL_UNIT);
        }
    }
}

static bool gather(const finding *job) {
    islands *found = job->found;
    sets_start(job->parents, found->fragments.count);
    for (uint32_t i = 0; i < found->fragments.count; i++) {
        join_neighbours(job, i);
    }
    for (uint32_t i = 0; i < found->fragments.count; i++) {
        fragment *f = &found->fragments.items[i];
        uint32_t first = sets_find(job->parents, i);
        f->island = first == i ? (uint32_t)found->all.count : found->fragments.items[first].island;
        if (first == i && !ARRAY_PUSH(&found->all, (island){.box = f->box})) {
            return false;
        }
        add_to_island(&found->all.items[f->island], f);
    }
    return true;
}

bool islands_find(islands *found, const grid *g, int_box within, bool of_air) {
    *found = (islands){0};
    finding job = {found, g, of_air, NULL};
    if (grid_walk(g, within, list_fragments, &job)) {
        job.parents = array_allocate(found->fragments.count, sizeof *job.parents);
    }
    bool done = job.parents && gather(&job);
    free(job.parents);
    return done;
}

void islands_release(islands *found) {
    free(found->fragments.items);
    free(found->all.items);
    brick_map_release(&found->first_fragment);
    *found = (islands){0};
}

static bool erase_fragment(grid *g, const fragment *f, const brick *other_side) {
    if (brick_is_uniform(f->content)) {
        return grid_fill(g, f->box, other_side);
    }
    int16_t cells[BRICK_CELLS];
    memcpy(cells, grid_brick(g, f->box.min)->cells, sizeof cells);
    for (int i = 0; i < BRICK_CELLS; i++) {
        cells[i] = (int16_t)(mask_has(&f->cells, i) ? other_side->cells[0] : cells[i]);
    }
    const brick *made = brick_create(g->context, cells);
    return made && grid_put(g, f->box.min, made);
}

bool islands_erase(grid *g, int_box within, bool of_air, island_test *is_unwanted, const void *user,
                   place_set *spoilt) {
    grid before = grid_share(g);
    islands found;
    bool done = islands_find(&found, &before, within, of_air);
    for (size_t i = 0; done && i < found.fragments.count; i++) {
        const fragment *f = &found.fragments.items[i];
        if (is_unwanted(user, &found, f->island)) {
            done = erase_fragment(g, f, of_air ? &brick_solid : &brick_empty) &&
                   place_set_add_stored(spoilt, &before, int_box_grow(f->box, 1));
        }
    }
    islands_release(&found);
    grid_release(&before);
    return done;
}
