// Which triangles of two meshes cross. A box of one tree is tested against the eight children of a
// box of the other, along the axes of both; the larger box is the one opened.
#include "physics/collide/collider.h"

// As shares of the scene's size: what floats may lose, and what doubles may.
static const double BOX_SLACK = 2e-6, PLANE_SLACK = 1e-14;

typedef struct box {
    float center[3], half_size[3];
    uint32_t child;
} box;

// One mesh, and how the other lies in its frame.
typedef struct side {
    const glaise_collider *collider;
    float axes[3][3], lengths[3][3], origin[3]; ///< `lengths` are the axes without their signs
} side;

typedef struct search {
    side sides[2];
    placing b_in_a, a_in_world;
    float slack;
    double size;
    bool (*found)(void *user, const glaise_crossing *pair);
    void *user;
    size_t count;
} search;

typedef struct triangle {
    glaise_vec3 corners[3], normal;
    double heights[3]; ///< over the other triangle's plane
} triangle;

// False if all of `t` is on one side.
static bool measure_heights(triangle *t, triangle *other, double size) {
    other->normal = glaise_vec3_cross(glaise_vec3_sub(other->corners[1], other->corners[0]),
                                      glaise_vec3_sub(other->corners[2], other->corners[0]));
    double zero = PLANE_SLACK * size *
                  (fabs(other->normal.x) + fabs(other->normal.y) + fabs(other->normal.z));
    int above = 0, below = 0;
    for (int i = 0; i < 3; i++) {
        double height =
            glaise_vec3_dot(other->normal, glaise_vec3_sub(t->corners[i], other->corners[0]));
        above += height > zero;
        below += height < -zero;
        t->heights[i] = fabs(height) > zero ? height : 0;
    }
    return above < 3 && below < 3 && zero > 0;
}

// Where a triangle meets the other's plane, in order along their common line.
static void cut(const triangle *t, glaise_vec3 line, glaise_vec3 ends[2], double along[2]) {
    along[0] = INFINITY;
    along[1] = -INFINITY;
    ends[0] = ends[1] = t->corners[0];
    for (int i = 0; i < 3; i++) {
        double here = t->heights[i], next = t->heights[(i + 1) % 3];
        if (here == 0 || here * next < 0) {
            glaise_vec3 point = glaise_vec3_lerp(t->corners[i], t->corners[(i + 1) % 3],
                                                 here == 0 ? 0 : here / (here - next));
            double at = glaise_vec3_dot(point, line);
            ends[0] = at < along[0] ? point : ends[0];
            ends[1] = at > along[1] ? point : ends[1];
            along[0] = at < along[0] ? at : along[0];
            along[1] = at > along[1] ? at : along[1];
        }
    }
}

static bool lies_flat(const triangle *t) {
    return t->heights[0] == 0 && t->heights[1] == 0 && t->heights[2] == 0;
}

// Moeller, "A fast triangle-triangle intersection test", 1997.
static bool triangles_cross(triangle *a, triangle *b, double size, glaise_vec3 shared[2]) {
    if (!measure_heights(a, b, size) || !measure_heights(b, a, size)) {
        return false;
    }
    if (lies_flat(a) || lies_flat(b)) {
        convex first = convex_from_points(a->corners, 3, 0),
               second = convex_from_points(b->corners, 3, 0);
        return convex_flat_overlap(&first, &second, a->normal, shared);
    }
    glaise_vec3 line = glaise_vec3_cross(a->normal, b->normal), of_a[2], of_b[2];
    double along_a[2], along_b[2];
    cut(a, line, of_a, along_a);
    cut(b, line, of_b, along_b);
    shared[0] = along_a[0] > along_b[0] ? of_a[0] : of_b[0];
    shared[1] = along_a[1] < along_b[1] ? of_a[1] : of_b[1];
    return along_a[0] <= along_b[1] && along_b[0] <= along_a[1];
}

// False to stop.
static bool try_triangles(search *s, uint32_t of_a, uint32_t of_b) {
    triangle a, b;
    for (int i = 0; i < 3; i++) {
        a.corners[i] = mesh_corner(s->sides[0].collider->mesh, of_a, i);
        b.corners[i] = placing_apply(&s->b_in_a, mesh_corner(s->sides[1].collider->mesh, of_b, i));
    }
    glaise_vec3 shared[2];
    if (!triangles_cross(&a, &b, s->size, shared)) {
        return true;
    }
    s->count++;
    const glaise_crossing pair = {of_a, of_b, placing_apply(&s->a_in_world, shared[0]),
                                  placing_apply(&s->a_in_world, shared[1])};
    return s->found && s->found(s->user, &pair);
}

