#include "import/import.h"
#include "support/colour.h"
#include "support/samples.h"

#include <stdio.h>

static const char *const NAMES[] = {"a.ply", "a.obj", "a.3mf", "a.glb"};
enum { NAME_COUNT = sizeof NAMES / sizeof *NAMES };

static const double HALF_A_BYTE = 0.5001 / 255;

static void save_everywhere(glaise_clay *clay) {
    glaise_mesh *mesh = into_mesh(clay);
    for (size_t i = 0; i < NAME_COUNT; i++) {
        CHECK_OK(glaise_mesh_save(mesh, NAMES[i], NULL, &test_error));
    }
    glaise_mesh_destroy(mesh);
}

static glaise_mesh *load(const char *path) {
    glaise_mesh *mesh;
    CHECK_OK(import_mesh(test_context, path, GLAISE_UP_USUAL, NULL, &mesh, &test_error));
    return mesh;
}

TEST(colours_come_back_from_every_format_on_a_closed_mesh) {
    save_everywhere(make_two_colour_ball(test_context, 8));
    for (size_t i = 0; i < NAME_COUNT; i++) {
        glaise_mesh *mesh = load(NAMES[i]);
        check_watertight(mesh);
        check_two_colours(mesh, 2, HALF_A_BYTE);
        glaise_mesh_destroy(mesh);
    }
}

// assimp's OBJ shows the numbers as it found them: glTF's are linear. Its release 5.2 passes over a
// 3MF's <colorgroup>, and can only tell that the file opens.
TEST(assimp_finds_the_colours_that_were_written) {
    save_everywhere(make_two_colour_ball(test_context, 8));
    for (size_t i = 0; i < NAME_COUNT; i++) {
        char command[64];
        snprintf(command, sizeof command, "assimp export %s judged.obj", NAMES[i]);
        free(output_of(command).items);
        bool is_gltf = strstr(NAMES[i], "glb");
        glaise_colour blue = is_gltf ? (glaise_colour){0, 0.0331, 0.6038} : BLUE;
        glaise_mesh *mesh = load("judged.obj");
        bool is_judged = glaise_mesh_colours(mesh) || !strstr(NAMES[i], "3mf");
        for (size_t v = 0; is_judged && v < glaise_mesh_vertex_count(mesh); v++) {
            double x = position_of(mesh, v).x * (is_gltf ? 1000 : 1);
            REQUIRE(fabs(x) < 2 || colour_gap(colour_of(mesh, v), x > 0 ? RED : blue) < 1e-3);
        }
        glaise_mesh_destroy(mesh);
    }
}

TEST(plain_clay_is_still_plain_after_every_format) {
    save_everywhere(make_ball(6));
    glaise_load_def def = glaise_load_defaults();
    glaise_voxelise_def coarse = glaise_voxelise_defaults();
    coarse.cell = 1;
    def.voxelise = &coarse;
    for (size_t i = 0; i < NAME_COUNT; i++) {
        sample file = sample_read(NAMES[i]);
        REQUIRE(!memmem(file.items, file.count, "COLOR_0", 7) &&
                !memmem(file.items, file.count, "uchar red", 9));
        free(file.items);
        glaise_document *document;
        CHECK_OK(import_document(test_context, NAMES[i], &def, NULL, &document, &test_error));
        assert_int_equal(glaise_clay_layers(glaise_document_piece(document, 0)), 0);
        glaise_document_destroy(document);
    }
}

TEST(pieces_with_and_without_colour_are_written_together) {
    glaise_clay *pieces[] = {make_ball(3), make_clay(test_context, 1)};
    add_coloured(pieces[1], glaise_sphere(VEC(20, 0, 0), 3), 0, RED);
    glaise_document *document;
    CHECK_OK(glaise_document_create(test_context, &document, &test_error));
    for (size_t i = 0; i < 2; i++) {
        CHECK_OK(glaise_document_add_piece(document, NULL, pieces[i], &test_error));
        glaise_clay_destroy(pieces[i]);
    }
    CHECK_OK(glaise_document_save(document, "two.ply", NULL, NULL, &test_error));
    glaise_document_destroy(document);
    glaise_mesh *mesh = load("two.ply");
    for (size_t v = 0; v < glaise_mesh_vertex_count(mesh); v++) {
        CHECK_BELOW(colour_gap(colour_of(mesh, v), position_of(mesh, v).x > 10 ? RED : PLAIN),
                    1e-6);
    }
    glaise_mesh_destroy(mesh);
}

static void expect_last_colour(const char *path, sample file, glaise_colour expected) {
    glaise_mesh *mesh = sample_load(path, file);
    CHECK_BELOW(colour_gap(colour_of(mesh, 2), expected), 1e-4);
    glaise_mesh_destroy(mesh);
}

static sample ply_triangle(const char *type, const char *prefix, const char *colour) {
    sample s = sample_of("ply\nformat ascii 1.0\nelement vertex 3\n");
    sample_print(&s, "property %s %sblue\nproperty %s %sgreen\nproperty %s %sred\n", type, prefix,
                 type, prefix, type, prefix);
    sample_print(&s,
                 "property float x\nproperty float y\nproperty float z\nelement face 1\n"
                 "property list uchar int vertex_indices\nend_header\n"
                 "0 0 0 0 0 0\nnan 0 0 1 0 0\n%s 0 1 0\n3 0 1 2\n",
                 colour);
    return s;
}

TEST(colours_are_read_in_each_scale_that_programs_write) {
    expect_last_colour("a.ply", ply_triangle("uchar", "", "204 51 0"), BLUE);
    expect_last_colour("a.ply", ply_triangle("ushort", "diffuse_", "52428 13107 0"), BLUE);
    expect_last_colour("a.ply", ply_triangle("float", "", "0,8 0,2 0"), BLUE);
    expect_last_colour("a.ply", ply_triangle("float", "", "204 51 0"), BLUE);
    expect_last_colour("a.obj", sample_of("v 0 0 0\nv 1 0 0\nv 0 1 0 0 .2 .8 1\nf 1 2 3\n"), BLUE);
    expect_last_colour("a.obj", sample_of("v 0 0 0\nv 1 0 0\nv 0 1 0 0 51 204\nf 1 2 3\n"), BLUE);
    expect_last_colour("a.obj", sample_of("v 0 0 0 255 0 0\nv 1 0 0\nv 0 1 0 1\nf 1 2 3\n"), PLAIN);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_WORKSPACE(colours_come_back_from_every_format_on_a_closed_mesh),
        IN_WORKSPACE(assimp_finds_the_colours_that_were_written),
        IN_WORKSPACE(plain_clay_is_still_plain_after_every_format),
        IN_WORKSPACE(pieces_with_and_without_colour_are_written_together),
        IN_WORKSPACE(colours_are_read_in_each_scale_that_programs_write),
    };
    return RUN_TESTS(tests);
}
