// Placing the items of a 3MF build. The whole is measured first, since a few nested components
// can ask for billions of copies.
#include "base/error.h"
#include "formats/3mf/model.h"
#include "formats/formats.h"

#include <glaise/colour.h>

typedef struct building {
    model model;
    mesh_builder *mesh;
    bool left_some_out;
} building;

// Adds an object's size to `total`. A cycle shows as nesting without end.
static glaise_status measure(model *m, object_name name, int depth, model_size *total,
                             glaise_error *error) {
    model_object *object;
    TRY(model_find(m, name, &object, error));
    if (depth + object->size.depth > MAX_NESTING) {
        return FAIL(error, GLAISE_ERROR_DATA,
                    "the object %lld contains itself, or lies more than %d components deep: export "
                    "the model again",
                    (long long)name.id, MAX_NESTING);
    }
    if (!object->size.depth) {
        model_size size = {(double)object->vertices.count, (double)object->triangles.count, 1, 0};
        for (size_t i = 0; i < object->components.count; i++) {
            object_name part = m->components.items[object->components.first + i].target;
            TRY(measure(m, part, depth + 1, &size, error));
        }
        size.depth++;
        object->size = size;
    }
    total->vertices += object->size.vertices;
    total->triangles += object->size.triangles;
    total->placements += object->size.placements;
    total->depth = object->size.depth > total->depth ? object->size.depth : total->depth;
    return GLAISE_OK;
}

static glaise_vec3 place_vertex(const model *m, const model_object *object, const placement *where,
                                size_t vertex) {
    const float *p = m->stock.positions.items + 3 * (object->vertices.first + vertex);
    return placement_apply(where, (glaise_vec3){p[0], p[1], p[2]});
}

// Colours belong to corners, so a vertex is made for each colour that it has.
static glaise_status place_coloured(building *b, const model_object *object, const placement *where,
                                    size_t triangle, glaise_error *error) {
    const model *m = &b->model;
    bool backwards = placement_mirrors(where);
    for (size_t i = 0; i < 3; i++) {
        size_t corner = 3 * triangle + (backwards ? 2 - i : i);
        uint32_t hex =
            corner < m->colours.corners.count ? m->colours.corners.items[corner] : NO_COLOUR;
        glaise_colour colour = glaise_colour_from_hex(hex);
        builder_set_colour(
            b->mesh, hex == NO_COLOUR ? NULL : (const double[]){colour.r, colour.g, colour.b});
        TRY(builder_add_corner_at(
            b->mesh, place_vertex(m, object, where, m->stock.indices.items[corner]), error));
    }
    return builder_end_face(b->mesh, error);
}

static glaise_status place_mesh(building *b, const model_object *object, const placement *where,
                                glaise_error *error) {
    const model *m = &b->model;
    bool coloured = m->colours.corners.count > 0;
    size_t base = builder_vertex_count(b->mesh);
    for (size_t i = 0; !coloured && i < object->vertices.count; i++) {
        TRY(builder_add_vertex(b->mesh, place_vertex(m, object, where, i), error));
    }
    bool backwards = placement_mirrors(where);
    for (size_t i = 0; i < object->triangles.count; i++) {
        size_t triangle = object->triangles.first + i;
        if (m->hidden && m->hidden[triangle]) {
            b->left_some_out = true;
            continue;
        }
        TRY(coloured ? place_coloured(b, object, where, triangle, error)
                     : builder_add_face(b->mesh, m->stock.indices.items + 3 * triangle, 3, base,
                                        backwards, error));
    }
    return GLAISE_OK;
}

static glaise_status place(building *b, const model_reference *reference, const placement *outer,
                           glaise_error *error) {
    model_object *object;
    TRY(model_find(&b->model, reference->target, &object, error));
    if (!object->is_printed || reference->is_hidden) {
        b->left_some_out = true;
        return GLAISE_OK;
    }
    placement where = placement_within(outer, &reference->placement);
    TRY(place_mesh(b, object, &where, error));
    for (size_t i = 0; i < object->components.count; i++) {
        TRY(place(b, &b->model.components.items[object->components.first + i], &where, error));
    }
    return GLAISE_OK;
}

static glaise_status build(building *b, glaise_error *error) {
    model *m = &b->model;
    TRY(model_parse(m, error));
    TRY(model_sort(m, error));
    TRY(model_hide_modifiers(m, error));
    if (!m->items.count) {
        return FAIL(error, GLAISE_ERROR_DATA,
                    "its build is empty: put the model on the plate and export it unsliced");
    }
    model_size total = {0};
    for (size_t i = 0; i < m->items.count; i++) {
        TRY(measure(m, m->items.items[i].target, 0, &total, error));
    }
    if (total.placements > MAX_PLACEMENTS) {
        return FAIL(error, GLAISE_ERROR_LIMIT, TOO_MANY_PLACEMENTS, MAX_PLACEMENTS);
    }
    TRY(builder_reserve(b->mesh, total.vertices, total.triangles, error));
    placement unmoved = placement_scaling(1);
    for (size_t i = 0; i < m->items.count; i++) {
        TRY(place(b, &m->items.items[i], &unmoved, error));
    }
    return GLAISE_OK;
}

glaise_status threemf_read(input *file, mesh_builder *mesh, glaise_error *error) {
    building b = {.model.stock = builder_for(file), .mesh = mesh};
    TRY(package_open(file, &b.model.package, error));
    glaise_status status = build(&b, error);
    if (status == GLAISE_OK && b.left_some_out) {
        monitor_warn(file->monitor,
                     "%s: its supports, modifiers and negative volumes were left out", file->path);
    }
    free(b.model.objects.items);
    free(b.model.components.items);
    free(b.model.items.items);
    free(b.model.hidden);
    colours_release(&b.model.colours);
    builder_release(&b.model.stock);
    package_close(&b.model.package);
    return status;
}
