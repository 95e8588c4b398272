#include "support/samples.h"

static sample binary_box(const char *title, uint32_t stated_count) {
    sample s = {0};
    sample_print(&s, "%-80s", title);
    sample_whole(&s, stated_count, 4, false);
    for (int i = 0; i < 36; i++) {
        glaise_vec3 p = box_corner(box_triangle_corner(i));
        sample_bytes(&s, (char[12]){0}, i % 3 == 0 ? 12 : 0);
        sample_float(&s, p.x, 4, false);
        sample_float(&s, p.y, 4, false);
        sample_float(&s, p.z, 4, false);
        sample_whole(&s, 0, i % 3 == 2 ? 2 : 0, false);
    }
    return s;
}

static sample text_box(void) {
    sample s = sample_of("solid box\n");
    for (int i = 0; i < 36; i++) {
        glaise_vec3 p = box_corner(box_triangle_corner(i));
        sample_print(&s, "%s  vertex %e %e %e\n%s",
                     i % 3 == 0 ? "facet normal 0 0 0\n outer loop\n" : "", p.x, p.y, p.z,
                     i % 3 == 2 ? " endloop\nendfacet\n" : "");
    }
    sample_print(&s, "endsolid box\n");
    return s;
}

TEST(an_stl_is_z_up_and_welded) {
    glaise_mesh *mesh = sample_load("box.STL", binary_box("box", 12));
    assert_int_equal(glaise_mesh_vertex_count(mesh), BOX_CORNERS);
    expect_solid(mesh, BOX_VOLUME, VEC(1.5, 1.5, -31.5), VEC(21.5, 41.5, -1.5));
}

TEST(a_binary_stl_may_say_solid_lack_its_count_or_have_a_spare_byte) {
    expect_box("box.stl", binary_box("solid box\nfacet normal", 12));
    expect_box("box.stl", binary_box("box", 0));
    sample s = binary_box("solid", 12);
    sample_print(&s, "\n");
    expect_box("box.stl", s);
}

TEST(triangles_past_the_stated_count_give_a_warning) {
    glaise_mesh *mesh = sample_load("box.stl", binary_box("box", 10));
    assert_int_equal(glaise_mesh_triangle_count(mesh), 10);
    CHECK_HOLDS(last_warning, "box.stl: 100 bytes after its 10 triangles");
    glaise_mesh_destroy(mesh);
}

TEST(text_gives_the_same_box_however_it_is_spelt) {
    static const char *const changes[][2] = {
        {" box", ""},
        {" box", " pi\xE8"
                 "ce #2 of the vertex end facet"},
        {"end", "end "},
        {"vertex", "VERTEX"},
        {"\n", " "},
        {" ", "\t"},
        {".", ","},
        {"e+0", "E+00"},
        {"normal 0 0 0", "normal nan -1.#IND inf"},
        {" normal 0 0 0", ""},
        {"endfacet\n", "endfacet\nendsolid\nsolid next\n"},
        {"solid box\nf", "solid box\ncolor 1 0 0\nf"},
        {"endsolid box\n", ""},
    };
    for (size_t i = 0; i < sizeof changes / sizeof *changes; i++) {
        expect_box("box.stl", sample_replace(text_box(), changes[i][0], changes[i][1]));
    }
    expect_box_however_saved("box.stl", text_box());
}

TEST(a_bad_stl_is_refused_with_its_place_and_cause) {
    expect_refusal("a.stl", sample_of(""), GLAISE_ERROR_DATA, "the file is empty");
    expect_refusal("a.stl", sample_cut(binary_box("solid", 12), 70), GLAISE_ERROR_DATA,
                   "byte 614: the file is cut short");
    expect_refusal("a.stl", binary_box("box", UINT32_MAX), GLAISE_ERROR_DATA, "holds 12");
    expect_refusal("a.stl", sample_cut(text_box(), 200), GLAISE_ERROR_DATA, "cut short");
    expect_refusal("a.stl", sample_replace(text_box(), "4.150000e+01", "nan"), GLAISE_ERROR_DATA,
                   "line 5: \"nan\" is not a finite number");
    expect_refusal("a.stl", sample_of("solid\nfacet\nvertex 0 0 0\nendfacet\nendsolid\n"),
                   GLAISE_ERROR_DATA, "line 4: a facet has only 1");
    expect_refusal("a.stl", sample_of("<!DOCTYPE html>\n<p>Not found"), GLAISE_ERROR_DATA,
                   "a web page");
    sample s = binary_box("box", 12);
    memset(s.items + 84 + 50 + 12, 0xFF, 4);
    expect_refusal("a.stl", s, GLAISE_ERROR_DATA, "byte 134: a vertex is not a finite number");
}

TEST(no_cut_or_damage_goes_wrong) {
    expect_cuts_are_noticed("a.stl", binary_box("solid", 12), 1);
    expect_cuts_are_noticed("a.stl", text_box(), 1);
    expect_damage_is_survived("a.stl", binary_box("solid", 12), 300);
    expect_damage_is_survived("a.stl", text_box(), 600);
}

TEST(a_mesh_file_becomes_a_piece_named_after_it) {
    sample_write("pi\xE8"
                 "ce.v2.stl",
                 text_box());
    glaise_voxelise_def voxelise = glaise_voxelise_defaults();
    voxelise.cell = 1;
    glaise_load_def def = glaise_load_defaults();
    def.voxelise = &voxelise;
    glaise_document *document;
    CHECK_OK(glaise_document_load(test_context,
                                  "./pi\xE8"
                                  "ce.v2.stl",
                                  &def, NULL, &document, &test_error));
    assert_string_equal(glaise_document_piece_name(document, 0), "pi\xC3\xA8"
                                                                 "ce.v2");
    CHECK_NEAR(glaise_clay_volume(glaise_document_piece(document, 0)), BOX_VOLUME,
               0.01 * BOX_VOLUME);
    glaise_document_destroy(document);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_WORKSPACE(an_stl_is_z_up_and_welded),
        IN_WORKSPACE(a_binary_stl_may_say_solid_lack_its_count_or_have_a_spare_byte),
        IN_WORKSPACE(triangles_past_the_stated_count_give_a_warning),
        IN_WORKSPACE(text_gives_the_same_box_however_it_is_spelt),
        IN_WORKSPACE(a_bad_stl_is_refused_with_its_place_and_cause),
        IN_WORKSPACE(no_cut_or_damage_goes_wrong),
        IN_WORKSPACE(a_mesh_file_becomes_a_piece_named_after_it),
    };
    return RUN_TESTS(tests);
}
