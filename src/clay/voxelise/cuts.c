// Finding the faces that cut each other, by halving each block until it holds a few faces or one
// plain sheet.
#include "clay/voxelise/cuts.h"

#include "base/error.h"
#include "base/pool.h"
#include "base/sets.h"

#include <string.h>

enum { FEW_FACES = 12, BLOCKS_PER_TASK = 4 };

static const double SMALLEST_BOX = 0.5; // cells; faces that meet at a point never become few

typedef struct nearby_face {
    triangle triangle;
    glaise_vec3 normal;
    const face *face;
} nearby_face;

typedef struct seen_point {
    uint32_t point;
    uint32_t by; ///< 1 + a face that uses it, or 0 for a free slot
} seen_point;

typedef struct searcher {
    const skin *skin;
    ARRAY(nearby_face) nearby;
    ARRAY(uint32_t) stack; ///< for each box on the way down, its part of `nearby`
    ARRAY(seen_point) seen;
    ARRAY(uint32_t) sets;
    cut_list cuts;
    bool failed;
} searcher;

typedef struct search {
    const voxel_job *job;
    searcher *workers;
} search;

static bool slice(const triangle *by, const double heights[3], double level, segment *line) {
    int found = 0;
    for (int i = 0; i < 3; i++) {
        int next = (i + 1) % 3;
        if ((heights[i] > level) != (heights[next] > level)) {
            double share = (level - heights[i]) / (heights[next] - heights[i]);
            line->ends[found++ % 2] = glaise_vec3_lerp(by->corners[i], by->corners[next], share);
        }
    }
    return found > 0;
}

int cut_segments(const triangle *t, glaise_vec3 normal, const triangle *by, segment segments[2]) {
    double heights[3];
    for (int i = 0; i < 3; i++) {
        heights[i] = plane_height((plane){t->corners[0], normal}, by->corners[i]);
    }
    int count = 0;
    for (int side = -1; side <= 1; side += 2) {
        segment *line = &segments[count];
        bool on_face = slice(by, heights, side * HAIRLINE, line);
        // A cut along the face's edge, or just past it, still parts it from its neighbour.
        for (int i = 0; on_face && i < 3; i++) {
            glaise_vec3 inward = glaise_vec3_cross(normal, triangle_edge(t, i));
            on_face = segment_clip(line, (plane){t->corners[i], glaise_vec3_normalize(inward)},
                                   -2 * HAIRLINE);
        }
        for (int end = 0; on_face && end < 2; end++) {
            line->ends[end] =
                glaise_vec3_sub(line->ends[end], glaise_vec3_scale(normal, side * HAIRLINE));
        }
        count += on_face;
    }
    return count;
}

static bool are_neighbours(const face *a, const face *b) {
    bool share = false;
    for (int i = 0; i < 3; i++) {
        uint32_t p = a->corners[i];
        share |= (p == b->corners[0]) | (p == b->corners[1]) | (p == b->corners[2]);
    }
    return share && a->patch == b->patch;
}

static void test_cut(searcher *s, const nearby_face *a, const nearby_face *by) {
    const face *faces = s->skin->faces.items;
    segment segments[2];
    if (cut_segments(&a->triangle, a->normal, &by->triangle, segments) > 0) {
        cut found = {(uint32_t)(a->face - faces), (uint32_t)(by->face - faces)};
        s->failed |= !ARRAY_PUSH(&s->cuts, found);
    }
}

static void test_pairs(searcher *s, const uint32_t *members, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const nearby_face *a = &s->nearby.items[members[i]];
        glaise_bounds reach = bounds_grow(triangle_bounds(&a->triangle), 3 * HAIRLINE);
        for (size_t j = 0; j < i; j++) {
            const nearby_face *b = &s->nearby.items[members[j]];
            if (!are_neighbours(a->face, b->face) &&
                bounds_overlap(reach, triangle_bounds(&b->triangle))) {
                test_cut(s, a, b);
                test_cut(s, b, a);
            }
        }
    }
}

static bool face_one_way(const searcher *s, const uint32_t *members, size_t count) {
    const nearby_face *first = &s->nearby.items[members[0]];
    glaise_bounds normals = {first->normal, first->normal};
    for (size_t i = 1; i < count; i++) {
        const nearby_face *next = &s->nearby.items[members[i]];
        if (next->face->patch != first->face->patch) {
            return false;
        }
        normals.min = glaise_vec3_min(normals.min, next->normal);
        normals.max = glaise_vec3_max(normals.max, next->normal);
    }
    glaise_vec3 middle = glaise_vec3_add(normals.min, normals.max);
    for (size_t i = 0; i < count; i++) {
        if (glaise_vec3_dot(middle, s->nearby.items[members[i]].normal) <= 0) {
            return false;
        }
    }
    return true;
}

