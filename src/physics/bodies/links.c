// Positions and then velocities are constrained as in RATTLE (Andersen, 1983), which neither
// stretches a joint nor drains a pendulum.
#include "physics/bodies/links.h"

#include <string.h>

// Added to the diagonal as a share of it, so that redundant joints leave the matrix regular.
static const double GIVE = 1e-8;

static const double CLOSE_ENOUGH = 1e-6; // mm

static bool share_a_body(const link *l, const link *other, const body *bodies) {
    for (int i = 0; i < 2; i++) {
        glaise_body own = l->bodies[i];
        if (bodies[own].inverse_mass > 0 && (own == other->bodies[0] || own == other->bodies[1])) {
            return true;
        }
    }
    return false;
}

static void append_rows(link_system *system, size_t index, size_t first, size_t *entries) {
    for (int part = 0; part < link_row_count(&system->links.items[index]); part++) {
        system->rows.items[system->rows.count++] =
            (link_row){.link = index, .part = part, .first = first, .start = *entries};
        *entries += system->rows.count - first;
    }
}

// Breadth first, which keeps neighbours close and so the factor narrow.
bool links_arrange(link_system *system, const body *bodies) {
    size_t count = system->links.count;
    if (system->arranged || count == 0) {
        return true;
    }
    if (!ARRAY_RESERVE(&system->rows, MOST_LINK_ROWS * count)) {
        return false;
    }
    const link *links = system->links.items;
    bool placed[GLAISE_MAX_LINKS] = {false};
    size_t entries = 0;
    size_t next = system->rows.count = 0;
    for (size_t seed = 0; seed < count; seed++) {
        if (!placed[seed] && !links[seed].removed) {
            placed[seed] = true;
            append_rows(system, seed, next, &entries);
        }
        while (next < system->rows.count) {
            const link *l = &links[system->rows.items[next].link];
            for (size_t i = seed; i < count; i++) {
                if (!placed[i] && !links[i].removed && share_a_body(l, &links[i], bodies)) {
                    placed[i] = true;
                    append_rows(system, i, next, &entries);
                }
            }
            next += (size_t)link_row_count(l);
        }
    }
    system->arranged = ARRAY_RESERVE(&system->factor, entries + 1);
    return system->arranged;
}

// An entry of J M^-1 J^T.
static double coupling(const link_system *system, const link_row *r, const link_row *other,
                       const body *bodies) {
    const glaise_body *own = system->links.items[r->link].bodies;
    const glaise_body *others = system->links.items[other->link].bodies;
    double sum = 0;
    for (int i = 0; i < 2; i++) {
        for (int j = 0; j < 2; j++) {
            if (own[i] == others[j]) {
                double part = bodies[own[i]].inverse_mass * dot(r->row.along, other->row.along) +
                              dot(r->row.turn[i], other->row.spin[j]);
                sum += i == j ? part : -part;
            }
        }
    }
    return sum;
}

static double *entry(const link_system *system, const link_row *r, size_t column) {
    return system->factor.items + r->start + (column - r->first);
}

// One row of Cholesky's factor. The diagonal is stored inverted.
static void factor_row(const link_system *system, size_t index, const body *bodies) {
    const link_row *r = &system->rows.items[index];
    for (size_t column = r->first; column <= index; column++) {
        const link_row *other = &system->rows.items[column];
        double whole = coupling(system, r, other, bodies);
        double rest = whole;
        for (size_t k = r->first > other->first ? r->first : other->first; k < column; k++) {
            rest -= *entry(system, r, k) * *entry(system, other, k);
        }
        *entry(system, r, column) = column < index ? rest * *entry(system, other, column)
                                    : whole > 0    ? 1 / sqrt(fmax(rest, 0) + GIVE * whole)
                                                   : 0;
    }
}

void links_factor(link_system *system, const body *bodies) {
    system->active = false;
    row jacobian[MOST_LINK_ROWS] = {0};
    for (size_t i = 0; i < system->rows.count; i++) {
        link_row *r = &system->rows.items[i];
        const link *l = &system->links.items[r->link];
        if (!link_is_active(l, bodies)) {
            r->row = (row){0};
            memset(entry(system, r, r->first), 0, (i + 1 - r->first) * sizeof(double));
            continue;
        }
        if (r->part == 0) {
            link_jacobian(l, bodies, jacobian);
        }
        r->row = jacobian[r->part];
        factor_row(system, i, bodies);
        system->active = true;
    }
}

