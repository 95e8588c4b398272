#include "clay/brushes/dabs/mould.h"

#include "base/error.h"
#include "base/memory.h"
#include "clay/brushes/dabs/round.h"
#include "clay/site/bodies.h"
#include "clay/site/crumbs.h"
#include "clay/site/deposit.h"
#include "clay/site/flood.h"
#include "clay/site/relax.h"

enum {
    REDISTANCE_ITERATIONS = 2,
    LARGEST_BUBBLE = 27, // cells
    MOST_REPAYMENTS = 8,
};

static glaise_status open_bricks(const dab_group *group, glaise_error *error) {
    site *s = group->site;
    int_box inner = int_box_grow(s->box, -1);
    int3 at = inner.min;
    do {
        size_t slot = site_slot_at(s, at);
        if (s->slots[slot].work || !group_reaches(group, s, at) ||
            (brick_is_uniform(s->stored[slot]) && !site_band_reaches(s, slot))) {
            continue;
        }
        work_brick *b = site_start_work(s, at);
        if (!b) {
            return memory_exhausted(s->grid->context, error);
        }
        for (int cell = 0; cell < BRICK_CELLS; cell++) {
            b->floor[cell] = CELL_SOLID;
        }
    } while (int_box_next(inner, &at));
    return GLAISE_OK;
}

static glaise_status move_in_rounds(const dab_group *group, const glaise_monitor *monitor,
                                    glaise_error *error) {
    const dab_rule *rule = group->rule;
    double dose = 0;
    for (size_t i = 0; i < group->count; i++) {
        dose = fmax(dose, group->dabs[i].dose);
    }
    double most = rule->most_dose > 0 ? 1 / ceil(dose / rule->most_dose) : 1;
    for (double left = 1; left > 1e-6;) {
        TRY(monitor_progress(monitor, "sculpting", 1 - left, error));
        TRY(open_bricks(group, error));
        double portion = group_move_surface(group, fmin(left, most));
        site_redistance(group->site, REDISTANCE_ITERATIONS, fmin(rule->polish * dose * portion, 1));
        left -= portion;
    }
    return GLAISE_OK;
}

static void activate(void *group, const site *s, work_brick *b) {
    (void)s;
    b->active = group_cells(group, b->at);
}

// False if the mass is to be kept, and there is no surface left to take it.
static bool tidy_up(const dab_group *group) {
    site *s = group->site;
    site_each(s, 0, activate, (void *)group);
    double radius = group->dabs[0].radius;
    if (site_gather_crumbs(s, (int)clamped(radius * radius * radius / 8, 27, 4096),
                           LARGEST_BUBBLE)) {
        site_redistance(s, 2 * BAND, 0);
    }
    int64_t owed = group->rule->keeps_mass;
    for (int i = 0; owed != 0 && i < MOST_REPAYMENTS; i++) {
        owed = site_deposit(s, site_ledger(s), 0.5);
    }
    return owed == 0;
}

static glaise_status apply_group(mould *m, const dab_group *group, const aim *aims, int_box box,
                                 const glaise_monitor *monitor, glaise_error *error) {
    site *s = &m->site;
    TRY(site_open_clay(s, &m->clay->now, box, error));
    masks_clear(s, site_seeds(s));
    for (size_t i = 0; i < group->count; i++) {
        int3 seed = aims[i].seed;
        int3 at = brick_of_cell(seed);
        if (int_box_contains(box, (int_box){at, at})) {
            site_seeds(s)[site_slot_at(s, at)].slices[seed.z & 7] |=
                UINT64_C(1) << brick_index(seed.x & 7, seed.y & 7, 0);
        }
    }
    site_mark_other_bodies(s, 0);
    for (size_t i = 0; i < group->count; i++) {
        group->dabs[i].site = s;
        if (!aim_settle(m->rule, &group->dabs[i], &aims[i], &m->survey)) {
            return fail_memory(error);
        }
    }
    TRY(move_in_rounds(group, monitor, error));
    if (!tidy_up(group)) {
        return GLAISE_OK;
    }
    site_flow flow = group_flow(group);
    s->flow = m->rule->drag ? &flow : NULL;
    glaise_status status = site_commit(s, error);
    s->flow = NULL;
    return status;
}

// Brings to the front the dabs that overlap the first, or one that does. Returns how many they are.
static size_t gather_group(dab *dabs, aim *aims, size_t count, int_box *box) {
    *box = aims[0].box;
    size_t size = 1;
    for (size_t i = 1; i < count; i++) {
        if (int_box_overlaps(*box, aims[i].box)) {
            dab joining = dabs[i];
            aim its_aim = aims[i];
            dabs[i] = dabs[size];
            aims[i] = aims[size];
            dabs[size] = joining;
            aims[size] = its_aim;
            *box = int_box_join(*box, its_aim.box);
            i = size++; // the larger box may now reach those that were passed over
        }
    }
    return size;
}

glaise_status mould_apply(mould *m, dab *dabs, aim *aims, size_t count,
                          const glaise_monitor *monitor, glaise_error *error) {
    for (size_t first = 0; first < count;) {
        int_box box;
        dab_group group = {m->rule, &m->site, dabs + first,
                           gather_group(dabs + first, aims + first, count - first, &box)};
        TRY(apply_group(m, &group, aims + first, box, monitor, error));
        first += group.count;
    }
    return GLAISE_OK;
}

void mould_release(mould *m) {
    site_release(&m->site);
    free(m->survey.feet.items);
    free(m->survey.spots.items);
}
