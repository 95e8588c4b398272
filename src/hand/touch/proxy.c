#include "hand/touch/balance.h"

// These are for a hand of the usual size.
static const double NEARBY_MARGIN = 1;
static const double LONGEST_STEP = 2; // under a third of the thinnest finger's radius
static const double SHORTEST_STEP = 0.01;
static const double SAFE_STEP = 0.02; // too short to be worth checking

void proxy_start(proxy *p, glaise_context *context, const skeleton *s) {
    p->context = context;
    p->skeleton = s;
    proxy_set_relief(p, NULL);
    glaise_hand_pose rest = glaise_hand_rest(s->side, s->size);
    proxy_set_pose(p, &rest);
}

void proxy_set_relief(proxy *p, const relief_node *root) {
    p->relief = root;
    p->trust = LONGEST_STEP * p->skeleton->scale;
    for (int i = 0; i < BONES; i++) {
        p->nearby[i].valid = false;
    }
}

void proxy_set_pose(proxy *p, const glaise_hand_pose *pose) {
    p->pose = *pose;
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
void proxy_settle(proxy *p, const drive *d, settling how) {
    const skeleton *s = p->skeleton;
    balance both[2];
    balance *now = &both[0];
    balance *trial = &both[1];
    now->pose = p->pose;
    now->placed = p->placed;
    balance_measure(now, p, d, &how);
    double step[UNKNOWNS];
    double wanted = balance_step(now, p, d, step);
    for (int i = 1; i < how.evaluations && wanted > SAFE_STEP * s->scale && how.most_travel > 0;
         i++) {
        double length = fmin(wanted, fmin(p->trust, how.most_travel));
        trial->pose = now->pose;
        balance_move(&trial->pose, s, step, length / wanted);
        skeleton_place(s, &trial->pose, &trial->placed);
        balance_measure(trial, p, d, &how);
        if (trial->energy < now->energy) {
            balance *old = now;
            now = trial;
            trial = old;
            how.most_travel -= length;
            p->trust = fmin(fmax(p->trust, 2.5 * length), LONGEST_STEP * s->scale);
            wanted = balance_step(now, p, d, step);
        } else {
            p->trust = fmax(length / 3, SHORTEST_STEP * s->scale);
        }
    }
    p->unsettled = wanted;
    p->pose = now->pose;
    p->placed = now->placed;
    if (wanted > 1e-9 && wanted <= SAFE_STEP * s->scale) {
        balance_move(&p->pose, s, step, 1);
        skeleton_place(s, &p->pose, &p->placed);
    }
}
