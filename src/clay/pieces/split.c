// Splitting a piece into its parts. A brick near only one part is shared with it. In the others,
// each cell goes to the part that it is nearest to, and the rest of each part's band is regrown.
#include "base/error.h"
#include "base/memory.h"
#include "base/pool.h"
#include "clay/layers/places.h"
#include "clay/pieces/islands.h"
#include "clay/pieces/mend.h"
#include "clay/pieces/pins.h"
#include "clay/pieces/survey.h"
#include "clay/rewrite.h"

#include <glaise/pieces.h>

#define NOBODY UINT32_MAX

enum { BRICKS_PER_TASK = 4, LONGEST_DESCENT = BRICK_SIDE };

// A part's claim on a brick that others are near to.
typedef struct claim {
    int3 at;
    uint32_t island;
    cell_mask foreign;
} claim;

typedef struct ranked {
    double size;
    uint32_t island;
} ranked;

typedef struct splitting {
    const grid *grid;
    islands found;
    glaise_clay **of_island; // NULL for those that are not wanted
    ranked *ranks;
    uint32_t largest;
    ARRAY(claim) claims; // those on one brick are in a row
    int3 *places;        // these two hold the claims of one part
    cell_mask *foreign;
} splitting;

static bool claim_once(splitting *job, size_t first, int3 at, uint32_t index) {
    for (size_t i = first; i < job->claims.count; i++) {
        if (job->claims.items[i].island == index) {
            return true;
        }
    }
    return ARRAY_PUSH(&job->claims, (claim){at, index, {{0}}});
}

static bool deal_brick(splitting *job, int3 at, const brick *b) {
    size_t first = job->claims.count;
    int_box around = int_box_grow((int_box){at, at}, 1);
    int3 near = around.min;
    do {
        size_t count;
        const fragment *fragments = islands_fragments_at(&job->found, near, &count);
        for (size_t i = 0; i < count; i++) {
            if (!claim_once(job, first, at, fragments[i].island)) {
                return false;
            }
        }
    } while (int_box_next(around, &near));
    if (job->claims.count > first + 1) {
        return true;
    }
    glaise_clay *part =
        job->of_island[job->claims.count > first ? job->claims.items[first].island : job->largest];
    job->claims.count = first;
    return !part || grid_put(&part->now.grid, at, brick_share(b));
}

static grid_step deal_region(void *user, grid_region region) {
    splitting *job = user;
    if (!region.content) {
        return GRID_ENTER;
    }
    bool dealt = true;
    if (region.content == &brick_solid) {
        size_t count;
        glaise_clay *part =
            job->of_island[islands_fragments_at(&job->found, region.box.min, &count)->island];
        dealt = !part || grid_fill(&part->now.grid, region.box, &brick_solid);
    } else if (region.content != &brick_empty) {
        dealt = deal_brick(job, region.box.min, region.content);
    }
    return dealt ? GRID_SKIP : GRID_STOP;
}

// A brick and those around it. Cells are counted from the first of them.
typedef struct surroundings {
    const brick *bricks[27];
    const fragment *fragments[27];
    size_t counts[27];
} surroundings;

static int slot_of(int3 cell) {
    return (cell.x >> 3) + 3 * (cell.y >> 3) + 9 * (cell.z >> 3);
}

static int index_of(int3 cell) {
    return brick_index(cell.x & 7, cell.y & 7, cell.z & 7);
}

