#include "view/props.h"

#include "base/error.h"

enum { PROP_KEY = 1 };

static bool same_hand(const glaise_hand_pose *a, const glaise_hand_pose *b) {
    glaise_quat p = a->wrist.rotation;
    glaise_quat q = b->wrist.rotation;
    bool same = a->side == b->side && a->size == b->size &&
                glaise_vec3_distance(a->wrist.position, b->wrist.position) == 0 && p.x == q.x &&
                p.y == q.y && p.z == q.z && p.w == q.w;
    for (int i = 0; i < GLAISE_HAND_JOINTS; i++) {
        same &= a->angles[i] == b->angles[i];
    }
    return same;
}

glaise_status hand_prop_update(hand_prop *prop, const view_hand *hand, view_counts *counts,
                               glaise_error *error) {
    if (prop->skin == hand->skin && same_hand(&prop->pose, &hand->pose)) {
        return GLAISE_OK;
    }
    const glaise_mesh *mesh = glaise_skin_unposed(hand->skin);
    size_t count = glaise_mesh_vertex_count(mesh);
    float *floats = array_allocate(count, 6 * sizeof(float));
    if (!floats) {
        return fail_memory(error);
    }
    glaise_patch patch = {.key = PROP_KEY,
                          .vertex_count = count,
                          .triangle_count = glaise_mesh_triangle_count(mesh),
                          .positions = floats,
                          .normals = floats + 3 * count,
                          .indices = glaise_mesh_indices(mesh),
                          .colours = glaise_mesh_colours(mesh)};
    glaise_status status =
        glaise_skin_pose_into(hand->skin, &hand->pose, floats, floats + 3 * count, error);
    if (status == GLAISE_OK) {
        status = pool_update(&prop->pool, &patch, 1, counts, error);
    }
    free(floats);
    prop->skin = status == GLAISE_OK ? hand->skin : NULL;
    prop->pose = hand->pose;
    return status;
}

// The head's outline from the middle of its top to the middle of its underside, in its own radii.
// Grooves help to centre the clay, and notches in the rim show the head turning.
static const struct outline_point {
    float out, up, normal_out, normal_up, grey;
    bool notched;
} OUTLINE[] = {
#define GROOVE(out)                                                                                \
    {(out)-0.007F, 0, 0, 1, 0.62F, false}, {out, -0.003F, 0, 1, 0.42F, false}, {                   \
        (out) + 0.007F, 0, 0, 1, 0.62F, false                                                      \
    }
    {0, 0, 0, 1, 0.62F, false},
    GROOVE(0.3F),
    GROOVE(0.5F),
    GROOVE(0.7F),
    GROOVE(0.88F),
#undef GROOVE
    {0.91F, 0, 0, 1, 0.62F, false},
    {0.915F, 0, 0, 1, 0.62F, true},
    {0.985F, 0, 0, 1, 0.62F, true},
    {1, -0.015F, 1, 0, 0.62F, true},
    {1, -0.06F, 1, 0, 0.56F, true},
    {0.985F, -0.075F, 0, -1, 0.5F, false},
    {0, -0.075F, 0, -1, 0.5F, false},
};

enum { RINGS = sizeof OUTLINE / sizeof *OUTLINE, SECTORS = 192, SECTORS_PER_NOTCH = 24 };

typedef struct head_mesh {
    float positions[RINGS * SECTORS][3], normals[RINGS * SECTORS][3], colours[RINGS * SECTORS][3];
    uint32_t indices[(RINGS - 1) * SECTORS][6];
} head_mesh;

static void set_three(float to[3], float x, float y, float z) {
    to[0] = x;
    to[1] = y;
    to[2] = z;
}

static void turn_outline(head_mesh *mesh, float radius) {
    for (uint32_t v = 0; v < RINGS * SECTORS; v++) {
        const struct outline_point *p = &OUTLINE[v / SECTORS];
        float angle = (float)(2 * GLAISE_PI * (v % SECTORS) / SECTORS);
        float x = cosf(angle);
        float z = sinf(angle);
        float grey = p->notched && v % SECTORS_PER_NOTCH < 2 ? 0.3F : p->grey;
        set_three(mesh->positions[v], radius * p->out * x, radius * p->up, radius * p->out * z);
        set_three(mesh->normals[v], p->normal_out * x, p->normal_up, p->normal_out * z);
        set_three(mesh->colours[v], grey, grey + 0.015F, grey + 0.04F);
        uint32_t next = v - v % SECTORS + (v + 1) % SECTORS;
        const uint32_t corners[6] = {v, next, next + SECTORS, v, next + SECTORS, v + SECTORS};
        for (int i = 0; i < 6 && v < (RINGS - 1) * SECTORS; i++) {
            mesh->indices[v][i] = corners[i];
        }
    }
}

glaise_status head_prop_update(head_prop *prop, double clay_radius, view_counts *counts,
                               glaise_error *error) {
    // A head that kept changing its size under the pot would be a distraction.
    if (prop->radius > clay_radius * 0.9 && prop->radius < clay_radius * 3) {
        return GLAISE_OK;
    }
    head_mesh *mesh = malloc(sizeof *mesh);
    if (!mesh) {
        return fail_memory(error);
    }
    double radius = 1.45 * clay_radius;
    turn_outline(mesh, (float)radius);
    glaise_patch patch = {.key = PROP_KEY,
                          .vertex_count = RINGS * SECTORS,
                          .triangle_count = 2 * (RINGS - 1) * SECTORS,
                          .positions = (const float *)mesh->positions,
                          .normals = (const float *)mesh->normals,
                          .indices = (const uint32_t *)mesh->indices,
                          .colours = (const float *)mesh->colours};
    glaise_status status = pool_update(&prop->pool, &patch, 1, counts, error);
    free(mesh);
    prop->radius = status == GLAISE_OK ? radius : 0;
    return status;
}
