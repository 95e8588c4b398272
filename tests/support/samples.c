#include "support/samples.h"

#include <stdio.h>

mesh_loader *sample_loader = glaise_mesh_load;
char last_warning[sizeof test_error.message];

const int BOX_QUADS[BOX_SIDES][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                     {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};

glaise_vec3 box_corner(int corner) {
    return VEC(corner & 1 ? 21.5 : 1.5, corner & 2 ? 31.5 : 1.5, corner & 4 ? 41.5 : 1.5);
}

int box_triangle_corner(int i) {
    static const int halves[] = {0, 1, 2, 0, 2, 3};
    return BOX_QUADS[i / 6][halves[i % 6]];
}

void sample_bytes(sample *s, const void *bytes, size_t size) {
    REQUIRE(ARRAY_RESERVE(s, s->count + size + 1));
    memcpy(s->items + s->count, bytes, size);
    s->count += size;
    s->items[s->count] = '\0';
}

void sample_print(sample *s, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text;
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    REQUIRE(length >= 0);
    sample_bytes(s, text, (size_t)length);
    free(text);
}

void sample_whole(sample *s, uint64_t value, size_t size, bool big_endian) {
    for (size_t i = 0; i < size; i++) {
        sample_bytes(s, &(uint8_t){(uint8_t)(value >> 8 * (big_endian ? size - 1 - i : i))}, 1);
    }
}

void sample_float(sample *s, double value, size_t size, bool big_endian) {
    uint32_t narrow;
    uint64_t wide;
    memcpy(&narrow, &(float){(float)value}, sizeof narrow);
    memcpy(&wide, &value, sizeof wide);
    sample_whole(s, size == sizeof narrow ? narrow : wide, size, big_endian);
}

static sample copy_of(const char *bytes, size_t size) {
    sample s = {0};
    sample_bytes(&s, bytes, size);
    return s;
}

sample sample_of(const char *text) {
    return copy_of(text, strlen(text));
}

sample sample_read(const char *path) {
    sample s = {0};
    s.items = workspace_read(path, &s.count);
    s.capacity = s.count + 1;
    return s;
}

void sample_write(const char *path, sample s) {
    remove(path); // some file systems flush a file that is truncated and written again
    workspace_write_bytes(path, s.items, s.count);
    free(s.items);
}

sample sample_replace(sample s, const char *from, const char *to) {
    sample changed = {0};
    const char *at = s.items, *end = s.items + s.count;
    for (const char *found; (found = memmem(at, (size_t)(end - at), from, strlen(from)));) {
        sample_bytes(&changed, at, (size_t)(found - at));
        sample_bytes(&changed, to, strlen(to));
        at = found + strlen(from);
    }
    REQUIRE(at != s.items);
    sample_bytes(&changed, at, (size_t)(end - at));
    free(s.items);
    return changed;
}

sample sample_utf16(sample s, bool big_endian, bool with_mark) {
    sample wide = {0};
    sample_whole(&wide, 0xFEFF, with_mark ? 2 : 0, big_endian);
    for (size_t i = 0; i < s.count; i++) {
        sample_whole(&wide, (unsigned char)s.items[i], 2, big_endian);
    }
    free(s.items);
    return wide;
}

sample sample_cut(sample s, size_t lost_bytes) {
    s.count -= lost_bytes;
    s.items[s.count] = '\0';
    return s;
}

static void keep_warning(void *user, const char *message) {
    (void)user;
    snprintf(last_warning, sizeof last_warning, "%s", message);
}

static bool cancel(void *user, const char *stage, double fraction) {
    (void)user, (void)stage, (void)fraction;
    return false;
}

const glaise_monitor warning_monitor = {.warning = keep_warning};
const glaise_monitor cancelling_monitor = {.progress = cancel};

glaise_status sample_try(const char *path, sample s, glaise_up_axis up, glaise_mesh **mesh) {
    sample_write(path, s);
    last_warning[0] = '\0';
    glaise_status status =
        sample_loader(test_context, path, up, &warning_monitor, mesh, &test_error);
    if (status != GLAISE_OK) {
        REQUIRE(!*mesh && test_error.status == status);
        REQUIRE(strncmp(test_error.message, path, strlen(path)) == 0);
    }
    return status;
}

glaise_mesh *sample_load(const char *path, sample s) {
    glaise_mesh *mesh;
    CHECK_OK(sample_try(path, s, GLAISE_UP_USUAL, &mesh));
    return mesh;
}

void expect_solid(glaise_mesh *mesh, double volume, glaise_vec3 min, glaise_vec3 max) {
    double tolerance = 1e-6 * glaise_vec3_distance(min, max);
    CHECK_NEAR(check_watertight(mesh).volume, volume, 1e-5 * volume);
    CHECK_BELOW(glaise_vec3_distance(glaise_mesh_bounds(mesh).min, min), tolerance);
    CHECK_BELOW(glaise_vec3_distance(glaise_mesh_bounds(mesh).max, max), tolerance);
    glaise_mesh_destroy(mesh);
}

void expect_box(const char *path, sample s) {
    glaise_mesh *mesh;
    CHECK_OK(sample_try(path, s, GLAISE_UP_Y, &mesh));
    assert_string_equal(last_warning, "");
    expect_solid(mesh, BOX_VOLUME, box_corner(0), box_corner(BOX_CORNERS - 1));
}

void expect_refusal(const char *path, sample s, glaise_status status, const char *words) {
    glaise_mesh *mesh;
    CHECK_FAILS(sample_try(path, s, GLAISE_UP_USUAL, &mesh), status, words);
}

void expect_box_however_saved(const char *path, sample s) {
    expect_box(path, sample_of(s.items));
    expect_box(path, sample_replace(sample_of(s.items), "\n", "\r\n"));
    expect_box(path, sample_replace(sample_of(s.items), "\n", "\r"));
    expect_box(path, sample_replace(sample_of(s.items), "\n", " \n\n"));
    expect_box(path, sample_cut(sample_of(s.items), 1));
    for (int variant = 0; variant < 4; variant++) {
        expect_box(path, sample_utf16(sample_of(s.items), variant & 1, variant & 2));
    }
    sample marked = sample_of("\xEF\xBB\xBF");
    sample_bytes(&marked, s.items, s.count);
    expect_box(path, marked);
    free(s.items);
}

void expect_cuts_are_noticed(const char *path, sample s, size_t step) {
    for (size_t size = 0; size < s.count; size += step) {
        glaise_mesh *mesh;
        glaise_status status = sample_try(path, copy_of(s.items, size), GLAISE_UP_Y, &mesh);
        if (status == GLAISE_OK) {
            expect_solid(mesh, BOX_VOLUME, box_corner(0), box_corner(BOX_CORNERS - 1));
        } else {
            CHECK_FAILS(status, GLAISE_ERROR_DATA, ": ");
        }
    }
    free(s.items);
}

void expect_damage_is_survived(const char *path, sample s, int rounds) {
    static const char telling[] = "0123456789-.,e/ \n\r\\#\"<>\xFF";
    uint64_t seed = 7;
    for (int round = 0; round < rounds; round++) {
        sample damaged = copy_of(s.items, s.count);
        for (int change = 0; change <= round % 3; change++) {
            uint64_t bits = random_bits(&seed);
            damaged.items[random_bits(&seed) % s.count] =
                (char)(round % 2 ? telling[bits % sizeof telling] : (char)bits);
        }
        glaise_mesh *mesh, *checked;
        if (sample_try(path, damaged, GLAISE_UP_USUAL, &mesh) == GLAISE_OK) {
            CHECK_OK(glaise_mesh_create(glaise_mesh_positions(mesh), glaise_mesh_vertex_count(mesh),
                                        glaise_mesh_indices(mesh), glaise_mesh_triangle_count(mesh),
                                        &checked, &test_error));
            glaise_mesh_destroy(checked);
            glaise_mesh_destroy(mesh);
        }
    }
    free(s.items);
}

sample output_of(const char *command) {
    sample printed = sample_of("");
    FILE *pipe = popen(command, "r");
    REQUIRE(pipe);
    char block[BUFSIZ];
    for (size_t got; (got = fread(block, 1, sizeof block, pipe)) > 0;) {
        sample_bytes(&printed, block, got);
    }
    if (pclose(pipe) != 0) {
        check_failed(__FILE__, __LINE__, "`%s` failed: %s", command, printed.items);
    }
    return printed;
}
