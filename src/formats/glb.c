// Writing binary glTF 2.0: one mesh of matt clay, in metres.
#include "base/error.h"
#include "formats/bytes.h"
#include "formats/formats.h"
#include "formats/rows.h"
#include "mesh/colour.h"

#include <jansson.h>

enum {
    GLB_VERSION = 2,
    FILE_HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8,
    ROW_SIZE = 12, // of a position, a normal, a colour and a triangle alike
    JSON_ROOM = 4096,
    GL_UNSIGNED_INT = 5125,
    GL_FLOAT = 5126,
    GL_ARRAY_BUFFER = 34962,
    GL_ELEMENT_ARRAY_BUFFER = 34963,
};

static const double METRES_PER_MILLIMETRE = 0.001;

// Rounded as it is stored, since the stated bounds must be exact.
static glaise_vec3 in_metres(const glaise_mesh *mesh, size_t vertex) {
    glaise_vec3 p = glaise_vec3_scale(mesh_vertex(mesh, vertex), METRES_PER_MILLIMETRE);
    return (glaise_vec3){(float)p.x, (float)p.y, (float)p.z};
}

static char *store_position(char *out, const glaise_mesh *mesh, size_t vertex) {
    return store_point(out, in_metres(mesh, vertex));
}

static char *store_normal(char *out, const glaise_mesh *mesh, size_t vertex) {
    const float *n = mesh->normals + 3 * vertex;
    return store_point(out, (glaise_vec3){n[0], n[1], n[2]});
}

static char *store_colour(char *out, const glaise_mesh *mesh, size_t vertex) {
    return store_point(out, colour_in_linear(mesh->colours + 3 * vertex));
}

static json_t *describe_positions(const glaise_mesh *mesh) {
    glaise_vec3 min = in_metres(mesh, 0), max = min;
    for (size_t vertex = 1; vertex < mesh->vertex_count; vertex++) {
        min = glaise_vec3_min(min, in_metres(mesh, vertex));
        max = glaise_vec3_max(max, in_metres(mesh, vertex));
    }
    return json_pack("{si si sI ss s[fff] s[fff]}", "bufferView", 1, "componentType", GL_FLOAT,
                     "count", (json_int_t)mesh->vertex_count, "type", "VEC3", "min", min.x, min.y,
                     min.z, "max", max.x, max.y, max.z);
}

static json_t *describe_accessor(int view, int component, size_t count, const char *type) {
    return json_pack("{si si sI ss}", "bufferView", view, "componentType", component, "count",
                     (json_int_t)count, "type", type);
}

static json_t *describe_view(size_t first_row, size_t rows, int target) {
    return json_pack("{si sI sI si}", "buffer", 0, "byteOffset", (json_int_t)first_row * ROW_SIZE,
                     "byteLength", (json_int_t)rows * ROW_SIZE, "target", target);
}

static json_t *describe_mesh(json_t *attributes) {
    return json_pack("{ss s[{so si si}]}", "name", "clay", "primitives", "attributes", attributes,
                     "indices", 0, "material", 0);
}

// Without a material, viewers show polished metal. Its colour multiplies that of the vertices.
static json_t *describe_material(const glaise_mesh *mesh) {
    glaise_vec3 base = mesh->colours ? (glaise_vec3){1, 1, 1} : colour_in_linear(PLAIN_COLOUR);
    const double roughness = 0.85;
    return json_pack("{ss s{s[fffi] si sf}}", "name", "clay", "pbrMetallicRoughness",
                     "baseColorFactor", base.x, base.y, base.z, 1, "metallicFactor", 0,
                     "roughnessFactor", roughness);
}

