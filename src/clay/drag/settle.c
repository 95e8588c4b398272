#include "base/error.h"
#include "base/memory.h"
#include "clay/drag/resample.h"
#include "clay/drag/voids.h"
#include "clay/site/crumbs.h"
#include "clay/site/deposit.h"
#include "clay/site/flood.h"
#include "clay/site/relax.h"

#include <string.h>

enum {
    REDISTANCINGS = 3,
    BLUNTINGS = 3,
    ROUNDINGS = 8,
    IRONINGS = 4,
    IRONED_ROUNDS = 16, // thin clay can lose more to ironing than a round gives back
    MOST_ROUNDS = 100,
    MOST_GATHERINGS = 4,
    LARGEST_CRUMB = 64,
    LARGEST_SPECK = 8
};

// An edge sharper than the grid can hold comes out ragged once it has moved, so it is blunted.
static const tension BLUNTING = {.rate = 0.16F, .threshold = 0.75F};

static const tension ROUNDING = {.rate = 0.16F, .threshold = 0.25F};

static const tension IRONING = {.rate = 0.16F, .threshold = 0};

static const double MOST_LIFT = 0.4; // cells in one round

typedef struct settling {
    site site;
    const resampled *work;
    const neck *tear;
    size_t *indices; // of each slot's place
} settling;

static void start_tear(const neck *tear, work_brick *b) {
    int3 first = brick_first_cell(b->at);
    if (glaise_vec3_distance(bricks_center((int_box){b->at, b->at}), tear->center) >
        neck_extent(tear) + BRICK_RADIUS) {
        return;
    }
    for (int cell = 0; cell < BRICK_CELLS; cell++) {
        glaise_vec3 point = int3_to_vec3(int3_add(first, brick_offset(cell)));
        double nearness =
            fmax(1 - glaise_vec3_distance(point, tear->center) / neck_extent(tear), 0);
        b->tension[cell] = fmaxf(b->tension[cell], (float)fmin(2 * nearness, 1));
        if (nearness > 0 && mask_has(&b->active, cell)) {
            b->floor[cell] =
                (int16_t)(fmin(fmax(neck_gap_depth(tear, point), -BAND), BAND) * CELL_UNIT);
            b->cells[cell] = (int16_t)int_max(b->cells[cell], b->floor[cell]);
        }
    }
}

static void start_brick(void *user, const site *s, work_brick *b) {
    (void)s;
    const settling *job = user;
    const brick_marks *marks = job->work->marks[job->indices[b->slot]];
    b->active = marks ? marks->changed : brick_solid.inside;
    memcpy(b->floor, brick_solid.cells, sizeof b->floor);
    for (int cell = 0; cell < BRICK_CELLS; cell++) {
        float stirred = marks ? (float)marks->upheaval[cell] / (LEAST_UPHEAVAL * UPHEAVAL_UNIT) : 0;
        b->tension[cell] = stirred < 1 ? stirred : 1;
    }
}

static void start_seams(void *user, const site *s, work_brick *b) {
    (void)s;
    const settling *job = user;
    const brick_marks *marks = job->work->marks[job->indices[b->slot]];
    for (int cell = 0; cell < BRICK_CELLS; cell++) {
        b->tension[cell] = marks ? (float)marks->weld[cell] / 255 : 0;
    }
    if (job->tear) {
        start_tear(job->tear, b);
    }
}

static void weigh_brick(void *user, const site *s, work_brick *b) {
    (void)s;
    const settling *job = user;
    const brick_marks *marks = job->work->marks[job->indices[b->slot]];
    b->weighted_rows = 0;
    for (int cell = 0; marks && cell < BRICK_CELLS; cell++) {
        bool movable = mask_has(&b->active, cell) & (abs(b->cells[cell]) < CELL_EMPTY);
        b->weight[cell] = movable ? (float)marks->upheaval[cell] / UPHEAVAL_UNIT : 0;
        b->weighted_rows |= (uint64_t)movable << (cell >> 3);
    }
}

