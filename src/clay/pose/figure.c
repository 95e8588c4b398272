#include "clay/pose/figure.h"

#include "base/error.h"
#include "clay/drag/plan.h"
#include "clay/drag/resample.h"

#include <string.h>

// Nothing is solved, so the lattice can be much finer than a drag's.
enum { FIGURE_CHUNKS = 12000 };

glaise_status figure_create(figure *f, const glaise_clay *rest, glaise_error *error) {
    *f = (figure){0};
    if (rest->now.grid.mass == 0) {
        return FAIL(error, GLAISE_ERROR_ARGUMENT, "there is no clay to deform");
    }
    TRY(glaise_clay_copy(rest, &f->rest, error));
    return plan_whole_lattice(&f->lattice, &f->rest->now.grid, FIGURE_CHUNKS) ? GLAISE_OK
                                                                              : fail_memory(error);
}

void figure_release(figure *f) {
    lattice_release(&f->lattice);
    glaise_clay_destroy(f->rest);
}

bool figure_body(const figure *f, body *b) {
    const lattice *l = &f->lattice;
    *b = (body){.context = f->rest->now.grid.context,
                .lattice = l,
                .positions = array_allocate((size_t)l->node_count, sizeof *b->positions),
                .elements = array_allocate((size_t)l->cell_count, sizeof *b->elements),
                .element_count = l->cell_count};
    if (!b->positions || !b->elements) {
        return false;
    }
    memcpy(b->positions, l->rest, (size_t)l->node_count * sizeof *l->rest);
    for (int c = 0; c < l->cell_count; c++) {
        b->elements[c] = (element){.nodes = l->cells[c].nodes, .chunk = c};
    }
    return true;
}

static glaise_status check_reach(const body *b, double cell, glaise_error *error) {
    glaise_bounds bounds = {{0, 0, 0}, {0, 0, 0}};
    for (int node = 0; node < b->lattice->node_count; node++) {
        glaise_vec3 point = glaise_vec3_scale(b->positions[node], cell);
        if (!glaise_vec3_is_finite(point)) {
            return FAIL(error, GLAISE_ERROR_LIMIT, "this sends the clay too far to measure");
        }
        bounds =
            (glaise_bounds){glaise_vec3_min(bounds.min, point), glaise_vec3_max(bounds.max, point)};
    }
    return clay_check_bounds(bounds, cell, error);
}

static int nearest_chunk(const chunk_set *cut, glaise_vec3 point) {
    int nearest = 0;
    double least = INFINITY;
    for (size_t c = 0; c < cut->chunks.count; c++) {
        double distance = glaise_vec3_distance(cut->chunks.items[c].center, point);
        nearest = distance < least ? (int)c : nearest;
        least = fmin(least, distance);
    }
    return nearest;
}

static glaise_status carry_pins(clay_state *state, const body *b, glaise_error *error) {
    size_t count = state->pins ? state->pins->count : 0;
    glaise_pin *pins = array_allocate(count, sizeof *pins);
    for (size_t i = 0; pins && i < count; i++) {
        pins[i] = state->pins->items[i];
        glaise_vec3 center = glaise_vec3_scale(pins[i].center, 1 / state->cell);
        pins[i].center = glaise_vec3_scale(
            body_carry(b, nearest_chunk(&b->lattice->cut, center), center), state->cell);
    }
    bool carried = pins && state_set_pins(state, pins, count);
    free(pins);
    return carried ? GLAISE_OK : fail_memory(error);
}

static glaise_status warp_into(clay_state *to, const figure *f, const body *b, warp *w,
                               double growth, const glaise_monitor *monitor, glaise_error *error) {
    const clay_state *from = &f->rest->now;
    TRY(check_reach(b, from->cell, error));
    if (!warp_create(w, b->context, &f->lattice)) {
        return fail_memory(error);
    }
    if (!warp_update(w, b)) {
        return GLAISE_OK;
    }
    int64_t mass = from->grid.mass + llround((growth - 1) * (double)from->grid.mass);
    TRY(resample_unheld(to, from, w, mass, monitor, error));
    return carry_pins(to, b, error);
}

glaise_status figure_cast(const figure *f, const body *b, double growth,
                          const glaise_monitor *monitor, glaise_clay **cast, glaise_error *error) {
    TRY(glaise_clay_copy(f->rest, cast, error));
    warp w = {0};
    glaise_status status = warp_into(&(*cast)->now, f, b, &w, growth, monitor, error);
    warp_release(&w);
    if (status != GLAISE_OK) {
        glaise_clay_destroy(*cast);
        *cast = NULL;
    }
    return status;
}