static bool add_attribute(const glaise_mesh *mesh, const char *name, json_t *attributes,
                          json_t *accessors, json_t *views) {
    size_t number = json_array_size(views);
    size_t first_row = mesh->triangle_count + (number - 1) * mesh->vertex_count;
    return !json_object_set_new(attributes, name, json_integer((json_int_t)number)) &&
           !json_array_append_new(
               accessors, describe_accessor((int)number, GL_FLOAT, mesh->vertex_count, "VEC3")) &&
           !json_array_append_new(views,
                                  describe_view(first_row, mesh->vertex_count, GL_ARRAY_BUFFER));
}

// The buffer holds the triangles, the positions, any normals and any colours. NULL if memory ran
// out.
static json_t *describe(const glaise_mesh *mesh, size_t buffer_size) {
    size_t triangles = mesh->triangle_count, vertices = mesh->vertex_count;
    json_t *attributes = json_pack("{si}", "POSITION", 1);
    json_t *accessors =
        json_pack("[oo]", describe_accessor(0, GL_UNSIGNED_INT, 3 * triangles, "SCALAR"),
                  describe_positions(mesh));
    json_t *views = json_pack("[oo]", describe_view(0, triangles, GL_ELEMENT_ARRAY_BUFFER),
                              describe_view(triangles, vertices, GL_ARRAY_BUFFER));
    if (!views || (mesh->normals && !add_attribute(mesh, "NORMAL", attributes, accessors, views)) ||
        (mesh->colours && !add_attribute(mesh, "COLOR_0", attributes, accessors, views))) {
        json_decref(attributes);
        json_decref(accessors);
        json_decref(views);
        return NULL;
    }
    return json_pack("{s{ss ss} si s[{s[i]}] s[{ss si}] s[o] s[o] so so s[{sI}]}",         //
                     "asset", "version", "2.0", "generator", "Glaise",                     //
                     "scene", 0, "scenes", "nodes", 0, "nodes", "name", "clay", "mesh", 0, //
                     "meshes", describe_mesh(attributes),                                  //
                     "materials", describe_material(mesh), "accessors", accessors, "bufferViews",
                     views, "buffers", "byteLength", (json_int_t)buffer_size);
}

static glaise_status write_headers(const sink *out, size_t buffer_size, glaise_error *error) {
    char json[JSON_ROOM];
    memset(json, ' ', sizeof json);
    json_t *root = describe(out->mesh, buffer_size);
    size_t length = json_dumpb(root, json, sizeof json, JSON_COMPACT);
    json_decref(root);
    if (!length || length > sizeof json) {
        return fail_memory(error);
    }
    length = (length + 3) / 4 * 4;
    size_t total = FILE_HEADER_SIZE + 2 * CHUNK_HEADER_SIZE + length + buffer_size;
    if (total > UINT32_MAX) {
        return FAIL(error, GLAISE_ERROR_LIMIT,
                    "a GLB holds at most 4 GiB: ask for fewer triangles");
    }
    char headers[FILE_HEADER_SIZE + 2 * CHUNK_HEADER_SIZE + JSON_ROOM];
    char *end = store_u32(store_u32(store_text(headers, "glTF"), GLB_VERSION), (uint32_t)total);
    end = store_bytes(store_text(store_u32(end, (uint32_t)length), "JSON"), json, length);
    end = store_bytes(store_u32(end, (uint32_t)buffer_size), "BIN", sizeof "BIN");
    fwrite(headers, 1, (size_t)(end - headers), out->stream);
    return GLAISE_OK;
}

glaise_status glb_write(sink *out, glaise_error *error) {
    const glaise_mesh *mesh = out->mesh;
    size_t normals = mesh->normals ? mesh->vertex_count : 0;
    size_t colours = mesh->colours ? mesh->vertex_count : 0;
    out->row_count += normals + colours;
    TRY(write_headers(out, out->row_count * ROW_SIZE, error));
    TRY(sink_write_rows(out, mesh->triangle_count, store_indices, error));
    TRY(sink_write_rows(out, mesh->vertex_count, store_position, error));
    TRY(sink_write_rows(out, normals, store_normal, error));
    return sink_write_rows(out, colours, store_colour, error);
}
