// Cuts: the lines on a face at which it may pass from visible to buried.
//
// They are where other faces cross the planes a hairline before and behind it. Taking those planes
// in place of the face's own makes parts that touch no harder than parts that cross.
#pragma once

#include "clay/voxelise/job.h"

#include <glaise/geometry.h>

typedef struct segment {
    glaise_vec3 ends[2];
} segment;

typedef struct cut {
    uint32_t face, by;
} cut;

typedef ARRAY(cut) cut_list;

/// Its normal is unit length, which spares plane_height a square root.
typedef glaise_plane plane;

static inline double plane_height(plane p, glaise_vec3 point) {
    return glaise_vec3_dot(glaise_vec3_sub(point, p.point), p.normal);
}

/// Keeps the part that is more than `clearance` above a plane. False if there is none.
static inline bool segment_clip(segment *s, plane p, double clearance) {
    double a = plane_height(p, s->ends[0]) - clearance;
    double b = plane_height(p, s->ends[1]) - clearance;
    if ((a > 0) != (b > 0)) {
        s->ends[a > 0] = glaise_vec3_lerp(s->ends[0], s->ends[1], a / (a - b));
    }
    return a > 0 || b > 0;
}

/// The segments, at most two, that `by` draws on `t`, whose unit normal is given. They reach
/// `margin` past its edges.
int cut_segments(const triangle *t, glaise_vec3 normal, const triangle *by, double margin,
                 segment segments[2]);

/// Lists the cuts, sorted and without repeats. Free the list even on failure.
glaise_status find_cuts(const voxel_job *job, cut_list *cuts);

/// A face's `facing` at one point of it.
int8_t facing_at(const columns *c, glaise_vec3 point, glaise_vec3 normal);

typedef struct piece {
    triangle triangle;
    int8_t facing;
    bool cap;
} piece;

typedef ARRAY(piece) piece_list;

/// Divides a face along all its `cuts`. If it is alike all over, sets its `facing`; otherwise sets
/// that to 0 and appends its visible pieces. False if memory ran out.
bool divide_face(const voxel_job *job, const cut *cuts, size_t count, piece_list *pieces);
