// Kneading: many tools that come and go, and grips that join and leave, within one edit of the
// clay. It is how hands work. Lengths are in millimetres, and places are where the clay is shown.
#pragma once

#include "clay/drag/drag.h"
#include "clay/press/press.h"

enum { KNEAD_GRIPS = 2, KNEAD_CARRIERS = 12 };

/// One tool in one step. It starts outside the clay, so it never cuts on its way there.
typedef struct knead_tool {
    bool near;    ///< otherwise it takes no part
    bool works;   ///< otherwise it only keeps clay out
    bool removes; ///< the clay that it meets is gone, not pushed aside
    glaise_shape from, to;
    /// Unless zero, the capsule is a plate: its centre and its half axis vary by these, both ways.
    glaise_vec3 across, fan;
    glaise_vec3 contact; ///< the nearest point of the clay
    double gap;          ///< from there to its surface; negative if that lies within it
    glaise_vec3 push;    ///< its motion into the clay there, of which 1 - fluidity carries the clay
} knead_tool;

/// What a tool keeps from one step to the next.
typedef struct knead_trail {
    bool any;
    glaise_shape older, last;
    double spread;
} knead_trail;

/// How the clay beside a tool has moved since the drag's snapshot. Lengths are in cells.
typedef struct knead_frame {
    int chunk; ///< NO_CHUNK if it has not
    glaise_vec3 anchor, shown;
    glaise_quat turn;
} knead_frame;

typedef struct kneader {
    glaise_clay *clay;
    size_t count;
    press press;
    drag carrying; ///< laid only while there are no grips
    void *grab;    ///< the grab brush's state, while there are
    size_t grip_count;
    glaise_shape grips[KNEAD_GRIPS];
    knead_trail *trails;
    knead_frame *frames;
    glaise_shape *poses; ///< three for each tool
} kneader;

/// The caller has begun an edit. Release it even on failure. False if memory ran out.
bool kneader_create(kneader *k, glaise_clay *clay, size_t tool_count);

void kneader_release(kneader *k);

glaise_status kneader_press(kneader *k, const knead_tool *tools, const glaise_monitor *monitor,
                            glaise_error *error);

/// Commits what has been dragged, and takes hold with these grips, if any, in place of the old.
/// `held` tells which found clay to hold.
glaise_status kneader_grip(kneader *k, const glaise_shape *grips, size_t count, bool *held,
                           const glaise_monitor *monitor, glaise_error *error);

/// Moves the grips.
glaise_status kneader_pull(kneader *k, const glaise_shape *grips, const glaise_monitor *monitor,
                           glaise_error *error);

/// Adds a capsule of plain clay, except where these other capsules are.
glaise_status kneader_add(kneader *k, const glaise_shape *shape, const glaise_shape *tools,
                          size_t count, const glaise_monitor *monitor, glaise_error *error);

/// Commits what has been dragged, and goes on with the same grips.
glaise_status kneader_commit(kneader *k, const glaise_monitor *monitor, glaise_error *error);

/// The drag through which the clay is shown.
drag *kneader_drag(kneader *k);