// Goes downhill from a cell, to the clay that it is nearest to.
static uint32_t find_owner(const surroundings *s, int3 cell) {
    static const int3 steps[6] = {{-1, 0, 0}, {1, 0, 0},  {0, -1, 0},
                                  {0, 1, 0},  {0, 0, -1}, {0, 0, 1}};
    int value = s->bricks[slot_of(cell)]->cells[index_of(cell)];
    for (int taken = 0; value >= 0 && value < CELL_EMPTY && taken < LONGEST_DESCENT; taken++) {
        int3 from = cell;
        for (int side = 0; side < 6; side++) {
            int3 next = int3_add(from, steps[side]);
            int next_value = s->bricks[slot_of(next)]->cells[index_of(next)];
            if (next_value < value) {
                value = next_value;
                cell = next;
            }
        }
    }
    for (size_t i = 0; i < s->counts[slot_of(cell)]; i++) {
        const fragment *f = &s->fragments[slot_of(cell)][i];
        if (mask_has(&f->cells, index_of(cell))) {
            return f->island;
        }
    }
    return NOBODY;
}

static void settle_brick(const splitting *job, claim *claims, size_t count) {
    surroundings s;
    int3 first = int3_offset(claims->at, -1);
    for (int i = 0; i < 27; i++) {
        int3 at = int3_add(first, (int3){i % 3, i / 3 % 3, i / 9});
        s.bricks[i] = grid_brick(job->grid, at);
        s.fragments[i] = islands_fragments_at(&job->found, at, &s.counts[i]);
    }
    for (int i = 0; i < BRICK_CELLS; i++) {
        int3 cell = cell_in_brick((int3){1, 1, 1}, i);
        uint32_t owner = find_owner(&s, cell);
        if (owner == NOBODY && cell_mass(s.bricks[slot_of(cell)]->cells[i])) {
            owner = claims->island;
        }
        for (size_t k = 0; k < count; k++) {
            claims[k].foreign.slices[i >> 6] |= (uint64_t)(claims[k].island != owner) << (i & 63);
        }
    }
}

static void settle_claims(void *user, size_t begin, size_t end, int worker) {
    (void)worker;
    const splitting *job = user;
    claim *all = job->claims.items;
    for (size_t i = begin; i < end; i++) {
        if (i == 0 || !int3_equal(all[i - 1].at, all[i].at)) {
            size_t count = 1;
            while (i + count < job->claims.count && int3_equal(all[i + count].at, all[i].at)) {
                count++;
            }
            settle_brick(job, all + i, count);
        }
    }
}

static void write_own_cells(void *user, size_t index, const brick *old,
                            int16_t cells[BRICK_CELLS]) {
    const splitting *job = user;
    const brick *whole = grid_brick(job->grid, job->places[index]);
    for (int i = 0; i < BRICK_CELLS; i++) {
        cells[i] = (mask_has(&job->foreign[index], i) ? old : whole)->cells[i];
    }
}

static int compare_claims(const void *a, const void *b) {
    const claim *x = a;
    const claim *y = b;
    if (x->island != y->island) {
        return x->island < y->island ? -1 : 1;
    }
    return (brick_key(x->at) > brick_key(y->at)) - (brick_key(x->at) < brick_key(y->at));
}

static glaise_status grant_claims(splitting *job, const glaise_monitor *monitor,
                                  glaise_error *error) {
    size_t total = job->claims.count;
    job->places = array_allocate(total, sizeof *job->places);
    job->foreign = array_allocate(total, sizeof *job->foreign);
    if (!job->places || !job->foreign) {
        return fail_memory(error);
    }
    TRY(parallel_for_monitored(job->grid->context, total, BRICKS_PER_TASK, settle_claims, job,
                               "splitting", monitor, error));
    if (total) {
        qsort(job->claims.items, total, sizeof(claim), compare_claims);
    }
    for (size_t first = 0, count = 0; first < total; first += count) {
        const claim *own = job->claims.items + first;
        for (count = 0; first + count < total && own[count].island == own->island; count++) {
            job->places[count] = own[count].at;
            job->foreign[count] = own[count].foreign;
        }
        glaise_clay *part = job->of_island[own->island];
        if (part) {
            TRY(monitor_progress(monitor, "making parts", (double)first / (double)total, error));
            TRY(grid_rewrite(&part->now.grid,
                             (rewrite){job->places, count, write_own_cells, job, NULL}, NULL,
                             error));
            TRY(band_regrow(&part->now.grid, job->places, job->foreign, count, NULL, error));
        }
    }
    return GLAISE_OK;
}