// Only where the clay was strained, so that a rigid part keeps its texture.
static void start_ironing(void *user, const site *s, work_brick *b) {
    (void)s;
    const settling *job = user;
    const brick_marks *marks = job->work->marks[job->indices[b->slot]];
    for (int cell = 0; cell < BRICK_CELLS; cell++) {
        float strain = marks ? (float)marks->upheaval[cell] / UPHEAVAL_UNIT - LEAST_UPHEAVAL : 0;
        b->tension[cell] = fminf(fmaxf(2 * strain, 0), 1);
    }
}

// A uniform brick joins in if the band must grow into it, or a tear runs through it.
static bool takes_part(const settling *job, size_t index, size_t slot) {
    const brick_marks *marks = job->work->marks[index];
    int3 at = job->work->places[index];
    if (marks) {
        return mask_any(marks->changed);
    }
    return site_band_reaches(&job->site, slot) ||
           (job->tear && glaise_vec3_distance(bricks_center((int_box){at, at}), job->tear->center) <
                             neck_extent(job->tear));
}

static glaise_status open_bricks(settling *job, grid *g, glaise_error *error) {
    int_box box = int_box_none();
    for (size_t i = 0; i < job->work->count; i++) {
        box = job->work->marks[i]
                  ? int_box_join(box, (int_box){job->work->places[i], job->work->places[i]})
                  : box;
    }
    box = int_box_is_empty(box) ? (int_box){{0, 0, 0}, {0, 0, 0}} : int_box_grow(box, 1);
    TRY(site_open(&job->site, g, box, error));
    job->indices = array_allocate(job->site.slot_count, sizeof *job->indices);
    if (!job->indices) {
        return fail_memory(error);
    }
    for (size_t i = 0; i < job->work->count; i++) {
        int3 at = job->work->places[i];
        if (int_box_contains(box, (int_box){at, at}) &&
            takes_part(job, i, site_slot_at(&job->site, at))) {
            job->indices[site_slot_at(&job->site, at)] = i;
            if (!site_start_work(&job->site, at)) {
                return memory_exhausted(g->context, error);
            }
        }
    }
    site_each(&job->site, 0, start_brick, job);
    return GLAISE_OK;
}

static glaise_status run(settling *job, grid *g, int64_t mass, glaise_error *error) {
    site *s = &job->site;
    TRY(open_bricks(job, g, error));
    fill_voids(s);
    bool rough = job->tear || job->work->welded;
    int largest = rough ? LARGEST_CRUMB : LARGEST_SPECK;
    for (int pass = 0; pass < BLUNTINGS; pass++) {
        site_apply_tension(s, BLUNTING);
    }
    if (rough) {
        site_each(s, 0, start_seams, job);
    }
    site_redistance(s, REDISTANCINGS, 0);
    for (int pass = 0; rough && pass < ROUNDINGS; pass++) {
        site_apply_tension(s, ROUNDING);
        site_redistance(s, pass % 2, 0);
    }
    for (int round = 0, gatherings = 0; round < MOST_ROUNDS; round++) {
        site_each(s, 0, weigh_brick, job);
        ledger account = site_ledger(s);
        account.owed += mass - g->mass;
        if (site_deposit(s, account, MOST_LIFT) != 0) {
            // So much was crushed that the deposit would show the pattern of the strain.
            site_each(s, 0, start_ironing, job);
            for (int pass = 0; round < IRONED_ROUNDS && pass < IRONINGS; pass++) {
                site_apply_tension(s, IRONING);
            }
        } else if (gatherings++ == MOST_GATHERINGS || !site_gather_crumbs(s, largest, largest)) {
            return site_commit(s, error);
        }
        site_redistance(s, 2, 0);
    }
    return FAIL(error, GLAISE_ERROR_ARGUMENT,
                "the clay is too thin here to keep its volume while it moves: use a smaller cell");
}

glaise_status settle(clay_state *state, const resampled *work, const neck *tear, int64_t mass,
                     glaise_error *error) {
    settling job = {.work = work, .tear = tear};
    glaise_status status = run(&job, &state->grid, mass, error);
    site_release(&job.site);
    free(job.indices);
    return status;
}
