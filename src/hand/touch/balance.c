#include "hand/touch/balance.h"

#include "math/cholesky.h"
#include "math/mat3.h"

#include <glaise/rotation.h>

// In newtons for each cubic millimetre: 1 N flattens a fingertip's pad by about 0.2 mm.
static const float FLESH = 1;

// The wrist turns as stiffly as its coupling would at this distance, for the usual size.
static const double WRIST_ARM = 210;

// A joint's stop is this many times as stiff as the joint, and starts this many radians early.
static const double STOP = 300;
static const double STOP_MARGIN = 0.01;

enum { MOST_MOVERS = 11 }; // of one bone: the thumb's joints, and the wrist

// A follower shares its leader's.
static int unknown_of(int joint) {
    return joint < 5 ? joint : joint - (joint - 4) / 4;
}

static glaise_vec3 times(const symmetric m, glaise_vec3 v) {
    return (glaise_vec3){m[0] * v.x + m[3] * v.y + m[4] * v.z, m[3] * v.x + m[1] * v.y + m[5] * v.z,
                         m[4] * v.x + m[5] * v.y + m[2] * v.z};
}

typedef struct spring {
    double energy, pull, stiffness;
} spring;

static spring joint_spring(const skeleton *s, const drive *d, int joint, double angle) {
    const glaise_joint *j = &s->joints[joint];
    double k = 1 / skeleton_compliance(s, joint, d->pressures[finger_of_joint(joint)]);
    double low = j->low + STOP_MARGIN;
    double high = j->high - STOP_MARGIN;
    double goal = d->goal.angles[joint];
    double away = (goal < low ? low : goal > high ? high : goal) - angle;
    double past = angle < low ? low - angle : angle > high ? high - angle : 0;
    return (spring){k * (away * away + STOP * past * past) / 2, k * (away + STOP * past),
                    past != 0 ? k * (1 + STOP) : k};
}

static double wrist_turning(const skeleton *s, const drive *d) {
    return d->coupling * (WRIST_ARM * s->scale) * (WRIST_ARM * s->scale);
}

static glaise_vec3 turn_to_goal(const drive *d, const glaise_hand_pose *pose) {
    return glaise_quat_angular_velocity(pose->wrist.rotation, d->goal.wrist.rotation, 1);
}

static glaise_vec3 cushion_force(const cushion *c, glaise_vec3 at) {
    return glaise_vec3_sub(c->force, times(c->stiffness, glaise_vec3_sub(at, c->at)));
}

void balance_touch(balance *b, proxy *p, const settling *how) {
    double scale = p->skeleton->scale;
    pad_law flesh = {(float)(FLESH / (scale * scale)), INFINITY, 0};
    for (int i = 0; i < BONES; i++) {
        const bone *at = &b->placed.bones[i];
        const nearby *near = proxy_nearby(p, i, at);
        b->contacts[i].any = false;
        if (near->count) {
            KERNEL_FOR(p->context, feel_load)
            (near, at, how->yielding >> i & 1 ? how->clay : flesh, &b->contacts[i]);
        }
    }
}

double balance_energy(const balance *b, const skeleton *s, const drive *d) {
    glaise_vec3 shift = glaise_vec3_sub(d->goal.wrist.position, b->pose.wrist.position);
    glaise_vec3 turn = turn_to_goal(d, &b->pose);
    double energy = (d->coupling * glaise_vec3_dot(shift, shift) +
                     wrist_turning(s, d) * glaise_vec3_dot(turn, turn)) /
                    2;
    for (int i = 0; i < JOINTS; i++) {
        energy += s->joints[i].leader < 0 ? joint_spring(s, d, i, b->pose.angles[i]).energy : 0;
    }
    for (int i = 0; i < BONES; i++) {
        const bone *at = &b->placed.bones[i];
        energy += b->contacts[i].any ? b->contacts[i].energy : 0;
        if (i < FINGER_BONES && d->cushions[i].any) {
            const cushion *c = &d->cushions[i];
            glaise_vec3 mean = glaise_vec3_lerp(c->force, cushion_force(c, at->ends[1]), 0.5);
            energy -= glaise_vec3_dot(mean, glaise_vec3_sub(at->ends[1], c->at));
        }
    }
    return energy;
}

// How a bone's start and its axis move with each unknown, in rising order.
typedef struct movers {
    int count;
    int unknowns[MOST_MOVERS];
    glaise_vec3 starts[MOST_MOVERS], axes[MOST_MOVERS];
} movers;