static glaise_status share_layers(clay_state *part, const clay_state *whole, glaise_error *error) {
    layer_set used = layers_in_use(whole);
    place_list places = {0};
    glaise_status status =
        used ? list_clay_places(&part->grid, grid_extent(), NULL, NULL, used, &places, error)
             : GLAISE_OK;
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        for (size_t i = 0; status == GLAISE_OK && layer_is_in(used, layer) && i < places.count;
             i++) {
            const brick *b = grid_brick(&whole->layers[layer], places.items[i]);
            if (b != &brick_empty &&
                !grid_put(&part->layers[layer], places.items[i], brick_share(b))) {
                status = memory_exhausted(part->grid.context, error);
            }
        }
    }
    free(places.items);
    return status;
}

static int compare_ranks(const void *a, const void *b) {
    const ranked *x = a;
    const ranked *y = b;
    if (x->size != y->size) {
        return x->size > y->size ? -1 : 1;
    }
    return (x->island > y->island) - (x->island < y->island);
}

static glaise_status make_parts(splitting *job, const glaise_clay *clay, size_t wanted,
                                const glaise_monitor *monitor, glaise_error *error) {
    size_t count = job->found.all.count;
    job->of_island = calloc(count, sizeof *job->of_island);
    job->ranks = array_allocate(count, sizeof *job->ranks);
    if (!job->of_island || !job->ranks) {
        return fail_memory(error);
    }
    for (uint32_t i = 0; i < count; i++) {
        job->ranks[i] = (ranked){job->found.all.items[i].cells, i};
    }
    qsort(job->ranks, count, sizeof *job->ranks, compare_ranks);
    job->largest = job->ranks->island;
    for (size_t i = 0; i < wanted; i++) {
        glaise_clay **part = &job->of_island[job->ranks[i].island];
        TRY(glaise_clay_copy(clay, part, error));
        state_release(&(*part)->now);
    }
    if (!grid_walk(job->grid, grid_extent(), deal_region, job)) {
        return memory_exhausted(job->grid->context, error);
    }
    TRY(grant_claims(job, monitor, error));
    for (size_t i = 0; i < wanted; i++) {
        glaise_clay *part = job->of_island[job->ranks[i].island];
        job->ranks[i].size = (double)part->now.grid.mass;
        TRY(share_layers(&part->now, &clay->now, error));
        if (!piece_keep_touching_pins(part, &clay->now)) {
            return fail_memory(error);
        }
    }
    qsort(job->ranks, wanted, sizeof *job->ranks, compare_ranks);
    return GLAISE_OK;
}

glaise_status glaise_clay_split(const glaise_clay *clay, const glaise_monitor *monitor,
                                glaise_clay **parts, size_t capacity, size_t *count,
                                glaise_error *error) {
    splitting job = {.grid = &clay->now.grid};
    glaise_status status =
        islands_find(&job.found, job.grid, grid_extent(), false) ? GLAISE_OK : fail_memory(error);
    size_t wanted = capacity < job.found.all.count ? capacity : job.found.all.count;
    if (status == GLAISE_OK && wanted) {
        status = make_parts(&job, clay, wanted, monitor, error);
    }
    *count = status == GLAISE_OK ? job.found.all.count : 0;
    for (size_t i = 0; i < capacity; i++) {
        parts[i] = status == GLAISE_OK && i < wanted ? job.of_island[job.ranks[i].island] : NULL;
    }
    for (size_t i = 0; status != GLAISE_OK && job.of_island && i < job.found.all.count; i++) {
        glaise_clay_destroy(job.of_island[i]);
    }
    islands_release(&job.found);
    free(job.of_island);
    free(job.ranks);
    free(job.claims.items);
    free(job.places);
    free(job.foreign);
    return status;
}
