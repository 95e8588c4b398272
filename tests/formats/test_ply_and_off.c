#include "support/samples.h"

static sample with_text_box(const char *header, const char *after_vertex, const char *after_face) {
    sample s = sample_of(header);
    for (int i = 0; i < BOX_CORNERS; i++) {
        sample_print(&s, "%g %g %g%s\n", box_corner(i).x, box_corner(i).y, box_corner(i).z,
                     after_vertex);
    }
    for (int i = 0; i < BOX_SIDES; i++) {
        const int *q = BOX_QUADS[i];
        sample_print(&s, "4 %d %d %d %d%s\n", q[0], q[1], q[2], q[3], after_face);
    }
    return s;
}

static sample text_ply(void) {
    return with_text_box("ply\nformat ascii 1.0\ncomment end_header\nelement vertex 8\n"
                         "property float x\nproperty float y\nproperty float z\nproperty float nx\n"
                         "element face 6\nproperty list uchar int vertex_indices\n"
                         "property list uchar float texcoord\nend_header\n",
                         " nan", " 2 0.5 0.5");
}

static sample text_off(void) {
    return with_text_box("OFF\n8 6 12\n", "", "");
}

// Faces come first, and their first byte is a line feed.
static sample binary_ply(bool big_endian, size_t real_size, const char *line_end) {
    const char *real = real_size == 4 ? "float32" : "double";
    sample s = {0};
    sample_print(&s,
                 "ply\nformat binary_%s_endian 1.0\nelement nothing 999999999999\nelement face 6\n"
                 "property uchar flags\nproperty list ushort int vertex_index\nelement vertex 8\n"
                 "property %s z\nproperty %s x\nproperty %s y\nproperty short red\nend_header\n",
                 big_endian ? "big" : "little", real, real, real);
    s = sample_replace(s, "\n", line_end);
    for (int i = 0; i < 4 * BOX_SIDES; i++) {
        sample_whole(&s, '\n', i % 4 == 0, big_endian);
        sample_whole(&s, 4, i % 4 == 0 ? 2 : 0, big_endian);
        sample_whole(&s, (uint64_t)BOX_QUADS[i / 4][i % 4], 4, big_endian);
    }
    for (int i = 0; i < BOX_CORNERS; i++) {
        sample_float(&s, box_corner(i).z, real_size, big_endian);
        sample_float(&s, box_corner(i).x, real_size, big_endian);
        sample_float(&s, box_corner(i).y, real_size, big_endian);
        sample_whole(&s, 0, 2, big_endian);
    }
    return s;
}

TEST(binary_ply_is_read_in_any_order_width_and_line_ending) {
    static const char *const endings[] = {"\n", "\r\n", "\r"};
    for (int variant = 0; variant < 12; variant++) {
        expect_box("a.ply", binary_ply(variant & 1, variant & 2 ? 8 : 4, endings[variant / 4]));
    }
}

TEST(text_ply_gives_the_box_however_it_is_saved) {
    expect_box_however_saved("a.ply", text_ply());
    expect_box("a.ply", sample_replace(text_ply(), ".", ","));
    expect_box("a.ply", sample_replace(text_ply(), "comment end_header", "Made by a scanner"));
}

TEST(triangle_strips_face_one_way) {
    sample s =
        sample_of("ply\nformat ascii 1.0\nelement vertex 4\nproperty int x\nproperty int y\n"
                  "property int z\nelement tristrips 1\nproperty list int int vertex_indices\n"
                  "end_header\n0 0 0\n0 6 0\n6 0 0\n0 0 6\n9 0 1 2 3 0 -1 0 3 1\n");
    expect_solid(sample_load("a.ply", s), 36, VEC(0, 0, 0), VEC(6, 6, 6));
}

TEST(a_bad_ply_is_refused_with_its_place_and_cause) {
    static const char *const cases[][3] = {
        {"ply\n", "", "does not start with \"ply\""},
        {"ascii", "morse", "line 2: \"morse\" is not a PLY format"},
        {"float y", "real y", "line 6: \"real\" is not a PLY type"},
        {"float y", "float w", "no x, y and z"},
        {"vertex 8", "vertex 9", "line 21: the line has more values"},
        {"vertex 8", "vertex -8", "line 4: \"-8\" is not a whole number"},
        {"face 6", "face 99999999999", "line 27: the file is cut short"},
        {"4 0 4 6", "4 0 8 6", "line 21: the index 8 is out of range"},
        {"4 0 4 6", "4 0 1.5 6", "line 21: the index 1.5 is out of range"},
        {"4 0 4 6", "-4 0 4 6", "line 21: a list cannot have -4 items"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        expect_refusal("a.ply", sample_replace(text_ply(), cases[i][0], cases[i][1]),
                       GLAISE_ERROR_DATA, cases[i][2]);
    }
    expect_refusal("a.ply", sample_cut(binary_ply(false, 4, "\n"), 20), GLAISE_ERROR_DATA,
                   "cut short");
}

TEST(records_past_the_stated_count_give_a_warning) {
    glaise_mesh_destroy(sample_load("a.ply", sample_replace(text_ply(), "face 6", "face 5")));
    CHECK_HOLDS(last_warning, "from line 26 on was ignored");
    glaise_mesh_destroy(sample_load("a.off", sample_replace(text_off(), "8 6 12", "8 5 12")));
    CHECK_HOLDS(last_warning, "from line 16 on was ignored");
}

TEST(off_gives_the_box_however_it_is_written) {
    expect_box_however_saved("a.off", text_off());
    expect_box("a.off",
               with_text_box("# a box\nCOFF\n\n8 6 0 # counts\n", " 255 0 0 255", " 0.5 0.5 0.5"));
    expect_box("a.off", with_text_box("OFF8 6 0\n", "", ""));
    expect_box("a.off", with_text_box("8 6\n", "", ""));
    expect_refusal("a.off", sample_replace(text_off(), "4 0 4 6", "4 0 8 6"), GLAISE_ERROR_DATA,
                   "line 11: the index 8 is out of range");
    expect_refusal("a.off", sample_of("OFF BINARY\n"), GLAISE_ERROR_DATA, "binary OFF");
}

TEST(no_cut_or_damage_goes_wrong) {
    expect_cuts_are_noticed("a.ply", text_ply(), 1);
    expect_cuts_are_noticed("a.ply", binary_ply(true, 4, "\r\n"), 1);
    expect_cuts_are_noticed("a.off", text_off(), 1);
    expect_damage_is_survived("a.ply", text_ply(), 600);
    expect_damage_is_survived("a.ply", binary_ply(false, 8, "\n"), 600);
    expect_damage_is_survived("a.off", text_off(), 400);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_WORKSPACE(binary_ply_is_read_in_any_order_width_and_line_ending),
        IN_WORKSPACE(text_ply_gives_the_box_however_it_is_saved),
        IN_WORKSPACE(triangle_strips_face_one_way),
        IN_WORKSPACE(a_bad_ply_is_refused_with_its_place_and_cause),
        IN_WORKSPACE(records_past_the_stated_count_give_a_warning),
        IN_WORKSPACE(off_gives_the_box_however_it_is_written),
        IN_WORKSPACE(no_cut_or_damage_goes_wrong),
    };
    return RUN_TESTS(tests);
}