static void add_turn(movers *m, int unknown, glaise_vec3 axis, glaise_vec3 pivot, const bone *b) {
    glaise_vec3 start = glaise_vec3_cross(axis, glaise_vec3_sub(b->ends[0], pivot));
    glaise_vec3 along = glaise_vec3_cross(axis, glaise_vec3_sub(b->ends[1], b->ends[0]));
    if (m->count && m->unknowns[m->count - 1] == unknown) {
        m->count--;
        start = glaise_vec3_add(start, m->starts[m->count]);
        along = glaise_vec3_add(along, m->axes[m->count]);
    }
    m->unknowns[m->count] = unknown;
    m->starts[m->count] = start;
    m->axes[m->count++] = along;
}

static void find_movers(movers *m, const balance *b, const glaise_vec3 hinges[JOINTS], int index) {
    const bone *at = &b->placed.bones[index];
    m->count = 0;
    int first = at->joint < 0 ? 0 : glaise_finger_joint((glaise_finger)part_of_bone(index));
    for (int i = first; i <= at->joint; i++) {
        add_turn(m, unknown_of(i), hinges[i], b->placed.frames[i].position, at);
    }
    for (int axis = 0; axis < 3; axis++) {
        m->unknowns[m->count] = FREE_JOINTS + axis;
        m->starts[m->count] = glaise_axis_direction((glaise_axis)axis);
        m->axes[m->count++] = (glaise_vec3){0, 0, 0};
    }
    for (int axis = 0; axis < 3; axis++) {
        add_turn(m, FREE_JOINTS + 3 + axis, glaise_axis_direction((glaise_axis)axis),
                 b->pose.wrist.position, at);
    }
}

typedef struct equations {
    double matrix[UNKNOWNS][UNKNOWNS];
    double *pulls;
} equations;

static void add_load(equations *e, const movers *m, const bone_load *load) {
    for (int i = 0; i < m->count; i++) {
        glaise_vec3 on_start = glaise_vec3_add(times(load->stiffness[0], m->starts[i]),
                                               times(load->stiffness[1], m->axes[i]));
        glaise_vec3 on_axis = glaise_vec3_add(times(load->stiffness[1], m->starts[i]),
                                              times(load->stiffness[2], m->axes[i]));
        e->pulls[m->unknowns[i]] += glaise_vec3_dot(load->forces[0], m->starts[i]) +
                                    glaise_vec3_dot(load->forces[1], m->axes[i]);
        for (int j = 0; j <= i; j++) {
            e->matrix[m->unknowns[i]][m->unknowns[j]] +=
                glaise_vec3_dot(on_start, m->starts[j]) + glaise_vec3_dot(on_axis, m->axes[j]);
        }
    }
}

static void add_cushion(bone_load *load, const cushion *c, glaise_vec3 at) {
    glaise_vec3 force = cushion_force(c, at);
    load->forces[0] = glaise_vec3_add(load->forces[0], force);
    load->forces[1] = glaise_vec3_add(load->forces[1], force);
    for (int i = 0; i < 18; i++) {
        load->stiffness[i / 6][i % 6] += c->stiffness[i % 6];
    }
}

static void add_springs(equations *e, const balance *b, const skeleton *s, const drive *d) {
    for (int i = 0; i < JOINTS; i++) {
        if (s->joints[i].leader < 0) {
            spring own = joint_spring(s, d, i, b->pose.angles[i]);
            e->pulls[unknown_of(i)] = own.pull;
            e->matrix[unknown_of(i)][unknown_of(i)] = own.stiffness;
        }
    }
    glaise_vec3 shift = glaise_vec3_sub(d->goal.wrist.position, b->pose.wrist.position);
    glaise_vec3 turn = turn_to_goal(d, &b->pose);
    const double away[6] = {shift.x, shift.y, shift.z, turn.x, turn.y, turn.z};
    for (int i = 0; i < 6; i++) {
        double k = i < 3 ? d->coupling : wrist_turning(s, d);
        e->pulls[FREE_JOINTS + i] = k * away[i];
        e->matrix[FREE_JOINTS + i][FREE_JOINTS + i] = k;
    }
}

static void add_force(proxy *p, const balance *b, int index, glaise_vec3 force, glaise_vec3 far) {
    const bone *at = &b->placed.bones[index];
    glaise_vec3 near_arm = glaise_vec3_sub(at->ends[0], b->pose.wrist.position);
    p->parts[part_of_bone(index)] = glaise_vec3_add(p->parts[part_of_bone(index)], force);
    p->torque = glaise_vec3_add(
        p->torque,
        glaise_vec3_add(glaise_vec3_cross(near_arm, force),
                        glaise_vec3_cross(glaise_vec3_sub(at->ends[1], at->ends[0]), far)));
}

