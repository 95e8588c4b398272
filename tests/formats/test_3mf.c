#include "support/colour.h"
#include "support/samples.h"

#include <zip.h>

#define MODEL_PART "3D/3dmodel.model"
#define ITEM "<item objectid=\"1\"/>"

typedef struct part {
    const char *name;
    sample content;
} part;

static sample zipped(const part *parts, size_t count) {
    zip_t *archive = zip_open("made.zip", ZIP_CREATE | ZIP_TRUNCATE, NULL);
    REQUIRE(archive);
    for (size_t i = 0; i < count; i++) {
        zip_source_t *source =
            zip_source_buffer(archive, parts[i].content.items, parts[i].content.count, true);
        REQUIRE(source && zip_file_add(archive, parts[i].name, source, 0) >= 0);
    }
    REQUIRE(zip_close(archive) == 0);
    return sample_read("made.zip");
}

static sample alone(sample model) {
    return zipped(&(part){MODEL_PART, model}, 1);
}

// Object 1 is the box.
static sample model_with(const char *more_objects, const char *items) {
    sample s =
        sample_of("<model unit=\"millimeter\" "
                  "xmlns=\"http://schemas.microsoft.com/3dmanufacturing/core/2015/02\" "
                  "xmlns:p=\"http://schemas.microsoft.com/3dmanufacturing/production/2015/06\">\n"
                  "<resources><object id=\"1\"><mesh><vertices>\n");
    for (int i = 0; i < BOX_CORNERS; i++) {
        glaise_vec3 p = box_corner(i);
        sample_print(&s, "<vertex x=\"%g\" y=\"%g\" z=\"%g\"/>\n", p.x, p.y, p.z);
    }
    sample_print(&s, "</vertices><triangles>\n");
    for (int i = 0; i < 36; i += 3) {
        sample_print(&s, "<triangle v1=\"%d\" v2=\"%d\" v3=\"%d\"/>\n", box_triangle_corner(i),
                     box_triangle_corner(i + 1), box_triangle_corner(i + 2));
    }
    sample_print(&s, "</triangles></mesh></object>%s</resources><build>%s</build></model>\n",
                 more_objects, items);
    return s;
}

static sample plain_model(void) {
    return model_with("", ITEM);
}

TEST(a_3mf_is_z_up_in_its_stated_unit) {
    static const struct {
        const char *name;
        double size;
    } units[] = {
        {"micron", 0.001}, {"centimeter", 10}, {"inch", 25.4}, {"foot", 304.8}, {"meter", 1000}};
    for (size_t i = 0; i < sizeof units / sizeof *units; i++) {
        sample model =
            model_with("", "<item objectid=\"1\" transform=\"1 0 0 0 1 0 0 0 1 10 0 0\"/>");
        double u = units[i].size;
        expect_solid(
            sample_load("a.3mf", alone(sample_replace(model, "millimeter", units[i].name))),
            BOX_VOLUME * u * u * u, VEC(11.5 * u, 1.5 * u, -31.5 * u),
            VEC(31.5 * u, 41.5 * u, -1.5 * u));
    }
}

TEST(components_are_placed_within_their_item_and_mirrors_stay_right_side_out) {
    // The component mirrors and doubles x, then moves along y. The item turns x to y, then lifts.
    sample model = model_with("<object id=\"7\"><components><component objectid=\"1\" "
                              "transform=\"-2 0 0 0 1 0 0 0 1 0 100 0\"/></components></object>",
                              "<item objectid=\"7\" transform=\"0 1 0 -1 0 0 0 0 1 0 0 5\"/>");
    glaise_mesh *mesh;
    CHECK_OK(sample_try("a.3mf", alone(model), GLAISE_UP_Y, &mesh));
    expect_solid(mesh, 2 * BOX_VOLUME, VEC(-131.5, -43, 6.5), VEC(-101.5, -3, 46.5));
}

TEST(the_model_is_found_by_its_relationship_and_may_be_spelt_many_ways) {
    part parts[] = {
        {"_rels/.rels",
         sample_of("<Relationships><Relationship Target=\"/3d/my%20box.model\" Type=\"a/3dmodel\"/>"
                   "<Relationship Target=\"/a.png\" Type=\"a/thumbnail\"/></Relationships>")},
        {"3D/my box.model", plain_model()},
    };
    expect_box("a.3mf", zipped(parts, 2));
    expect_box("a.3mf", alone(sample_utf16(plain_model(), false, true)));
    expect_box("a.3mf", alone(sample_replace(plain_model(), "1.5\"", "1,5 \"")));
    expect_box("a.3mf",
               alone(sample_replace(plain_model(), "<vertices>",
                                    "<vertices><s:vertex xmlns:s=\"slice\" x=\"0\" y=\"0\"/>")));
}

