#include "clay/drag/flow.h"

#include "base/error.h"

// The tools are moved into the snapshot rigidly, which a strained one would make untrue.
static const double MOST_STRAIN = 0.9;

static const double TOLERANCE = 0.005; // of the distance carried

bool flow_is_held(const clay_state *state, glaise_vec3 shown, glaise_vec3 anchor) {
    return pins_distance(state, shown) <= 0 ||
           layer_amount(grid_cell(&state->layers[LAYER_FROZEN], int3_floor(anchor))) > 0.5;
}

void flow_constrain(drag *d, int chunk_index, glaise_vec3 anchor, double radius,
                    glaise_vec3 shift) {
    const lattice *l = &d->lattice;
    double *weights = solver_next_weights(&d->solver);
    double width = fmax(radius, 0.5 * l->cut.side);
    double total = 0;
    chunk_walk *walk = &d->walk;
    chunk_walk_start(walk, chunk_index);
    for (int c; (c = chunk_walk_next(walk)) != NO_CHUNK;) {
        const chunk *part = &l->cut.chunks.items[c];
        for (int corner = 0; corner < 8; corner++) {
            int node = l->cells[c].nodes[corner];
            double apart = glaise_vec3_distance(l->rest[node], anchor) / width;
            double weight = part->fill * exp(-apart * apart);
            if (node < l->free_count) {
                weights[node] += weight;
                total += weight;
            }
        }
        if (glaise_vec3_distance(part->center, anchor) < 1.5 * width) {
            chunk_walk_spread(walk, l, c);
        }
    }
    for (int node = 0; total > 0 && node < l->free_count; node++) {
        weights[node] /= total;
    }
    solver_constrain(&d->solver, shift);
}

void flow_advance(drag *d, double travel) {
    solver_resume_flow(&d->solver);
    solver_learn_turning(&d->solver);
    solver_relax(&d->solver, drag_effort(d, travel), TOLERANCE * travel);
    body_update_pressure(&d->body);
    body_forget_shape(&d->body);
    drag_show(d);
}

glaise_status flow_is_overdue(const drag *d, bool *overdue, glaise_error *error) {
    TRY(drag_has_collided(d, overdue, error));
    *overdue = *overdue || drag_strain(d) > MOST_STRAIN || drag_is_outgrown(d);
    return GLAISE_OK;
}
