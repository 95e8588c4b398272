#include "support/samples.h"

// `after_vertex` ends each vertex line, and `after_index` follows each corner of a face.
static sample obj_box(const char *after_vertex, const char *after_index, int first_index) {
    sample s = {0};
    for (int i = 0; i < BOX_CORNERS; i++) {
        glaise_vec3 p = box_corner(i);
        sample_print(&s, "v %.2f %.2f %.2f%s\n", p.x, p.y, p.z, after_vertex);
    }
    sample_print(&s, "vt 0 0\nvn 0 0 1\ng box\n");
    for (int i = 0; i < 4 * BOX_SIDES; i++) {
        sample_print(&s, "%s %d%s%s", i % 4 == 0 ? "f" : "", BOX_QUADS[i / 4][i % 4] + first_index,
                     after_index, i % 4 == 3 ? "\n" : "");
    }
    return s;
}

static sample plain_box(void) {
    return obj_box("", "", 1);
}

TEST(an_obj_is_y_up_unless_told_otherwise) {
    expect_solid(sample_load("a.obj", plain_box()), BOX_VOLUME, box_corner(0), box_corner(7));
    glaise_mesh *mesh;
    CHECK_OK(sample_try("a.obj", plain_box(), GLAISE_UP_Z, &mesh));
    expect_solid(mesh, BOX_VOLUME, VEC(1.5, 1.5, -31.5), VEC(21.5, 41.5, -1.5));
}

TEST(every_way_to_write_a_vertex_or_face_gives_the_box) {
    expect_box("a.obj", obj_box(" 0.5 0.25 1", "/1/1", 1));
    expect_box("a.obj", obj_box(" # a note", "//1", -8));
    expect_box("a.obj", obj_box("#", " \\\r\n", 1));
    expect_box("a.obj", sample_replace(plain_box(), ".", ","));
    expect_box("a.obj", sample_replace(plain_box(), " ", "\xC2\xA0"));
    expect_box("a.obj", sample_replace(plain_box(), "v ", "\xEF\xBB\xBF  V\t+"));
    expect_box("a.obj",
               sample_replace(plain_box(), "g box", "mtllib no.mtl\nl 1 2\nf 1 2\n# C:\\models\\"));
    expect_box("a.obj", sample_replace(plain_box(), "g box", "v 900 900 900"));
    expect_box_however_saved("a.obj", plain_box());
}

TEST(faces_may_come_before_their_vertices) {
    sample usual = plain_box();
    char *faces = strstr(usual.items, "g box");
    sample turned = sample_of(faces);
    sample_bytes(&turned, usual.items, (size_t)(faces - usual.items));
    free(usual.items);
    expect_box("a.obj", turned);
}