// As Bambu Studio and OrcaSlicer write it. The root's own object 1 is another size, and unused.
static sample project(const char *second_subtype) {
    sample root = model_with("<object id=\"2\"><components>"
                             "<component p:path=\"/3D/Objects/a.model\" objectid=\"1\"/>"
                             "<component p:path=\"/3D/Objects/a.model\" objectid=\"1\" "
                             "transform=\"1 0 0 0 1 0 0 0 1 50 0 0\"/></components></object>",
                             "<item objectid=\"2\"/>");
    sample settings = {0};
    sample_print(&settings,
                 "<config><object id=\"2\"><part id=\"1\" subtype=\"normal_part\"/>"
                 "<part id=\"1\" subtype=\"%s\"/></object></config>",
                 second_subtype);
    part parts[] = {{MODEL_PART, sample_replace(root, "21.5", "9")},
                    {"3D/Objects/a.model", plain_model()},
                    {"Metadata/model_settings.config", settings}};
    return zipped(parts, 3);
}

TEST(objects_in_other_parts_are_placed_unless_they_are_modifiers) {
    expect_solid(sample_load("a.3mf", project("normal_part")), 2 * BOX_VOLUME, VEC(1.5, 1.5, -31.5),
                 VEC(71.5, 41.5, -1.5));
    assert_string_equal(last_warning, "");
    expect_solid(sample_load("a.3mf", project("modifier_part")), BOX_VOLUME, VEC(1.5, 1.5, -31.5),
                 VEC(21.5, 41.5, -1.5));
    CHECK_HOLDS(last_warning, "modifiers");
}

TEST(a_modifier_within_a_mesh_is_left_out) {
    part parts[] = {
        {MODEL_PART, sample_replace(plain_model(), "<triangles>",
                                    "<triangles><triangle v1=\"0\" v2=\"1\" v3=\"7\"/>")},
        {"Metadata/Slic3r_PE_model.config",
         sample_of("<config><object id=\"1\"><volume firstid=\"0\" lastid=\"0\">"
                   "<metadata key=\"volume_type\" value=\"SupportBlocker\"/></volume>"
                   "<volume firstid=\"1\" lastid=\"12\"><metadata key=\"volume_type\" "
                   "value=\"ModelPart\"/>"
                   "</volume></object></config>")},
    };
    expect_solid(sample_load("a.3mf", zipped(parts, 2)), BOX_VOLUME, VEC(1.5, 1.5, -31.5),
                 VEC(21.5, 41.5, -1.5));
    CHECK_HOLDS(last_warning, "modifiers");
}

