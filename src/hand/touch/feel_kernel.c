#include "base/wide.h"
#include "hand/touch/feel.h"

enum { STACK = 18 * 7 + 1 }; // a walk of the tree

enum { PREFETCHED_LINES = 4 }; // a branch, or a leaf as far as its first dots

typedef struct segment {
    wide3 start, along;
    float per_squared_length;
} segment;

WIDE_INLINE wide3 splat(glaise_vec3 v) {
    return wide3_splat((const float[3]){(float)v.x, (float)v.y, (float)v.z});
}

WIDE_INLINE segment segment_between(glaise_vec3 from, glaise_vec3 to) {
    glaise_vec3 along = glaise_vec3_sub(to, from);
    return (segment){splat(from), splat(along),
                     (float)(1 / (glaise_vec3_dot(along, along) + 1e-9))};
}

WIDE_INLINE wide3 load_points(const float at[][DOT_LANES]) {
    return (wide3){wide_load(at[0]), wide_load(at[1]), wide_load(at[2])};
}

// From points to the nearest point of the segment, which lies at `*t`.
WIDE_INLINE wide3 towards(const segment *s, wide3 points, wide *t) {
    wide3 offset = wide3_sub(points, s->start);
    *t = wide_clamp(wide3_dot(offset, s->along) * s->per_squared_length, 0, 1);
    return wide3_sub(wide3_scale(s->along, *t), offset);
}

WIDE_INLINE wide squared_distances(const segment *s, const float at[][DOT_LANES]) {
    wide t;
    wide3 away = towards(s, load_points(at), &t);
    return wide3_dot(away, away);
}

WIDE_INLINE double total(wide v) {
    return ((v[0] + v[4]) + (v[2] + v[6])) + ((v[1] + v[5]) + (v[3] + v[7]));
}

WIDE_INLINE glaise_vec3 total3(wide3 v) {
    return (glaise_vec3){total(v.x), total(v.y), total(v.z)};
}

typedef struct walk {
    const relief_node *stack[STACK];
    int count;
} walk;

// The next leaf that may lie within `radius` of the segment, or NULL.
WIDE_INLINE const relief_node *next_leaf(walk *w, const segment *s, float radius) {
    while (w->count > 0) {
        const relief_node *node = w->stack[--w->count];
        if (node->fine_count) {
            return node;
        }
        wide reach = wide_at_least(wide_load(node->balls[3]) + radius, 0);
        for (unsigned near = wide_bits(squared_distances(s, node->balls) < reach * reach); near;
             near &= near - 1) {
            const relief_node *child = w->stack[w->count++] = node->children[__builtin_ctz(near)];
            // A new snapshot is in no cache.
            for (size_t line = 0; line < PREFETCHED_LINES; line++) {
                __builtin_prefetch((const char *)child + 64 * line);
            }
        }
    }
    return NULL;
}

void KERNEL(feel_nearby)(const relief_node *root, const bone *b, double margin, nearby *found) {
    segment s = segment_between(b->ends[0], b->ends[1]);
    float radius = (float)(b->radius + margin);
    int count = 0;
    walk w;
    w.stack[0] = root;
    w.count = root != NULL;
    for (const relief_node *leaf; (leaf = next_leaf(&w, &s, radius));) {
        for (uint32_t i = 0; i < leaf->fine_count && count < MOST_NEARBY; i++) {
            found->groups[count] = &leaf->groups[i];
            count += wide_bits(squared_distances(&s, leaf->groups[i].at) < radius * radius) != 0;
        }
    }
    found->ends[0] = b->ends[0];
    found->ends[1] = b->ends[1];
    found->count = count;
    found->valid = true;
}

typedef struct wide_load_sums {
    wide energy;
    wide3 forces[2];
    wide stiffness[3][6];
} wide_load_sums;

// The stiffness is the secant's, so that each step of a solver lowers the energy, yielding or not.
WIDE_INLINE void add_dots(wide_load_sums *sum, pad_law law, wide area, wide depth, wide3 normal,
                          wide t) {
    wide secant = wide_splat(law.stiffness);
    wide energy = 0.5F * law.stiffness * depth * depth;
    if (law.yield < INFINITY) {
        float elastic = law.yield / (law.stiffness - law.drag);
        wide past = wide_at_least(depth - elastic, 0);
        energy -= 0.5F * (law.stiffness - law.drag) * past * past;
        secant = law.drag + law.yield / wide_at_least(depth, elastic);
    }
    sum->energy += area * energy;
    wide3 pushed = wide3_scale(normal, area * secant);
    wide3 force = wide3_scale(pushed, depth);
    sum->forces[0] = wide3_add(sum->forces[0], force);
    sum->forces[1] = wide3_add(sum->forces[1], wide3_scale(force, t));
    wide parts[6] = {pushed.x * normal.x, pushed.y * normal.y, pushed.z * normal.z,
                     pushed.x * normal.y, pushed.x * normal.z, pushed.y * normal.z};
#pragma GCC unroll 6
    for (int i = 0; i < 6; i++) {
        sum->stiffness[0][i] += parts[i];
        sum->stiffness[1][i] += parts[i] * t;
        sum->stiffness[2][i] += parts[i] * t * t;
    }
}

