// The proxy: a hand that springs pull towards the user's, and that the clay keeps out. It settles
// where its energy is least, which is where each angle is its goal plus the compliance times the
// torque. Lengths are in millimetres, and forces in newtons.
#pragma once

#include "hand/touch/feel.h"

/// A force that is linear near a point, on the far end of a bone.
typedef struct cushion {
    bool any;
    glaise_vec3 at, force;
    symmetric stiffness;
} cushion;

/// All that acts on the hand, apart from contact.
typedef struct drive {
    glaise_hand_pose goal;
    double pressures[FINGERS]; ///< which blend the compliances
    double coupling;           ///< of the wrist, in newtons for each millimetre
    cushion cushions[FINGER_BONES];
} drive;

/// A pose, and what touches the hand in it.
typedef struct balance {
    glaise_hand_pose pose;
    placed_hand placed;
    bone_load contacts[BONES];
} balance;

typedef struct proxy {
    glaise_context *context;
    const skeleton *skeleton;
    const relief_node *relief;
    glaise_hand_pose pose;
    placed_hand placed;
    double trust; ///< how far a step may move any bone

    // What proxy_settle found.
    bool touching;
    double unsettled;            ///< about how far it still had to go
    glaise_vec3 contacts[BONES]; ///< the force of contact alone on each bone
    glaise_vec3 parts[PARTS];    ///< the force on each finger and the palm, with the cushions'
    glaise_vec3 torque;          ///< of them all, about the wrist

    balance balances[2]; ///< the present pose's, and a trial's
    int present;
    bool is_placed; ///< the present one is in the proxy's pose
    bool is_felt;   ///< and its contacts are with the present relief, which does not yield
    nearby nearby[BONES];
} proxy;

void proxy_start(proxy *p, glaise_context *context, const skeleton *s);

/// The relief must last until the next is set.
void proxy_set_relief(proxy *p, const relief_node *root);

void proxy_set_pose(proxy *p, const glaise_hand_pose *pose);

/// How much work to do, and against what.
typedef struct settling {
    int searches;       ///< for contacts. One that finds none costs little, and counts half
    double most_travel; ///< of any bone
    uint32_t yielding;  ///< a bit for each bone that the clay gives way to
    pad_law clay;       ///< for those
} settling;

/// Moves downhill, in steps too short to cross a surface. With no searches it stays, and only
/// finds the forces that a step would leave.
void proxy_settle(proxy *p, const drive *d, settling how);

/// The nearest dot within `margin` of a bone.
nearest_dot proxy_nearest(proxy *p, int index, double margin);

/// The bone's `nearby`, brought up to date for the proxy's skeleton in this place.
const nearby *proxy_nearby(proxy *p, int index, const bone *b);
