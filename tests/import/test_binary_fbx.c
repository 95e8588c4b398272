#include "import/import.h"
#include "support/samples.h"

typedef struct fbx {
    sample file;
    size_t width; // of an offset or a count
} fbx;

// A record is its end, its properties' count and size, its name, its properties and its children.
static size_t begin_record(fbx *f, const char *name, size_t count, sample properties) {
    size_t start = f->file.count;
    sample_whole(&f->file, 0, f->width, false);
    sample_whole(&f->file, count, f->width, false);
    sample_whole(&f->file, properties.count, f->width, false);
    sample_print(&f->file, "%c%s", (int)strlen(name), name);
    sample_bytes(&f->file, properties.items, properties.count);
    free(properties.items);
    return start;
}

static void end_list(fbx *f) {
    sample_bytes(&f->file, (char[25]){0}, 3 * f->width + 1);
}

static void end_record(fbx *f, size_t start, bool has_children) {
    if (has_children) {
        end_list(f);
    }
    for (size_t i = 0; i < f->width; i++) {
        f->file.items[start + i] = (char)(f->file.count >> 8 * i);
    }
}

static void add_leaf(fbx *f, const char *name, size_t count, sample properties) {
    end_record(f, begin_record(f, name, count, properties), false);
}

static sample with_number(sample s, char type, uint64_t value) {
    sample_print(&s, "%c", type);
    sample_whole(&s, value, type == 'L' ? 8 : 4, false);
    return s;
}

static sample with_text(sample s, const char *text) {
    s = with_number(s, 'S', strlen(text));
    sample_print(&s, "%s", text);
    return s;
}

static sample array_start(char type, size_t count, size_t item_size) {
    sample s = with_number(sample_of(""), type, count);
    sample_whole(&s, 0, 4, false);
    sample_whole(&s, count * item_size, 4, false);
    return s;
}

// In centimetres with Y up, which is what an FBX means when it does not say.
static void add_geometry(fbx *f) {
    sample points = array_start('d', 3 * BOX_CORNERS, 8),
           corners = array_start('i', 4 * BOX_SIDES, 4);
    for (int i = 0; i < BOX_CORNERS; i++) {
        sample_float(&points, box_corner(i).x / 10, 8, false);
        sample_float(&points, box_corner(i).y / 10, 8, false);
        sample_float(&points, box_corner(i).z / 10, 8, false);
    }
    for (int i = 0; i < 4 * BOX_SIDES; i++) {
        sample_whole(&corners, (uint32_t)BOX_QUADS[i / 4][i % 4] ^ (i % 4 == 3 ? UINT32_MAX : 0), 4,
                     false);
    }
    add_leaf(f, "Vertices", 1, points);
    add_leaf(f, "PolygonVertexIndex", 1, corners);
}

static sample binary_box(uint32_t version) {
    fbx f = {.width = version >= 7500 ? 8 : 4};
    sample_bytes(&f.file, "Kaydara FBX Binary  \0\x1A", 23);
    sample_whole(&f.file, version, 4, false);
    size_t list = begin_record(&f, "FBXHeaderExtension", 0, sample_of(""));
    add_leaf(&f, "FBXVersion", 1, with_number(sample_of(""), 'I', version));
    end_record(&f, list, true);
    list = begin_record(&f, "Objects", 0, sample_of(""));
    for (uint64_t id = 1; id <= 2; id++) {
        sample label = with_text(with_text(with_number(sample_of(""), 'L', id), "box"), "Mesh");
        size_t object = begin_record(&f, id == 1 ? "Model" : "Geometry", 3, label);
        add_leaf(&f, "Version", 1, with_number(sample_of(""), 'I', 232));
        if (id == 2) {
            add_geometry(&f);
        }
        end_record(&f, object, true);
    }
    end_record(&f, list, true);
    list = begin_record(&f, "Connections", 0, sample_of(""));
    for (uint64_t id = 1; id <= 2; id++) {
        add_leaf(&f, "C", 3,
                 with_number(with_number(with_text(sample_of(""), "OO"), 'L', id), 'L', id - 1));
    }
    end_record(&f, list, true);
    end_list(&f);
    return f.file;
}

TEST(binary_fbx_is_read_with_narrow_and_wide_offsets) {
    expect_box("a.fbx", binary_box(7400));
    expect_box("a.fbx", binary_box(7500));
}

TEST(a_cut_is_noticed_even_between_records) {
    for (uint32_t version = 7400; version <= 7500; version += 100) {
        sample whole = binary_box(version);
        const char *name = memmem(whole.items, whole.count, "Connections", strlen("Connections"));
        REQUIRE(name);
        size_t last_record = (size_t)(name - whole.items) - (version == 7400 ? 13 : 25);
        expect_refusal("a.fbx", sample_cut(whole, whole.count - last_record), GLAISE_ERROR_DATA,
                       "cut short");
        expect_refusal("a.fbx", sample_cut(binary_box(version), 300), GLAISE_ERROR_DATA,
                       "cut short");
    }
}

int main(void) {
    sample_loader = import_mesh;
    const struct CMUnitTest tests[] = {
        IN_WORKSPACE(binary_fbx_is_read_with_narrow_and_wide_offsets),
        IN_WORKSPACE(a_cut_is_noticed_even_between_records),
    };
    return RUN_TESTS(tests);
}