TEST(a_bad_model_is_refused_with_its_place_and_cause) {
    static const char *const cases[][3] = {
        {"millimeter", "cubit", "3D/3dmodel.model: line 1: <model> has unit=\"cubit\""},
        {"21.5", "NaN", "line 4: <vertex> has x=\"NaN\""},
        {"v2=\"4\"", "v2=\"8\"", "line 12: the index 8 is out of range"},
        {ITEM, "<item objectid=\"5\"/>", "the object 5 is used but missing"},
        {ITEM, "<item objectid=\"1\" transform=\"1 0 0\"/>", "12 finite numbers"},
        {ITEM, "<item objectid=\"1\" transform=\"1e38 0 0 0 1 0 0 0 1 0 0 0\"/>",
         "not a finite number"},
        {ITEM, "<item objectid=\"1\" p:path=\"/gone.model\"/>", "lacks the model \"/gone.model\""},
        {ITEM, "", "its build is empty"},
        {"</object>", "</object><object id=\"1\"/>", "two objects have the id 1"},
        {"</mesh>", "</mesh><component objectid=\"1\"/>", "contains itself"},
        {"</mesh>", "<b:beams xmlns:b=\"a/beamlattice/b\"/></mesh>", "beamlattice extension"},
        {"</model>", "", "the XML is damaged"},
        {"<model ", "<!DOCTYPE model [<!ENTITY a \"aaaa\">]><model ", "DOCTYPE"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        sample model = sample_replace(plain_model(), cases[i][0], cases[i][1]);
        expect_refusal("a.3mf", alone(model), GLAISE_ERROR_DATA, cases[i][2]);
    }
}

static sample doublings(int count) {
    sample objects = {0}, item = {0};
    for (int id = 1; id <= count; id++) {
        sample_print(
            &objects,
            "<object id=\"%d\"><component objectid=\"%d\"/><component objectid=\"%d\"/></object>",
            id + 1, id, id);
    }
    sample_print(&item, "<item objectid=\"%d\"/>", count + 1);
    sample model = model_with(objects.items, item.items);
    free(objects.items);
    free(item.items);
    return alone(model);
}

TEST(files_that_would_swell_are_refused) {
    glaise_mesh *mesh = sample_load("a.3mf", doublings(3));
    assert_int_equal(glaise_mesh_triangle_count(mesh), 8 * 12);
    glaise_mesh_destroy(mesh);
    expect_refusal("a.3mf", doublings(80), GLAISE_ERROR_LIMIT, "more than the limit");
    sample padded = plain_model();
    for (int i = 0; i < 33; i++) {
        sample_print(&padded, "%*s", 1 << 20, "");
    }
    expect_refusal("a.3mf", alone(padded), GLAISE_ERROR_LIMIT, "200 times the file's size");
}

TEST(no_cut_or_damage_goes_wrong) {
    expect_refusal("a.3mf", sample_cut(alone(plain_model()), 30), GLAISE_ERROR_DATA, "cut short");
    expect_cuts_are_noticed("a.3mf", alone(plain_model()), 3);
    expect_damage_is_survived("a.3mf", project("modifier_part"), 500);
}

TEST(materials_colour_objects_faces_and_corners) {
    sample s =
        sample_replace(plain_model(), "<object id=\"1\">",
                       "<basematerials id=\"5\"><base name=\"a\" displaycolor=\"#FFFFFF\"/><base "
                       "name=\"b\" displaycolor=\"#0033ccFF\"/></basematerials>"
                       "<m:colorgroup xmlns:m=\"urn:material\" id=\"6\"><m:color "
                       "color=\"#000000\"/><m:color color=\"#ff0000\"/></m:colorgroup>"
                       "<object id=\"1\" pid=\"5\" pindex=\"1\">");
    s = sample_replace(s, "</triangles>",
                       "<triangle v1=\"0\" v2=\"1\" v3=\"2\" pid=\"6\" p1=\"1\"/>"
                       "<triangle v1=\"3\" v2=\"4\" v3=\"5\" pid=\"6\" p1=\"1\" p2=\"0\" p3=\"2\"/>"
                       "<triangle v1=\"0\" v2=\"1\" v3=\"2\" pid=\"77\" p1=\"0\"/></triangles>");
    glaise_mesh *mesh = sample_load("a.3mf", alone(s));
    const glaise_colour added[] = {RED, RED, RED, RED, {0, 0, 0}, PLAIN, PLAIN, PLAIN, PLAIN};
    assert_int_equal(glaise_mesh_triangle_count(mesh), 15);
    for (size_t corner = 0; corner < 45; corner++) {
        glaise_colour found = colour_of(mesh, glaise_mesh_indices(mesh)[corner]);
        CHECK_BELOW(colour_gap(found, corner < 36 ? BLUE : added[corner - 36]), 1e-6);
    }
    glaise_mesh_destroy(mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_WORKSPACE(a_3mf_is_z_up_in_its_stated_unit),
        IN_WORKSPACE(components_are_placed_within_their_item_and_mirrors_stay_right_side_out),
        IN_WORKSPACE(the_model_is_found_by_its_relationship_and_may_be_spelt_many_ways),
        IN_WORKSPACE(objects_in_other_parts_are_placed_unless_they_are_modifiers),
        IN_WORKSPACE(a_modifier_within_a_mesh_is_left_out),
        IN_WORKSPACE(a_bad_model_is_refused_with_its_place_and_cause),
        IN_WORKSPACE(files_that_would_swell_are_refused),
        IN_WORKSPACE(no_cut_or_damage_goes_wrong),
        IN_WORKSPACE(materials_colour_objects_faces_and_corners),
    };
    return RUN_TESTS(tests);
}
