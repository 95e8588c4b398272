// Fails each of the library's allocations in turn. The linker sends them here, and the sanitizers
// see whatever is then leaked or misused.
#include "support/clay.h"
#include "support/samples.h"

static long allocations_left = -1;

static bool may_allocate(void) {
    return allocations_left < 0 || allocations_left-- != 0;
}

void *real_malloc(size_t size) __asm__("__real_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *real_realloc(void *block, size_t size) __asm__("__real_realloc");
void *failing_malloc(size_t size) __asm__("__wrap_malloc");
void *failing_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void *failing_realloc(void *block, size_t size) __asm__("__wrap_realloc");

void *failing_malloc(size_t size) {
    return may_allocate() ? real_malloc(size) : NULL;
}

void *failing_calloc(size_t count, size_t size) {
    return may_allocate() ? real_calloc(count, size) : NULL;
}

void *failing_realloc(void *block, size_t size) {
    return may_allocate() ? real_realloc(block, size) : NULL;
}

typedef struct job {
    glaise_context *context;
    const glaise_document *document;
    const char *path;
} job;

static glaise_status save(const job *j) {
    return glaise_document_save(j->document, j->path, NULL, NULL, &test_error);
}

static glaise_status load(const job *j) {
    glaise_document *document = NULL;
    glaise_mesh *mesh = NULL;
    glaise_status status =
        format_of(j->path)->is_document
            ? glaise_document_load(j->context, j->path, NULL, NULL, &document, &test_error)
            : glaise_mesh_load(j->context, j->path, GLAISE_UP_USUAL, NULL, &mesh, &test_error);
    glaise_document_destroy(document);
    glaise_mesh_destroy(mesh);
    return status;
}

static void fail_each_allocation(glaise_status (*work)(const job *), const job *j) {
    size_t memory = glaise_context_memory_used(j->context), failures = 0;
    for (long allowed = 0, spare = -1; spare < 0; allowed++) {
        allocations_left = allowed;
        glaise_status status = work(j);
        spare = allocations_left;
        allocations_left = -1;
        if (status != GLAISE_OK) {
            CHECK_FAILS(status, GLAISE_ERROR_MEMORY, j->path);
            failures++;
        }
        assert_int_equal(glaise_context_memory_used(j->context), memory);
    }
    REQUIRE(failures > 0);
}

TEST(running_out_of_memory_at_any_point_is_a_clean_failure) {
    static const char *const paths[] = {"a.glaise", "a.stl", "a.obj", "a.ply", "a.3mf"};
    glaise_context *context = make_context(1, false);
    glaise_clay *clay = make_clay(context, 1);
    add_shape(clay, glaise_sphere(VEC(4, 4, 4), 3));
    glaise_document *document;
    CHECK_OK(glaise_document_create(context, &document, &test_error));
    CHECK_OK(glaise_document_add_piece(document, "one", clay, &test_error));
    CHECK_OK(glaise_document_add_piece(document, "two", clay, &test_error));
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        fail_each_allocation(save, &(job){context, document, paths[i]});
        fail_each_allocation(load, &(job){context, document, paths[i]});
        assert_int_equal(workspace_count(), i + 1);
    }
    glaise_document_destroy(document);
    glaise_clay_destroy(clay);
    glaise_context_destroy(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_WORKSPACE(running_out_of_memory_at_any_point_is_a_clean_failure),
    };
    return RUN_TESTS(tests);
}
