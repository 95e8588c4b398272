#include "support/clay.h"
#include "support/samples.h"

#include <locale.h>
#include <stdio.h>
#include <time.h>

static const char *const NAMES[] = {"a.stl", "a.OBJ", "a.ply", "a.3mf", "a.glb"};
enum { NAME_COUNT = sizeof NAMES / sizeof *NAMES, READ_BY_THE_LIBRARY = 4 };

// Different along each axis, and away from the origin, so that any mix-up of axes shows.
static glaise_clay *make_lump(void) {
    glaise_clay *clay = make_clay(test_context, 0.7);
    add_shape(clay, glaise_ellipsoid(VEC(10, 20, 40), VEC(4, 6, 9)));
    return clay;
}

static glaise_mesh *save_lump(void) {
    glaise_clay *clay = make_lump();
    glaise_mesh *mesh = make_mesh(clay);
    glaise_clay_destroy(clay);
    for (size_t i = 0; i < NAME_COUNT; i++) {
        CHECK_OK(glaise_mesh_save(mesh, NAMES[i], NULL, &test_error));
    }
    return mesh;
}

static void expect_read_back_exactly(const glaise_mesh *mesh) {
    for (size_t i = 0; i < READ_BY_THE_LIBRARY; i++) {
        glaise_mesh *read = sample_load(NAMES[i], sample_read(NAMES[i]));
        assert_int_equal(glaise_mesh_triangle_count(read), glaise_mesh_triangle_count(mesh));
        for (size_t c = 0; c < 3 * glaise_mesh_triangle_count(mesh); c++) {
            glaise_vec3 before = position_of(mesh, glaise_mesh_indices(mesh)[c]);
            REQUIRE(glaise_vec3_distance(before, position_of(read, glaise_mesh_indices(read)[c])) ==
                    0);
        }
        glaise_mesh_destroy(read);
    }
}

TEST(every_corner_comes_back_exactly) {
    glaise_mesh *mesh = save_lump();
    expect_read_back_exactly(mesh);
    glaise_mesh_destroy(mesh);
}

// The first number after `label`.
static double figure(const sample *report, const char *label) {
    const char *at = strstr(report->items, label);
    if (!at) {
        check_failed(__FILE__, __LINE__, "no \"%s\" in: %s", label, report->items);
    }
    at += strlen(label);
    return strtod(at + strcspn(at, "-0123456789"), NULL);
}

TEST(admesh_finds_the_stl_whole_and_z_up) {
    glaise_mesh *mesh = save_lump();
    sample report = output_of("admesh a.stl");
    static const char *const repairs[] = {
        "Total disconnected facets", "Degenerate facets", "Edges fixed",
        "Facets reversed",           "Backwards edges",   "Normals fixed"};
    for (size_t i = 0; i < sizeof repairs / sizeof *repairs; i++) {
        CHECK_NEAR(figure(&report, repairs[i]), 0, 0);
    }
    CHECK_NEAR(figure(&report, "Number of parts"), 1, 0);
    CHECK_NEAR(figure(&report, "Volume"), glaise_mesh_volume(mesh), 0.1);
    CHECK_NEAR(figure(&report, "Min X"), 6, 0.1);
    CHECK_NEAR(figure(&report, "Min Y"), -49, 0.1);
    CHECK_NEAR(figure(&report, "Min Z"), 14, 0.1);
    free(report.items);
    glaise_mesh_destroy(mesh);
}

TEST(assimp_finds_each_format_in_its_own_axes_and_units) {
    static const glaise_vec3 lowest[NAME_COUNT] = {
        {6, -49, 14}, {6, 14, 31}, {6, 14, 31}, {6, -49, 14}, {0.006, 0.014, 0.031}};
    glaise_mesh *mesh = save_lump();
    for (size_t i = 0; i < NAME_COUNT; i++) {
        char command[64];
        snprintf(command, sizeof command, "assimp export %s judged.obj", NAMES[i]);
        free(output_of(command).items);
        glaise_mesh *judged = sample_load("judged.obj", sample_read("judged.obj"));
        assert_int_equal(glaise_mesh_triangle_count(judged), glaise_mesh_triangle_count(mesh));
        CHECK_BELOW(glaise_vec3_distance(glaise_mesh_bounds(judged).min, lowest[i]),
                    0.01 * lowest[i].x * 2);
        double volume = glaise_mesh_volume(mesh) * pow(lowest[i].x / 6, 3);
        CHECK_NEAR(check_watertight(judged).volume, volume, 1e-5 * volume);
        glaise_mesh_destroy(judged);
    }
    glaise_mesh_destroy(mesh);
}

