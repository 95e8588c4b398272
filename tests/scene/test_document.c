#include "support/clay.h"

static glaise_document *make_document(void) {
    glaise_document *document;
    CHECK_OK(glaise_document_create(test_context, &document, &test_error));
    return document;
}

TEST(a_piece_is_a_snapshot) {
    glaise_document *document = make_document();
    glaise_clay *clay = make_ball(6);
    uint64_t hash = glaise_clay_hash(clay);
    CHECK_OK(glaise_document_add_piece(document, NULL, clay, &test_error));
    carve_shape(clay, glaise_sphere(VEC(0, 6, 0), 3));
    glaise_clay_destroy(clay);
    assert_int_equal(glaise_clay_hash(glaise_document_piece(document, 0)), hash);
    assert_string_equal(glaise_document_piece_name(document, 0), "");
    assert_null(glaise_document_piece(document, 1));
    assert_null(glaise_document_piece_name(document, 1));
    glaise_document_destroy(document);
}

TEST(the_mesh_joins_pieces_of_any_cell_size) {
    glaise_document *document = make_document();
    glaise_clay *pieces[] = {make_ball(8), make_clay(test_context, 2),
                             make_clay(test_context, 0.5)};
    add_shape(pieces[2], glaise_torus(VEC(30, 0, 0), 6, 2));
    double volume = judge_clay(pieces[0]).volume + judge_clay(pieces[2]).volume;
    for (size_t i = 0; i < 3; i++) {
        CHECK_OK(glaise_document_add_piece(document, "piece", pieces[i], &test_error));
        glaise_clay_destroy(pieces[i]);
    }
    glaise_mesh *mesh;
    CHECK_OK(glaise_document_mesh(document, NULL, &mesh, &test_error));
    mesh_facts facts = check_watertight(mesh);
    assert_int_equal(facts.shells, 2);
    assert_int_equal(facts.genus, 1);
    CHECK_NEAR(facts.volume, volume, 1e-6);
    CHECK_NEAR(glaise_vec3_norm(normal_of(mesh, glaise_mesh_vertex_count(mesh) - 1)), 1, 1e-5);
    glaise_mesh_destroy(mesh);
    glaise_document_destroy(document);
}

TEST(names_are_always_utf8) {
    static const char *const names[][2] = {
        {"\xE7\xB2\x98\xF0\x9F\x8F\xBA", "\xE7\xB2\x98\xF0\x9F\x8F\xBA"},
        {"caf\xE9", "caf\xC3\xA9"},
        {"\xED\xA0\x80", "\xC3\xAD\xC2\xA0\xC2\x80"}, // a surrogate
    };
    glaise_document *document = make_document();
    glaise_clay *clay = make_clay(test_context, 1);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        CHECK_OK(glaise_document_add_piece(document, names[i][0], clay, &test_error));
        assert_string_equal(glaise_document_piece_name(document, i), names[i][1]);
    }
    glaise_clay_destroy(clay);
    glaise_document_destroy(document);
}

TEST(clay_of_another_context_is_refused) {
    glaise_document *document = make_document();
    glaise_context *other = make_context(1, false);
    glaise_clay *clay = make_clay(other, 1);
    CHECK_FAILS(glaise_document_add_piece(document, NULL, clay, &test_error), GLAISE_ERROR_ARGUMENT,
                "different contexts");
    assert_int_equal(glaise_document_piece_count(document), 0);
    glaise_clay_destroy(clay);
    glaise_context_destroy(other);
    glaise_document_destroy(document);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_piece_is_a_snapshot),
        cmocka_unit_test(the_mesh_joins_pieces_of_any_cell_size),
        cmocka_unit_test(names_are_always_utf8),
        cmocka_unit_test(clay_of_another_context_is_refused),
    };
    return RUN_TESTS(tests);
}
