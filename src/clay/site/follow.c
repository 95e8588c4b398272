#include "clay/site/follow.h"

#include "base/error.h"
#include "clay/layers/carry.h"
#include "clay/site/stored.h"

// In cells. Out to here the layers belong to the surface, and beyond it they only await it.
static const double SKIN = 1;
// Out to here, the band's clamp does not bend the gradient.
static const double TRUSTED_DISTANCE = BAND - 1.1;
static const double LEAST_SLOPE = 0.3, ORDERLY_SLOPE = 0.8;
enum { MOST_TRACING_STEPS = 12 };

// The layers that hold one value in all the clay of a box.
typedef struct constants {
    layer_set layers;
    int16_t values[LAYER_COUNT];
} constants;

typedef struct following {
    const site *site;
    layer_set used;
    constants everywhere;
    ARRAY(int3) places;
} following;

static bool is_constant_in_clay(const site *s, const grid *layer, int_box box, int16_t *value) {
    const brick *known = NULL;
    int3 at = box.min;
    do {
        const brick *b =
            s->stored[site_slot_at(s, at)] == &brick_empty ? known : grid_brick(layer, at);
        if (b != known && ((known && b->cells[0] != *value) || !cells_are_constant(b->cells))) {
            return false;
        }
        known = b;
        *value = (int16_t)(b ? b->cells[0] : CELL_EMPTY);
    } while (int_box_next(box, &at));
    return known != NULL;
}

static constants find_constants(const following *job, int_box box, constants found) {
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        if (layer_is_in(job->used & ~found.layers, layer) &&
            is_constant_in_clay(job->site, &job->site->state->layers[layer], box,
                                &found.values[layer])) {
            found.layers |= 1U << layer;
        }
    }
    return found;
}

static inline int32_t cell_of(const site *s, bool latest, int3 cell) {
    ptrdiff_t slot = (cell.x >> 3) + (cell.y >> 3) * s->strides[1] + (cell.z >> 3) * s->strides[2];
    const int16_t *cells = latest ? s->slots[slot].cells : s->stored[slot]->cells;
    return cells[brick_index(cell.x & 7, cell.y & 7, cell.z & 7)];
}

static inline double slope_of(const site *s, bool latest, int3 cell, int3 axis) {
    return (cell_of(s, latest, int3_add(cell, axis)) - cell_of(s, latest, int3_sub(cell, axis))) *
           (0.5 / CELL_UNIT);
}

// Of the new field or the old, at a cell inside the site's border.
static inline glaise_vec3 gradient_of(const site *s, bool latest, glaise_vec3 point) {
    int3 cell = {(int32_t)point.x, (int32_t)point.y, (int32_t)point.z};
    return (glaise_vec3){slope_of(s, latest, cell, (int3){1, 0, 0}),
                         slope_of(s, latest, cell, (int3){0, 1, 0}),
                         slope_of(s, latest, cell, (int3){0, 0, 1})};
}

// The last resort, for clay that has appeared far from any that was there.
static glaise_vec3 nearest_old_clay(const site *s, glaise_vec3 point) {
    glaise_vec3 best = point;
    double least = INFINITY;
    int3 at = s->box.min;
    do {
        cell_mask first = mask_first(s->stored[site_slot_at(s, at)]->inside);
        for (int z = 0; z < MASK_SLICES; z++) {
            if (first.slices[z]) {
                glaise_vec3 p =
                    site_point(s, at, BRICK_ROWS * z + __builtin_ctzll(first.slices[z]));
                best = glaise_vec3_distance(p, point) < least ? p : best;
                least = glaise_vec3_distance(best, point);
            }
        }
    } while (int_box_next(s->box, &at));
    return best;
}

// Brings a source that lies in the air down to the old surface. Far out, where the old field has
// no direction, it follows that of the new field at `target`. False if it finds no surface.
static bool land(const site *s, glaise_vec3 target, glaise_vec3 *source) {
    for (int step = 0; step < MOST_TRACING_STEPS; step++) {
        glaise_vec3 up;
        double height = site_stored_distance(s, *source, &up);
        if (height <= SKIN) {
            return true;
        }
        double slope = glaise_vec3_norm(up);
        if (height > TRUSTED_DISTANCE || slope < LEAST_SLOPE) {
            glaise_vec3 latest = gradient_of(s, true, target);
            up = glaise_vec3_norm(latest) > slope / 2 ? latest : up;
            height /= 2;
        }
        *source = glaise_vec3_sub(*source, glaise_vec3_scale(glaise_vec3_normalize(up), height));
    }
    return site_stored_distance(s, *source, NULL) < TRUSTED_DISTANCE;
}

