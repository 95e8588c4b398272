#include "hand/touch/balance.h"

// These are for a hand of the usual size.
static const double NEARBY_MARGIN = 1;
static const double LONGEST_STEP = 2; // under a third of the thinnest finger's radius
static const double SHORTEST_STEP = 0.01;
static const double SAFE_STEP = 0.005; // too short for the energy to judge
static const double AT_REST = 1e-9;

void proxy_start(proxy *p, glaise_context *context, const skeleton *s) {
    p->context = context;
    p->skeleton = s;
    proxy_set_relief(p, NULL);
    glaise_hand_pose rest = glaise_hand_rest(s->side, s->size);
    proxy_set_pose(p, &rest);
}

void proxy_set_relief(proxy *p, const relief_node *root) {
    p->relief = root;
    p->is_felt = false;
    p->trust = LONGEST_STEP * p->skeleton->scale;
    for (int i = 0; i < BONES; i++) {
        p->nearby[i].valid = false;
    }
}

void proxy_set_pose(proxy *p, const glaise_hand_pose *pose) {
    p->pose = *pose;
    p->is_placed = false;
    p->trust = LONGEST_STEP * p->skeleton->scale;
    skeleton_place(p->skeleton, pose, &p->placed);
}

const nearby *proxy_nearby(proxy *p, int index, const bone *b) {
    nearby *near = &p->nearby[index];
    double margin = NEARBY_MARGIN * p->skeleton->scale;
    if (!near->valid || glaise_vec3_distance(near->ends[0], b->ends[0]) > margin ||
        glaise_vec3_distance(near->ends[1], b->ends[1]) > margin) {
        KERNEL_FOR(p->context, feel_nearby)(p->relief, b, margin, near);
    }
    return near;
}

nearest_dot proxy_nearest(proxy *p, int index, double margin) {
    nearby near;
    KERNEL_FOR(p->context, feel_nearby)(p->relief, &p->placed.bones[index], margin, &near);
    return KERNEL_FOR(p->context, feel_nearest)(&near, &p->placed.bones[index]);
}

// A step is kept only if it lowers the energy, so the hand cannot buzz.
static double try_step(proxy *p, const drive *d, const settling *how, const double step[UNKNOWNS]) {
    const skeleton *s = p->skeleton;
    const balance *now = &p->balances[p->present];
    balance *trial = &p->balances[!p->present];
    double length = fmin(p->unsettled, fmin(p->trust, how->most_travel));
    trial->pose = now->pose;
    balance_move(&trial->pose, s, step, length / p->unsettled);
    skeleton_place(s, &trial->pose, &trial->placed);
    balance_touch(trial, p, how);
    if (length > SAFE_STEP * s->scale && balance_energy(trial, s, d) >= balance_energy(now, s, d)) {
        p->trust = fmax(length / 3, SHORTEST_STEP * s->scale);
        return 0;
    }
    p->present = !p->present;
    p->trust = fmin(fmax(p->trust, 2.5 * length), LONGEST_STEP * s->scale);
    return length;
}

void proxy_settle(proxy *p, const drive *d, settling how) {
    double searches = how.searches;
    if (!p->is_placed || (searches > 0 && (!p->is_felt || how.yielding))) {
        balance *now = &p->balances[p->present];
        now->pose = p->pose;
        now->placed = p->placed;
        balance_touch(now, p, &how);
        searches -= p->touching ? 1 : 0.5;
        p->is_placed = p->is_felt = true;
    }
    p->is_felt &= !how.yielding;
    double step[UNKNOWNS];
    for (double moved = INFINITY; moved > SAFE_STEP * p->skeleton->scale || moved == 0;) {
        if (moved > 0) {
            p->unsettled = balance_step(&p->balances[p->present], p, d, step);
        }
        if (searches <= 0 || p->unsettled < AT_REST || how.most_travel <= 0) {
            break;
        }
        moved = try_step(p, d, &how, step);
        how.most_travel -= moved;
        searches -= p->touching ? 1 : 0.5;
        if (searches <= 0) {
            break;
        }
    }
    p->pose = p->balances[p->present].pose;
    p->placed = p->balances[p->present].placed;
}
