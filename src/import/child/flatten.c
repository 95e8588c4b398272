#include "base/error.h"
#include "formats/placement.h"
#include "import/child/child.h"
#include "mesh/colour.h"

#include <assimp/material.h>

#include <string.h>

static const double MILLIMETRES_PER_METRE = 1000, MILLIMETRES_PER_CENTIMETRE = 10;

typedef struct flattening {
    const struct aiScene *scene;
    mesh_builder *mesh;
    size_t placements;
    bool is_gltf;
    bool is_coloured;
} flattening;

static double scene_setting(const struct aiScene *scene, const char *name, double otherwise) {
    const struct aiMetadata *settings = scene->mMetaData;
    for (unsigned i = 0; settings && i < settings->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &settings->mValues[i];
        if (strcmp(settings->mKeys[i].data, name) == 0) {
            return entry->mType == AI_INT32    ? (double)*(const int32_t *)entry->mData
                   : entry->mType == AI_FLOAT  ? *(const float *)entry->mData
                   : entry->mType == AI_DOUBLE ? *(const double *)entry->mData
                                               : otherwise;
        }
    }
    return otherwise;
}

// An FBX states its unit in centimetres, and which of its axes point right, up and to the front.
static placement fbx_placement(const struct aiScene *scene, bool keep_axes) {
    static const char *const names[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    double unit = MILLIMETRES_PER_CENTIMETRE * scene_setting(scene, "UnitScaleFactor", 1);
    double turned[3][3] = {{0}};
    unsigned used = 0;
    for (int ours = 0; ours < 3; ours++) {
        double stated = scene_setting(scene, names[ours][0], ours);
        int theirs = stated >= 0 && stated < 3 ? (int)stated : ours;
        turned[theirs][ours] = scene_setting(scene, names[ours][1], 1) < 0 ? -unit : unit;
        used |= 1U << theirs;
    }
    const unsigned all_axes = 7;
    if (keep_axes || used != all_axes) {
        return placement_scaling(unit);
    }
    return (placement){{{turned[0][0], turned[0][1], turned[0][2]},
                        {turned[1][0], turned[1][1], turned[1][2]},
                        {turned[2][0], turned[2][1], turned[2][2]}},
                       {0, 0, 0}};
}

static placement node_placement(const struct aiNode *node, const placement *outer) {
    const struct aiMatrix4x4 *m = &node->mTransformation;
    placement own = {{{m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}},
                     {m->a4, m->b4, m->c4}};
    return placement_within(outer, &own);
}

// Linear. The materials of FBX and DAE are left out: most hold only their program's default grey.
static struct aiColor4D base_colour(const flattening *f, const struct aiMesh *mesh) {
    struct aiColor4D base = {1, 1, 1, 1};
    if (f->is_gltf && mesh->mMaterialIndex < f->scene->mNumMaterials) {
        aiGetMaterialColor(f->scene->mMaterials[mesh->mMaterialIndex], AI_MATKEY_COLOR_DIFFUSE,
                           &base);
    }
    return base;
}

// White is what a glTF says when it says nothing, or has a texture.
static bool has_any_colour(const flattening *f) {
    for (unsigned i = 0; i < f->scene->mNumMeshes; i++) {
        struct aiColor4D base = base_colour(f, f->scene->mMeshes[i]);
        if (f->scene->mMeshes[i]->mColors[0] || base.r != 1 || base.g != 1 || base.b != 1) {
            return true;
        }
    }
    return false;
}

static void choose_colour(const flattening *f, const struct aiMesh *mesh, struct aiColor4D base,
                          unsigned vertex) {
    struct aiColor4D own =
        mesh->mColors[0] ? mesh->mColors[0][vertex] : (struct aiColor4D){1, 1, 1, 1};
    double colour[3] = {own.r * base.r, own.g * base.g, own.b * base.b};
    for (int i = 0; i < 3; i++) {
        colour[i] =
            f->is_gltf ? colour_from_linear(colour_clamp(colour[i])) : colour_clamp(colour[i]);
    }
    builder_set_colour(f->mesh, f->is_gltf || mesh->mColors[0] ? colour : NULL);
}

// Validation has checked the indices. assimp repeats a vertex for each face or normal that it has,
// so corners are welded.
static glaise_status place_mesh(const flattening *f, const struct aiMesh *mesh,
                                const placement *where, glaise_error *error) {
    mesh_builder *out = f->mesh;
    bool backwards = placement_mirrors(where);
    struct aiColor4D base = base_colour(f, mesh);
    for (unsigned number = 0; number < mesh->mNumFaces; number++) {
        const struct aiFace *face = &mesh->mFaces[number];
        for (unsigned i = 0; face->mNumIndices >= 3 && i < face->mNumIndices; i++) {
            unsigned vertex = face->mIndices[backwards ? face->mNumIndices - 1 - i : i];
            struct aiVector3D p = mesh->mVertices[vertex];
            if (f->is_coloured) {
                choose_colour(f, mesh, base, vertex);
            }
            TRY(builder_add_corner_at(out, placement_apply(where, (glaise_vec3){p.x, p.y, p.z}),
                                      error));
        }
        TRY(builder_end_face(out, error));
    }
    return GLAISE_OK;
}

static glaise_status place_node(flattening *f, const struct aiNode *node, const placement *where,
                                int depth, glaise_error *error) {
    if (depth > MAX_NESTING) {
        return FAIL(error, GLAISE_ERROR_LIMIT,
                    "its nodes nest more than %d deep: export a simpler model", MAX_NESTING);
    }
    if (++f->placements > MAX_PLACEMENTS) {
        return FAIL(error, GLAISE_ERROR_LIMIT, TOO_MANY_PLACEMENTS, MAX_PLACEMENTS);
    }
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        TRY(place_mesh(f, f->scene->mMeshes[node->mMeshes[i]], where, error));
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        placement inner = node_placement(node->mChildren[i], where);
        TRY(place_node(f, node->mChildren[i], &inner, depth + 1, error));
    }
    return GLAISE_OK;
}

// assimp puts a DAE's unit and axes in the root's transform. Only some of its releases do so for an
// FBX, whose root has no transform of its own.
glaise_status flatten_scene(const struct aiScene *scene, foreign_kind kind, bool keep_axes,
                            mesh_builder *mesh, glaise_error *error) {
    if (!scene->mRootNode) {
        return GLAISE_OK;
    }
    placement metres = placement_scaling(MILLIMETRES_PER_METRE);
    placement root = kind == FOREIGN_FBX ? fbx_placement(scene, keep_axes)
                                         : node_placement(scene->mRootNode, &metres);
    flattening f = {.scene = scene, .mesh = mesh, .is_gltf = kind == FOREIGN_GLTF};
    f.is_coloured = has_any_colour(&f);
    return place_node(&f, scene->mRootNode, &root, 0, error);
}