static void predict(proxy *p, const balance *b, const cushion *c, int index, const movers *m,
                    const double *step) {
    glaise_vec3 start = {0, 0, 0};
    glaise_vec3 axis = {0, 0, 0};
    for (int i = 0; i < m->count; i++) {
        start = vec3_add_scaled(start, m->starts[i], step[m->unknowns[i]]);
        axis = vec3_add_scaled(axis, m->axes[i], step[m->unknowns[i]]);
    }
    const bone_load *load = &b->contacts[index];
    if (load->any) {
        glaise_vec3 after[2];
        for (int i = 0; i < 2; i++) {
            after[i] = glaise_vec3_sub(load->forces[i],
                                       glaise_vec3_add(times(load->stiffness[i], start),
                                                       times(load->stiffness[i + 1], axis)));
        }
        // A contact that the step breaks must not pull. Between walls, though, the push may
        // reverse.
        const double *k = load->stiffness[0];
        glaise_vec3 out = glaise_vec3_normalize(load->forces[0]);
        bool one_sided = glaise_vec3_dot(out, times(k, out)) > 0.9 * (k[0] + k[1] + k[2]);
        if (!one_sided || glaise_vec3_dot(after[0], out) > 0) {
            p->contacts[index] = after[0];
            add_force(p, b, index, after[0], after[1]);
        }
        p->touching = true;
    }
    if (c) {
        glaise_vec3 moved = glaise_vec3_add(start, axis);
        glaise_vec3 force =
            cushion_force(c, glaise_vec3_add(b->placed.bones[index].ends[1], moved));
        add_force(p, b, index, force, force);
    }
}

static double travel_of(const skeleton *s, const double step[UNKNOWNS]) {
    const double finger = 90 * s->scale;
    double sums[FINGERS] = {0};
    double most = 0;
    for (int i = 0; i < JOINTS; i++) {
        double *sum = &sums[finger_of_joint(i)];
        *sum += s->joints[i].leader < 0 ? step[unknown_of(i)] * step[unknown_of(i)] : 0;
        most = *sum > most ? *sum : most;
    }
    const double *wrist = step + FREE_JOINTS;
    return finger * sqrt(most) + glaise_vec3_norm((glaise_vec3){wrist[0], wrist[1], wrist[2]}) +
           s->size * glaise_vec3_norm((glaise_vec3){wrist[3], wrist[4], wrist[5]});
}

static const cushion *cushion_on(const drive *d, int index) {
    return index < FINGER_BONES && d->cushions[index].any ? &d->cushions[index] : NULL;
}

double balance_step(const balance *b, proxy *p, const drive *d, double step[UNKNOWNS]) {
    const skeleton *s = p->skeleton;
    equations e = {.pulls = step};
    add_springs(&e, b, s, d);
    glaise_vec3 hinges[JOINTS];
    for (int i = 0; i < JOINTS; i++) {
        const glaise_joint *j = &s->joints[i];
        hinges[i] = glaise_vec3_scale(glaise_quat_rotate(b->placed.frames[i].rotation, j->axis),
                                      j->leader < 0 ? 1 : j->ratio);
    }
    movers all[BONES];
    for (int i = 0; i < BONES; i++) {
        all[i].count = 0;
        if (b->contacts[i].any || cushion_on(d, i)) {
            bone_load load = b->contacts[i].any ? b->contacts[i] : (bone_load){0};
            if (cushion_on(d, i)) {
                add_cushion(&load, cushion_on(d, i), b->placed.bones[i].ends[1]);
            }
            find_movers(&all[i], b, hinges, i);
            add_load(&e, &all[i], &load);
        }
    }
    if (!cholesky_solve(&e.matrix[0][0], step, UNKNOWNS)) {
        memset(step, 0, UNKNOWNS * sizeof *step);
    }
    memset(p->contacts, 0, sizeof p->contacts);
    memset(p->parts, 0, sizeof p->parts);
    p->torque = (glaise_vec3){0, 0, 0};
    p->touching = false;
    for (int i = 0; i < BONES; i++) {
        predict(p, b, cushion_on(d, i), i, &all[i], step);
    }
    return travel_of(s, step);
}

void balance_move(glaise_hand_pose *pose, const skeleton *s, const double step[UNKNOWNS],
                  double share) {
    for (int i = 0; i < JOINTS; i++) {
        pose->angles[i] += share * step[unknown_of(i)];
    }
    glaise_joints_limit(skeleton_tree(s), pose->angles);
    const double *wrist = step + FREE_JOINTS;
    glaise_vec3 turn = {wrist[3], wrist[4], wrist[5]};
    pose->wrist.position =
        vec3_add_scaled(pose->wrist.position, (glaise_vec3){wrist[0], wrist[1], wrist[2]}, share);
    pose->wrist.rotation = glaise_quat_spin(pose->wrist.rotation, turn, share);
}