// Plain loops over the lanes, which the compiler makes into vector code for any processor. Gives a
// bit for each child that may meet the box, and the room by which each does so.
static unsigned test_children(const side *own, const wide_node *node, const box *other, float slack,
                              float room[restrict WIDE_CHILDREN]) {
    float center[3], reach[3];
    for (int k = 0; k < 3; k++) {
        center[k] = own->origin[k];
        reach[k] = 0;
        for (int j = 0; j < 3; j++) {
            center[k] += own->axes[j][k] * other->center[j];
            reach[k] += own->lengths[j][k] * other->half_size[j];
        }
    }
#pragma GCC unroll 1
    for (int lane = 0; lane < WIDE_CHILDREN; lane++) {
        float least = INFINITY, offset[3];
        for (int k = 0; k < 3; k++) {
            offset[k] = node->center[k][lane] - center[k];
            float overlap = node->half_size[k][lane] + reach[k] - fabsf(offset[k]);
            least = least < overlap ? least : overlap;
        }
        for (int j = 0; j < 3; j++) {
            const float *axis = own->axes[j], *length = own->lengths[j];
            float overlap = other->half_size[j] + length[0] * node->half_size[0][lane] +
                            length[1] * node->half_size[1][lane] +
                            length[2] * node->half_size[2][lane] -
                            fabsf(axis[0] * offset[0] + axis[1] * offset[1] + axis[2] * offset[2]);
            least = least < overlap ? least : overlap;
        }
        room[lane] = least;
    }
    unsigned bits = 0;
    for (int lane = 0; lane < WIDE_CHILDREN; lane++) {
        bits |= (unsigned)(room[lane] >= -slack) << lane;
    }
    return bits;
}

static box child_box(const wide_node *node, int lane) {
    return (box){{node->center[0][lane], node->center[1][lane], node->center[2][lane]},
                 {node->half_size[0][lane], node->half_size[1][lane], node->half_size[2][lane]},
                 node->child[lane]};
}

static float girth(const box *b) {
    return b->child & WIDE_TRIANGLE ? -1 : b->half_size[0] + b->half_size[1] + b->half_size[2];
}

// False to stop.
static bool descend(search *s, const box *a, const box *b) {
    if (a->child & b->child & WIDE_TRIANGLE) {
        return try_triangles(s, a->child & ~WIDE_TRIANGLE, b->child & ~WIDE_TRIANGLE);
    }
    bool opens_b = girth(b) > girth(a);
    const side *own = &s->sides[opens_b];
    const wide_node *node = own->collider->wide.items + (opens_b ? b : a)->child;
    float room[WIDE_CHILDREN];
    unsigned left = test_children(own, node, opens_b ? a : b, s->slack, room);
    while (left) {
        int lane = __builtin_ctz(left);
        // For yes or no, the deepest overlap is the likeliest to end the search.
        for (unsigned rest = s->found ? 0 : left & (left - 1); rest; rest &= rest - 1) {
            lane = room[__builtin_ctz(rest)] > room[lane] ? __builtin_ctz(rest) : lane;
        }
        left &= ~(1U << lane);
        box child = child_box(node, lane);
        if (!descend(s, opens_b ? a : &child, opens_b ? &child : b)) {
            return false;
        }
    }
    return true;
}

static side make_side(const glaise_collider *collider, const placing *other) {
    side made = {
        .collider = collider,
        .origin = {(float)other->origin.x, (float)other->origin.y, (float)other->origin.z}};
    const glaise_vec3 axes[3] = {other->axes.x, other->axes.y, other->axes.z};
    for (int j = 0; j < 3; j++) {
        const float axis[3] = {(float)axes[j].x, (float)axes[j].y, (float)axes[j].z};
        for (int k = 0; k < 3; k++) {
            made.axes[j][k] = axis[k];
            made.lengths[j][k] = fabsf(axis[k]);
        }
    }
    return made;
}

size_t glaise_collide_triangles(const glaise_collider *a, glaise_pose pose_a,
                                const glaise_collider *b, glaise_pose pose_b,
                                bool (*found)(void *user, const glaise_crossing *pair),
                                void *user) {
    double size = a->swing + b->swing;
    if (!a->mesh || !b->mesh || !pose_is_finite(pose_a) || !pose_is_finite(pose_b) ||
        glaise_vec3_distance(pose_a.position, pose_b.position) > 2 * size) {
        return 0;
    }
    placing a_in_world = placing_from_pose(pose_a), b_in_world = placing_from_pose(pose_b);
    placing b_in_a = placing_within(&b_in_world, &a_in_world);
    placing a_in_b = placing_within(&a_in_world, &b_in_world);
    search s = {.sides = {make_side(a, &b_in_a), make_side(b, &a_in_b)},
                .b_in_a = b_in_a,
                .a_in_world = a_in_world,
                .slack = (float)(BOX_SLACK * size),
                .size = size,
                .found = found,
                .user = user};
    box whole_a = child_box(a->wide.items, 0), whole_b = child_box(b->wide.items, 0);
    descend(&s, &whole_a, &whole_b);
    return s.count;
}
