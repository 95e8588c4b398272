#include "clay/voxelise/sheets.h"

#include "base/sets.h"
#include "clay/voxelise/job.h"

#include <string.h>

typedef struct seen_point {
    uint32_t point;
    uint32_t by; ///< 1 + a face that uses it, or 0 for a free slot
} seen_point;

static size_t slots_for(size_t face_count) {
    size_t slots = 64;
    while (slots < 4 * face_count) {
        slots *= 2;
    }
    return slots;
}

bool neighbourhood_reserve(neighbourhood *n, size_t count) {
    return ARRAY_RESERVE(&n->faces, count) && ARRAY_RESERVE(&n->seen, slots_for(count)) &&
           ARRAY_RESERVE(&n->sets, count);
}

void neighbourhood_release(neighbourhood *n) {
    free(n->faces.items);
    free(n->seen.items);
    free(n->sets.items);
}

static bool face_one_way(const neighbourhood *n, const uint32_t *members, size_t count) {
    const nearby_face *first = &n->faces.items[members[0]];
    glaise_bounds normals = {first->normal, first->normal};
    for (size_t i = 1; i < count; i++) {
        const nearby_face *next = &n->faces.items[members[i]];
        if (next->face->patch != first->face->patch) {
            return false;
        }
        normals.min = glaise_vec3_min(normals.min, next->normal);
        normals.max = glaise_vec3_max(normals.max, next->normal);
    }
    glaise_vec3 middle = glaise_vec3_add(normals.min, normals.max);
    for (size_t i = 0; i < count; i++) {
        if (glaise_vec3_dot(middle, n->faces.items[members[i]].normal) <= 0) {
            return false;
        }
    }
    return true;
}

static bool are_connected(neighbourhood *n, const uint32_t *members, size_t count) {
    size_t slots = slots_for(count);
    memset(n->seen.items, 0, slots * sizeof *n->seen.items);
    sets_start(n->sets.items, count);
    for (uint32_t i = 0; i < count; i++) {
        for (int corner = 0; corner < 3; corner++) {
            uint32_t point = n->faces.items[members[i]].face->corners[corner];
            size_t slot = (size_t)(point * UINT64_C(0x9E3779B97F4A7C15) >> 32) & (slots - 1);
            while (n->seen.items[slot].by && n->seen.items[slot].point != point) {
                slot = (slot + 1) & (slots - 1);
            }
            if (n->seen.items[slot].by) {
                sets_join(n->sets.items, i, n->seen.items[slot].by - 1);
            }
            n->seen.items[slot] = (seen_point){point, i + 1};
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (sets_find(n->sets.items, i) != 0) {
            return false;
        }
    }
    return true;
}

// The plane comes from corners that are far apart, since a sliver's own normal is too rough.
static bool lie_in_one_plane(const neighbourhood *n, const uint32_t *members, size_t count) {
    const double roughly_parallel = 0.99;
    const nearby_face *first = &n->faces.items[members[0]];
    glaise_vec3 start = first->triangle.corners[0];
    glaise_vec3 along = glaise_vec3_sub(first->triangle.corners[1], start);
    glaise_vec3 other = glaise_vec3_sub(first->triangle.corners[2], start);
    along = glaise_vec3_dot(other, other) > glaise_vec3_dot(along, along) ? other : along;
    glaise_vec3 normal = {0, 0, 0};
    for (size_t i = 0; i < 3 * count; i++) {
        const nearby_face *f = &n->faces.items[members[i / 3]];
        if (fabs(glaise_vec3_dot(f->normal, first->normal)) < roughly_parallel) {
            return false;
        }
        other = glaise_vec3_cross(along, glaise_vec3_sub(f->triangle.corners[i % 3], start));
        normal = glaise_vec3_dot(other, other) > glaise_vec3_dot(normal, normal) ? other : normal;
    }
    normal = glaise_vec3_normalize(normal);
    for (size_t i = 0; i < 3 * count; i++) {
        glaise_vec3 corner = n->faces.items[members[i / 3]].triangle.corners[i % 3];
        if (fabs(glaise_vec3_dot(glaise_vec3_sub(corner, start), normal)) > HAIRLINE / 4) {
            return false;
        }
    }
    return true;
}

// A connected sheet that faces one way cannot cross itself, short of being a spiral ramp. Cloth
// simulators skip collision tests by the same rule.
bool cannot_cut_each_other(neighbourhood *n, const uint32_t *members, size_t count) {
    return (face_one_way(n, members, count) && are_connected(n, members, count)) ||
           lie_in_one_plane(n, members, count);
}