// Turns each row's `amount` from a change of rate into the impulse that makes it.
static void solve(const link_system *system) {
    link_row *rows = system->rows.items;
    for (size_t i = 0; i < system->rows.count; i++) {
        for (size_t k = rows[i].first; k < i; k++) {
            rows[i].amount -= *entry(system, &rows[i], k) * rows[k].amount;
        }
        rows[i].amount *= *entry(system, &rows[i], i);
    }
    for (size_t i = system->rows.count; i-- > 0;) {
        rows[i].amount *= *entry(system, &rows[i], i);
        for (size_t k = rows[i].first; k < i; k++) {
            rows[k].amount -= *entry(system, &rows[i], k) * rows[i].amount;
        }
    }
}

static void push(link_system *system, body *bodies) {
    for (size_t i = 0; i < system->rows.count; i++) {
        link_row *r = &system->rows.items[i];
        link *l = &system->links.items[r->link];
        r->pushed = r->amount;
        row_push(&r->row, &bodies[l->bodies[0]], &bodies[l->bodies[1]], r->amount);
        l->impulse = vec3_add_scaled(l->impulse, r->row.along, r->amount);
    }
}

double links_hold(link_system *system, body *bodies) {
    if (!system->active) {
        return 0;
    }
    double fastest = 0;
    for (size_t i = 0; i < system->rows.count; i++) {
        link_row *r = &system->rows.items[i];
        const glaise_body *ends = system->links.items[r->link].bodies;
        r->amount = -row_rate(&r->row, &bodies[ends[0]], &bodies[ends[1]]);
        fastest = fmax(fastest, fabs(r->amount));
    }
    solve(system);
    push(system, bodies);
    return fastest;
}

// Sets each row's `amount` to its error after `h`.
static void find_errors(const link_system *system, const body *bodies, double h) {
    double errors[MOST_LINK_ROWS] = {0};
    for (size_t i = 0; i < system->rows.count; i++) {
        link_row *r = &system->rows.items[i];
        const link *l = &system->links.items[r->link];
        bool active = link_is_active(l, bodies);
        if (r->part == 0 && active) {
            glaise_pose poses[2] = {body_ahead(&bodies[l->bodies[0]], h),
                                    body_ahead(&bodies[l->bodies[1]], h)};
            link_errors(l, poses, errors);
        }
        r->amount = active ? errors[r->part] : 0;
    }
}

// Sets each row's `amount` to the change of rate that meets its goal. Gives the sum of the squares
// of the misses.
static double find_misses(const link_system *system, const body *bodies, double h) {
    find_errors(system, bodies, h);
    double sum = 0;
    for (size_t i = 0; i < system->rows.count; i++) {
        link_row *r = &system->rows.items[i];
        sum += (r->goal - r->amount) * (r->goal - r->amount);
        r->amount = (r->goal - r->amount) / h;
    }
    return sum;
}

// Undoes a share of the last push.
static void take_back(link_system *system, body *bodies, double share) {
    link_row *rows = system->rows.items;
    for (size_t i = 0; i < system->rows.count; i++) {
        rows[i].amount = -share * rows[i].pushed;
    }
    push(system, bodies);
    for (size_t i = 0; i < system->rows.count; i++) {
        rows[i].pushed *= 1 - 1 / share;
    }
}

void links_aim(link_system *system, body *bodies, double h) {
    enum { MOST_ROUNDS = 8 };
    if (!system->active) {
        return;
    }
    find_errors(system, bodies, 0);
    for (size_t i = 0; i < system->rows.count; i++) {
        link_row *r = &system->rows.items[i];
        r->goal = copysign(fmax(fabs(r->amount) - MENDING_SPEED * h, 0), r->amount);
    }
    // Newton's method. Joints that cannot all hold make it overshoot, and it then backs off.
    double before = INFINITY;
    for (int round = 0; round <= MOST_ROUNDS; round++) {
        double miss = find_misses(system, bodies, h);
        if (!(miss < before)) {
            take_back(system, bodies, round < MOST_ROUNDS ? 0.75 : 1);
        } else if (miss < CLOSE_ENOUGH * CLOSE_ENOUGH || round == MOST_ROUNDS) {
            return;
        } else {
            before = miss;
            solve(system);
            push(system, bodies);
        }
    }
}