// The usual case, and smoother than tracing: a cell that is not shifted, over an orderly band.
static bool drop_straight(const site *s, double height, glaise_vec3 *source) {
    glaise_vec3 up = gradient_of(s, false, *source);
    double slope = glaise_vec3_norm(up);
    if (height > TRUSTED_DISTANCE || slope < ORDERLY_SLOPE) {
        return false;
    }
    *source = glaise_vec3_sub(*source, glaise_vec3_scale(up, height / slope));
    return true;
}

static void find_sources(const site *s, int3 at, const glaise_vec3 *shifts,
                         brick_sources *sources) {
    size_t slot = site_slot_at(s, at);
    const int16_t *old = s->stored[slot]->cells;
    const int16_t *now = s->slots[slot].cells;
    const int16_t *mask = grid_brick(&s->state->layers[LAYER_FROZEN], at)->cells;
    glaise_vec3 corner = site_point(s, at, 0);
    glaise_vec3 resort = {NAN, 0, 0};
    sources->moved = (cell_mask){{0}};
    sources->origin = brick_first_cell(at);
    for (int cell = 0; cell < BRICK_CELLS; cell++) {
        double freedom = old[cell] < CELL_EMPTY ? layer_freedom(mask[cell]) : 1;
        glaise_vec3 shift = shifts ? glaise_vec3_scale(shifts[cell], freedom) : (glaise_vec3){0};
        bool risen = now[cell] < old[cell] && old[cell] > SKIN * CELL_UNIT &&
                     (now[cell] <= SITE_LAYER_HEIGHT || old[cell] == CELL_EMPTY);
        bool shifted = glaise_vec3_dot(shift, shift) > 0;
        if (!risen && !shifted) {
            continue;
        }
        glaise_vec3 target = site_point(s, at, cell);
        glaise_vec3 source = glaise_vec3_sub(target, shift);
        if ((shifted || !drop_straight(s, (double)old[cell] / CELL_UNIT, &source)) &&
            !land(s, target, &source)) {
            resort = isnan(resort.x) ? nearest_old_clay(s, target) : resort;
            source = resort;
        }
        sources_set(sources, cell, glaise_vec3_sub(source, corner));
    }
}

static bool flow_reaches(const site *s, int3 at) {
    return s->flow && s->flow->reaches(s->flow->user, s, at);
}

static void follow_brick(void *user, size_t index, layer_cells *here) {
    const following *job = user;
    const site *s = job->site;
    int3 at = job->places.items[index];
    bool flows = job->everywhere.layers != job->used && flow_reaches(s, at);
    constants around =
        flows ? job->everywhere
              : find_constants(job, int_box_grow((int_box){at, at}, 1), job->everywhere);
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        if (layer_is_in(around.layers, layer) && s->stored[site_slot_at(s, at)] == &brick_empty) {
            cells_fill(layer_open(here, layer), around.values[layer]);
        }
    }
    // The mask does not flow: smeared along a groove, it would roughen it.
    layer_set varying = job->used & ~around.layers;
    layer_set flowing = flows ? varying & ~(1U << LAYER_FROZEN) : 0;
    brick_sources sources;
    if (flowing) {
        glaise_vec3 shifts[BRICK_CELLS];
        s->flow->shifts(s->flow->user, s, at, shifts);
        find_sources(s, at, shifts, &sources);
        layers_resample(s->state, flowing, &sources, here);
    }
    if (varying != flowing) {
        find_sources(s, at, NULL, &sources);
        layers_resample(s->state, varying & ~flowing, &sources, here);
    }
}

static bool list_places(following *job) {
    const site *s = job->site;
    int_box inner = int_box_grow(s->box, -1);
    int3 at = inner.min;
    do {
        size_t slot = site_slot_at(s, at);
        const brick *old = s->stored[slot];
        bool changed =
            s->slots[slot].work && memcmp(s->slots[slot].cells, old->cells, sizeof old->cells) != 0;
        bool flows = job->everywhere.layers != job->used && old != &brick_empty && !changed &&
                     flow_reaches(s, at);
        if ((changed || flows) && !ARRAY_PUSH(&job->places, at)) {
            return false;
        }
    } while (int_box_next(inner, &at));
    return true;
}

glaise_status site_follow(site *s, glaise_error *error) {
    following job = {.site = s, .used = s->state ? layers_in_use(s->state) : 0};
    if (!job.used || !s->work_count) {
        return GLAISE_OK;
    }
    job.everywhere = find_constants(&job, s->box, (constants){0});
    glaise_status status =
        list_places(&job)
            ? layers_rewrite(s->state,
                             (layers_job){job.places.items, job.places.count, follow_brick, &job},
                             NULL, error)
            : fail_memory(error);
    free(job.places.items);
    return status;
}