TEST(a_bad_obj_is_refused_with_its_line_and_cause) {
    static const char *const cases[][3] = {
        {"21.50", "nan", "line 2: \"nan\" is not a finite number"},
        {"41.50", "-1.#IND", "line 5: \"-1.#IND\" is not a finite number"},
        {"41.50", "1e39", "line 5: \"1e39\" is not a finite number"},
        {"41.50", "\x1B[2J", "line 5: \"?[2J\""},
        {"31.50", "1,031", "line 3: \"1,031\" has a decimal ','"},
        {" 41.50", "", "line 5: the line ends"},
        {"v 21", "v21", "line 2: \"v21.50\" is not an OBJ keyword"},
        {"f 1 5", "f 0 5", "line 12: \"0\" is not the number of a vertex"},
        {"f 1 5", "f 9 5", "line 12: the index 9 is out of range"},
        {"f 1 5", "f -9 5", "line 12: the index -9 is out of range"},
        {"f 1 5", "f 4294967297 5", "the index 4294967297 is out of range"},
        {"f ", "p ", "points but no faces"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        expect_refusal("a.obj", sample_replace(plain_box(), cases[i][0], cases[i][1]),
                       GLAISE_ERROR_DATA, cases[i][2]);
    }
    expect_refusal("a.obj", sample_cut(plain_box(), 5), GLAISE_ERROR_DATA,
                   "line 17: the file is cut short");
    expect_damage_is_survived("a.obj", obj_box("", "/1", -8), 1000);
}

TEST(free_form_surfaces_give_a_warning) {
    glaise_mesh_destroy(
        sample_load("a.obj", sample_replace(plain_box(), "g box", "surf 0 1 0 1 1 2 3 4")));
    CHECK_HOLDS(last_warning, "NURBS");
}

// Triangles that fold over each other, or leave the face, would add to its area.
static void expect_area(const double (*outline)[2], size_t count, glaise_quat turn, size_t start) {
    sample s = {0};
    double shoelace = 0;
    for (size_t i = 0; i < count; i++) {
        const double *a = outline[i], *b = outline[(i + 1) % count];
        glaise_vec3 p = glaise_quat_rotate(turn, VEC(a[0], a[1], 0));
        sample_print(&s, "v %.9g %.9g %.9g\n", p.x, p.y, p.z);
        shoelace += (a[0] * b[1] - a[1] * b[0]) / 2;
    }
    for (size_t i = 0; i < count; i++) {
        sample_print(&s, "%s %zu", i ? "" : "f", (start + i) % count + 1);
    }
    glaise_mesh *mesh = sample_load("a.obj", s);
    assert_int_equal(glaise_mesh_triangle_count(mesh), count - 2);
    CHECK_NEAR(glaise_mesh_area(mesh), shoelace, 1e-5 * shoelace);
    glaise_mesh_destroy(mesh);
}

TEST(concave_faces_keep_their_area) {
    uint64_t seed = 3;
    static double star[2000][2];
    for (size_t round = 0; round < 100; round++) {
        size_t count = round ? 4 + round : sizeof star / sizeof *star;
        for (size_t i = 0; i < count; i++) {
            double radius = random_between(&seed, 1, 10),
                   angle = 2 * GLAISE_PI * (double)i / (double)count;
            star[i][0] = radius * cos(angle);
            star[i][1] = radius * sin(angle);
        }
        expect_area((const double(*)[2])star, count, random_rotation(&seed), round);
    }
}

TEST(faces_with_corners_in_line_or_a_slit_to_a_hole_keep_their_area) {
    static const double comb[][2] = {{0, 0}, {2, 0}, {5, 0}, {5, 3}, {4, 3}, {4, 1}, {3, 1},
                                     {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}, {0, 1}};
    static const double frame[][2] = {{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0},
                                      {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}};
    for (size_t start = 0; start < sizeof comb / sizeof *comb; start++) {
        expect_area(comb, sizeof comb / sizeof *comb, glaise_quat_identity(), start);
        expect_area(frame, sizeof frame / sizeof *frame, glaise_quat_identity(), start);
    }
}

TEST(a_concave_face_past_the_limit_is_refused) {
    sample s = sample_of("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 2 0 0\nf 1");
    for (int i = 0; i < 7000; i++) {
        sample_print(&s, " 2 3 4 3");
    }
    expect_refusal("a.obj", s, GLAISE_ERROR_LIMIT, "export it as triangles");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_WORKSPACE(an_obj_is_y_up_unless_told_otherwise),
        IN_WORKSPACE(every_way_to_write_a_vertex_or_face_gives_the_box),
        IN_WORKSPACE(faces_may_come_before_their_vertices),
        IN_WORKSPACE(a_bad_obj_is_refused_with_its_line_and_cause),
        IN_WORKSPACE(free_form_surfaces_give_a_warning),
        IN_WORKSPACE(concave_faces_keep_their_area),
        IN_WORKSPACE(faces_with_corners_in_line_or_a_slit_to_a_hole_keep_their_area),
        IN_WORKSPACE(a_concave_face_past_the_limit_is_refused),
    };
    return RUN_TESTS(tests);
}