void KERNEL(feel_load)(const nearby *near, const bone *b, pad_law law, bone_load *load) {
    segment s = segment_between(b->ends[0], b->ends[1]);
    float radius = (float)b->radius;
    wide_load_sums sum = {0};
    *load = (bone_load){0};
    for (int i = 0; i < near->count; i++) {
        wide t;
        wide3 away = towards(&s, load_points(near->groups[i]->at), &t);
        wide squared = wide3_dot(away, away);
        wide_int inside = squared < radius * radius;
        if (wide_bits(inside)) {
            wide distance = wide_sqrt(squared + 1e-12F);
            add_dots(&sum, law, wide_keep(inside, wide_load(near->groups[i]->area)),
                     radius - distance, wide3_scale(away, 1.0F / distance), t);
            load->any = true;
        }
    }
    if (load->any) {
        load->energy = total(sum.energy);
        load->forces[0] = total3(sum.forces[0]);
        load->forces[1] = total3(sum.forces[1]);
        for (int i = 0; i < 18; i++) {
            load->stiffness[i / 6][i % 6] = total(sum.stiffness[i / 6][i % 6]);
        }
    }
}

nearest_dot KERNEL(feel_nearest)(const nearby *near, const bone *b) {
    const float nearly = 0.6F; // millimetres farther than the nearest
    segment s = segment_between(b->ends[0], b->ends[1]);
    nearest_dot found = {0};
    float least = INFINITY;
    for (int i = 0; i < near->count; i++) {
        const dots *group = near->groups[i];
        wide squared = squared_distances(&s, group->at);
        for (int lane = 0; lane < DOT_LANES && wide_bits(squared < least); lane++) {
            if (squared[lane] < least) {
                least = squared[lane];
                found.point =
                    (glaise_vec3){group->at[0][lane], group->at[1][lane], group->at[2][lane]};
            }
        }
    }
    least = sqrtf(least);
    wide3 normal = {{0}, {0}, {0}};
    for (int i = 0; i < near->count; i++) {
        wide t;
        wide3 away = towards(&s, load_points(near->groups[i]->at), &t);
        wide weight = wide_at_least(least + nearly - wide3_norm(away), 0);
        normal = wide3_add(normal,
                           wide3_scale(away, weight * weight * wide_load(near->groups[i]->area)));
    }
    found.gap = least - b->radius;
    found.normal = glaise_vec3_normalize(total3(normal));
    return found;
}

// The kernel is (1 - d^2 / reach^2)^2, whose integral over a plane has a closed form.
widened KERNEL(feel_widened)(const relief_node *root, glaise_vec3 point, double reach,
                             double touching) {
    segment s = segment_between(point, point);
    float per_area = (float)(1 / (reach * reach));
    wide density = {0};
    wide3 gradient = {{0}, {0}, {0}};
    wide3 outward = gradient;
    walk w;
    w.stack[0] = root;
    w.count = root != NULL;
    for (const relief_node *leaf; (leaf = next_leaf(&w, &s, (float)reach));) {
        for (uint32_t i = 0; i < leaf->coarse_count; i++) {
            const dots *group = &leaf->groups[leaf->fine_count + i];
            wide3 offset = wide3_sub(load_points(group->at), s.start);
            wide falloff = wide_at_least(1.0F - wide3_dot(offset, offset) * per_area, 0);
            wide weight = falloff * wide_load(group->area);
            density += weight * falloff;
            outward = wide3_add(
                outward, wide3_scale(load_points(group[leaf->coarse_count].at), falloff * falloff));
            gradient = wide3_add(gradient, wide3_scale(offset, weight));
        }
    }
    double left = 1 - touching * touching / (reach * reach);
    double flat = GLAISE_PI / 3 * reach * reach * left * left * left;
    return (widened){total(density) / flat,
                     glaise_vec3_scale(total3(gradient), 4 / (reach * reach * flat)),
                     glaise_vec3_scale(total3(outward), 1 / (total(density) + 1e-20))};
}
