#include "hand/work/sinking.h"

#include "math/mat3.h"

// In newtons for each square millimetre, at the usual size. The clay is far softer than real clay,
// since a desktop device gives only a few newtons.
static const double FLUID_YIELD = 0.0007, FIRM_YIELD = 0.008;

// Millimetres a second, for each unit of pressure past the yield.
static const double MOBILITY = 30000;

// In millimetres, for the usual size.
static const double MOST_TRAVEL = 3, SHORTEST_TRAVEL = 0.3;
static const double YIELDS_AT = 0.08; // a sharper onset would slow the solver
static const double KEEPS_OUT_WITHIN = 2.5;
static const double PLAY = 0.02; // around a bone, so that it does not wedge in its own print

// Clay between two pads stiffens as it thins, and stops at this: a pinch leaves a sheet, not a
// hole.
static const double THINNEST_PINCH = 3;

enum { SEARCHES = 16 };

// A finger or the palm yields as a whole, or its next bone to touch would hold it up. The palm
// takes the fingers' first bones with it.
static uint32_t yielding_bones(const hand_report *hand, double fluidity) {
    double loads[PARTS] = {0};
    for (int i = 0; i < BONES; i++) {
        loads[part_of_bone(i)] += hand->steady_loads[i];
    }
    loads[PALM] += hand->steady_loads[0]; // the ball of the thumb
    uint32_t bones = 0;
    for (int i = 0; i < BONES; i++) {
        double load = fmax(loads[part_of_bone(i)], i % PHALANGES == 0 ? loads[PALM] : 0);
        bones |= (uint32_t)(load > marking_load(fluidity)) << i;
    }
    return bones;
}

static void spare_pinched_clay(const proxy *touch, const hand_report *hand, settling *how) {
    int thumb = tip_bone(GLAISE_THUMB);
    const bone *pad = &touch->placed.bones[thumb];
    double scale = touch->skeleton->scale;
    for (int finger = GLAISE_INDEX; finger < FINGERS; finger++) {
        int tip = tip_bone(finger);
        const bone *other = &touch->placed.bones[tip];
        double room = glaise_vec3_distance(pad->ends[1], other->ends[1]) - pad->radius -
                      other->radius - THINNEST_PINCH * scale;
        if (glaise_vec3_dot(hand->contacts[thumb], hand->contacts[tip]) >= 0) {
            continue;
        }
        if (room < SHORTEST_TRAVEL * scale) {
            how->yielding &= ~(1U << thumb | 1U << tip);
        } else if (how->yielding & (1U << thumb | 1U << tip)) {
            how->most_travel = fmin(how->most_travel, room / 2 + SHORTEST_TRAVEL * scale);
        }
    }
}

static glaise_shape capsule_of(const bone *b, double radius) {
    return glaise_capsule(b->ends[0], b->ends[1], radius);
}

// Of each finger and the palm, only the bone that sinks most carries the clay along: bones so close
// together would wring the lattice.
static void choose_carriers(knead_tool tools[BONES]) {
    int leaders[PARTS] = {0, PHALANGES, 2 * PHALANGES, 3 * PHALANGES, 4 * PHALANGES, FINGER_BONES};
    for (int i = 0; i < BONES; i++) {
        int *leader = &leaders[part_of_bone(i)];
        *leader =
            glaise_vec3_norm(tools[i].push) > glaise_vec3_norm(tools[*leader].push) ? i : *leader;
    }
    for (int i = 0; i < BONES; i++) {
        tools[i].push = glaise_vec3_scale(tools[i].push, leaders[part_of_bone(i)] == i);
    }
}

static glaise_vec3 half_way(glaise_vec3 from, glaise_vec3 to) {
    return glaise_vec3_scale(glaise_vec3_sub(to, from), 0.5);
}

static void fill_in_palm(knead_tool tools[HAND_TOOLS]) {
    for (int i = 0; i < HAND_TOOLS - BONES; i++) {
        const knead_tool *pair = tools + (i < PALM_BONES - 1 ? FINGER_BONES + i : BONES - 2);
        bool works = pair[0].works || pair[1].works;
        tools[BONES + i] = (knead_tool){.near = works,
                                        .works = works,
                                        .from = tool_between(&pair[0].from, &pair[1].from, 0.5),
                                        .to = tool_between(&pair[0].to, &pair[1].to, 0.5),
                                        .across = half_way(pair[0].to.center, pair[1].to.center),
                                        .fan = half_way(pair[0].to.half_axis, pair[1].to.half_axis),
                                        .contact = pair[pair[1].gap < pair[0].gap].contact};
    }
}

double sinking_find(proxy *touch, const hand_report *hand, bool may_mark, double fluidity,
                    double seconds, knead_tool tools[HAND_TOOLS]) {
    double scale = touch->skeleton->scale;
    double firmness = (1 - fluidity) * (1 - fluidity);
    double yield = (FLUID_YIELD + firmness * FIRM_YIELD) / (scale * scale);
    double drag_per_depth = 1 / (MOBILITY * fmax(seconds, GLAISE_TICK) * scale * scale);
    settling how = {SEARCHES,
                    MOST_TRAVEL * scale,
                    may_mark ? yielding_bones(hand, fluidity) : 0,
                    {(float)(drag_per_depth + yield / (YIELDS_AT * scale)), (float)yield,
                     (float)drag_per_depth}};
    spare_pinched_clay(touch, hand, &how);
    placed_hand before = touch->placed;
    double gaps[BONES] = {0};
    if (how.yielding) {
        for (int i = 0; i < BONES; i++) {
            gaps[i] = how.yielding >> i & 1 ? fmin(proxy_nearest(touch, i, 0).gap, 0) : 0;
        }
        proxy_settle(touch, &hand->drive, how);
    }
    double deepest = 0;
    for (int i = 0; i < BONES; i++) {
        const bone *b = &touch->placed.bones[i];
        nearest_dot near = proxy_nearest(touch, i, KEEPS_OUT_WITHIN * scale);
        tools[i] =
            (knead_tool){.near = near.gap < INFINITY, .contact = near.point, .gap = near.gap};
        tools[i].works = how.yielding >> i & 1 && near.gap < 0;
        double radius = b->radius + PLAY * scale;
        tools[i].from = capsule_of(tools[i].works ? &before.bones[i] : b, radius);
        tools[i].to = capsule_of(b, radius);
        if (tools[i].works) {
            tools[i].push = glaise_vec3_scale(glaise_vec3_normalize(touch->contacts[i]), near.gap);
            deepest = fmax(deepest, gaps[i] - near.gap);
        }
    }
    choose_carriers(tools);
    fill_in_palm(tools);
    return deepest;
}