static bool are_connected(searcher *s, const uint32_t *members, size_t count) {
    size_t slots = 64;
    while (slots < 4 * count) {
        slots *= 2;
    }
    if (!ARRAY_RESERVE(&s->seen, slots) || !ARRAY_RESERVE(&s->sets, count)) {
        s->failed = true;
        return true;
    }
    memset(s->seen.items, 0, slots * sizeof *s->seen.items);
    sets_start(s->sets.items, count);
    for (uint32_t i = 0; i < count; i++) {
        for (int corner = 0; corner < 3; corner++) {
            uint32_t point = s->nearby.items[members[i]].face->corners[corner];
            size_t slot = (size_t)(point * UINT64_C(0x9E3779B97F4A7C15) >> 32) & (slots - 1);
            while (s->seen.items[slot].by && s->seen.items[slot].point != point) {
                slot = (slot + 1) & (slots - 1);
            }
            if (s->seen.items[slot].by) {
                sets_join(s->sets.items, i, s->seen.items[slot].by - 1);
            }
            s->seen.items[slot] = (seen_point){point, i + 1};
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (sets_find(s->sets.items, i) != 0) {
            return false;
        }
    }
    return true;
}

// The box's faces are the top of the stack, from `first` on.
static void search_box(searcher *s, glaise_bounds box, size_t first) {
    size_t end = s->stack.count;
    size_t count = end - first;
    const uint32_t *members = s->stack.items + first;
    // A connected sheet that faces one way cannot cross itself, short of being a spiral ramp
    // (Volino and Magnenat-Thalmann, 1994).
    if (count < 2 || (face_one_way(s, members, count) && are_connected(s, members, count))) {
        return;
    }
    double side = bounds_longest_side(box);
    if (count <= FEW_FACES || side <= SMALLEST_BOX) {
        test_pairs(s, members, count);
        return;
    }
    glaise_vec3 half = glaise_vec3_scale(bounds_longest_axis(box), side / 2);
    const glaise_bounds halves[2] = {{box.min, glaise_vec3_sub(box.max, half)},
                                     {glaise_vec3_add(box.min, half), box.max}};
    s->failed |= !ARRAY_RESERVE(&s->stack, end + count);
    for (int h = 0; h < 2 && !s->failed; h++) {
        glaise_bounds reach = bounds_grow(halves[h], 3 * HAIRLINE);
        for (size_t i = first; i < end; i++) {
            if (triangle_may_enter(&s->nearby.items[s->stack.items[i]].triangle, reach)) {
                s->stack.items[s->stack.count++] = s->stack.items[i];
            }
        }
        search_box(s, halves[h], end);
        s->stack.count = end;
    }
}

static void search_block(searcher *s, const block *b) {
    if (!ARRAY_RESERVE(&s->nearby, b->count) || !ARRAY_RESERVE(&s->stack, b->count)) {
        s->failed = true;
        return;
    }
    glaise_bounds box = blocks_space((int_box){b->at, b->at});
    s->stack.count = 0;
    for (uint32_t i = 0; i < b->count; i++) {
        triangle t = skin_triangle(s->skin, b->faces[i]);
        if (!triangle_may_enter(&t, bounds_grow(box, 3 * HAIRLINE))) {
            continue;
        }
        glaise_vec3 normal = triangle_normal(&t);
        if (glaise_vec3_dot(normal, normal) > 0) {
            s->nearby.items[i] = (nearby_face){t, normal, &s->skin->faces.items[b->faces[i]]};
            s->stack.items[s->stack.count++] = i;
        }
    }
    search_box(s, box, 0);
}

static int compare_cuts(const void *left, const void *right) {
    const cut *a = left;
    const cut *b = right;
    uint64_t key_a = (uint64_t)a->face << 32 | a->by;
    uint64_t key_b = (uint64_t)b->face << 32 | b->by;
    return (key_a > key_b) - (key_a < key_b);
}

static void drop_repeats(cut_list *cuts, size_t first) {
    if (cuts->count == first) {
        return;
    }
    qsort(cuts->items + first, cuts->count - first, sizeof *cuts->items, compare_cuts);
    size_t kept = first + 1;
    for (size_t i = kept; i < cuts->count; i++) {
        if (compare_cuts(&cuts->items[i], &cuts->items[kept - 1]) != 0) {
            cuts->items[kept++] = cuts->items[i];
        }
    }
    cuts->count = kept;
}

static void search_blocks(void *user, size_t begin, size_t end, int worker) {
    const search *all = user;
    searcher s = all->workers[worker]; // a copy, so that workers share no cache line
    s.skin = &all->job->skin;
    size_t first = s.cuts.count;
    for (size_t i = begin; i < end && !s.failed; i++) {
        search_block(&s, &all->job->blocks.blocks.items[i]);
    }
    drop_repeats(&s.cuts, first);
    all->workers[worker] = s;
}

glaise_status find_cuts(const voxel_job *job, cut_list *cuts) {
    search all = {job, calloc((size_t)job->context->threads, sizeof *all.workers)};
    if (!all.workers) {
        return fail_memory(job->error);
    }
    glaise_status status =
        parallel_for_monitored(job->context, job->blocks.blocks.count, BLOCKS_PER_TASK,
                               search_blocks, &all, "finding crossings", job->monitor, job->error);
    bool failed = false;
    for (searcher *s = all.workers; s < all.workers + job->context->threads; s++) {
        failed |= s->failed;
        for (size_t i = 0; i < s->cuts.count && !failed; i++) {
            failed = !ARRAY_PUSH(cuts, s->cuts.items[i]);
        }
        free(s->nearby.items);
        free(s->stack.items);
        free(s->seen.items);
        free(s->sets.items);
        free(s->cuts.items);
    }
    free(all.workers);
    drop_repeats(cuts, 0);
    return status == GLAISE_OK && failed ? fail_memory(job->error) : status;
}