static void use_german_locale_and_time(void) {
    free(output_of("localedef -i de_DE -f ISO-8859-1 ./commas").items);
    char *here = realpath(".", NULL);
    REQUIRE(here && setenv("LOCPATH", here, true) == 0 && setenv("TZ", "CET-1", true) == 0);
    free(here);
    tzset();
    REQUIRE(setlocale(LC_NUMERIC, "commas"));
    assert_string_equal(localeconv()->decimal_point, ",");
}

TEST(the_bytes_do_not_depend_on_the_locale_or_the_time) {
    glaise_mesh_destroy(save_lump());
    sample first[NAME_COUNT];
    for (size_t i = 0; i < NAME_COUNT; i++) {
        first[i] = sample_read(NAMES[i]);
    }
    use_german_locale_and_time();
    glaise_mesh *mesh = save_lump();
    expect_read_back_exactly(mesh);
    setlocale(LC_NUMERIC, "C");
    for (size_t i = 0; i < NAME_COUNT; i++) {
        sample_write("first", first[i]);
        REQUIRE(workspace_same_bytes("first", NAMES[i]));
    }
    glaise_mesh_destroy(mesh);
}

TEST(cancelling_stops_a_read_and_leaves_no_file_from_a_write) {
    glaise_mesh *mesh = save_lump(), *read;
    for (size_t i = 0; i < NAME_COUNT; i++) {
        if (i < READ_BY_THE_LIBRARY) {
            CHECK_FAILS(glaise_mesh_load(test_context, NAMES[i], GLAISE_UP_USUAL,
                                         &cancelling_monitor, &read, &test_error),
                        GLAISE_CANCELLED, NAMES[i]);
        }
        REQUIRE(remove(NAMES[i]) == 0);
        CHECK_FAILS(glaise_mesh_save(mesh, NAMES[i], &cancelling_monitor, &test_error),
                    GLAISE_CANCELLED, NAMES[i]);
    }
    assert_int_equal(workspace_count(), 0);
    glaise_mesh_destroy(mesh);
}

TEST(a_document_is_saved_as_its_surface_with_at_most_the_triangles_asked_for) {
    glaise_document *document;
    CHECK_OK(glaise_document_create(test_context, &document, &test_error));
    CHECK_FAILS(glaise_document_save(document, "a.stl", NULL, NULL, &test_error), GLAISE_ERROR_DATA,
                "a.stl: the piece is empty");
    assert_int_equal(workspace_count(), 0);
    glaise_clay *clay = make_lump();
    CHECK_OK(glaise_document_add_piece(document, NULL, clay, &test_error));
    glaise_save_def def = glaise_save_defaults();
    def.triangles = 200;
    CHECK_OK(glaise_document_save(document, "a.stl", &def, NULL, &test_error));
    glaise_mesh *mesh = sample_load("a.stl", sample_read("a.stl"));
    assert_in_range(glaise_mesh_triangle_count(mesh), 190, 200);
    CHECK_NEAR(check_watertight(mesh).volume, glaise_clay_volume(clay),
               0.02 * glaise_clay_volume(clay));
    glaise_mesh_destroy(mesh);
    glaise_clay_destroy(clay);
    glaise_document_destroy(document);
}

TEST(an_unknown_extension_is_refused_with_those_that_work) {
    static const char *const unwritable[] = {"a.fbx", "a.gltf", "a", "a.stl.gz", "a.stl/b", ""};
    for (size_t i = 0; i < sizeof unwritable / sizeof *unwritable; i++) {
        CHECK_FAILS(format_check_writable(unwritable[i], &test_error), GLAISE_ERROR_ARGUMENT,
                    "use one of .glaise, .stl, .obj, .ply, .3mf, .glb");
    }
    CHECK_FAILS(format_check_readable("a.step", &test_error), GLAISE_ERROR_ARGUMENT,
                ".gltf, .fbx, .dae");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_WORKSPACE(every_corner_comes_back_exactly),
        IN_WORKSPACE(admesh_finds_the_stl_whole_and_z_up),
        IN_WORKSPACE(assimp_finds_each_format_in_its_own_axes_and_units),
        IN_WORKSPACE(the_bytes_do_not_depend_on_the_locale_or_the_time),
        IN_WORKSPACE(cancelling_stops_a_read_and_leaves_no_file_from_a_write),
        IN_WORKSPACE(a_document_is_saved_as_its_surface_with_at_most_the_triangles_asked_for),
        IN_WORKSPACE(an_unknown_extension_is_refused_with_those_that_work),
    };
    return RUN_TESTS(tests);
}
