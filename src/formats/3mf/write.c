#include "base/error.h"
#include "formats/3mf/package.h"
#include "formats/3mf/palette.h"
#include "formats/bytes.h"
#include "formats/formats.h"
#include "formats/number.h"
#include "formats/rows.h"

#include <stdlib.h>

enum {
    DEFLATE_LEVEL = 2,           // a model is large, and the usual 6 is much slower
    FIRST_DOS_DATE = 1 << 5 | 1, // 1 January 1980: a fixed date keeps the bytes the same
};

#define XML_START "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"

static const char CONTENT_TYPES[] =
    XML_START "<Types xmlns=\"http://schemas.openxmlformats.org/package/2006/content-types\">\n"
              "<Default Extension=\"rels\" "
              "ContentType=\"application/vnd.openxmlformats-package.relationships+xml\"/>\n"
              "<Default Extension=\"model\" "
              "ContentType=\"application/vnd.ms-package.3dmanufacturing-3dmodel+xml\"/>\n"
              "</Types>\n";

static const char RELATIONSHIPS[] = XML_START
    "<Relationships xmlns=\"http://schemas.openxmlformats.org/package/2006/relationships\">\n"
    "<Relationship Id=\"model\" Target=\"/" USUAL_MODEL_PART "\" "
    "Type=\"http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel\"/>\n"
    "</Relationships>\n";

static const char MODEL_START[] =
    XML_START "<model unit=\"millimeter\" xml:lang=\"en-US\" "
              "xmlns=\"http://schemas.microsoft.com/3dmanufacturing/core/2015/02\"";

// Not a required extension, so a slicer that knows no colours still reads the shape.
static const char MATERIALS[] =
    " xmlns:m=\"http://schemas.microsoft.com/3dmanufacturing/material/2015/02\"";

static const char RESOURCES[] =
    ">\n<metadata name=\"Application\">Glaise</metadata>\n<resources>\n";

static const char MODEL_END[] = "</triangles>\n</mesh>\n</object>\n</resources>\n"
                                "<build>\n<item objectid=\"1\"/>\n</build>\n</model>\n";

typedef struct packing {
    const glaise_monitor *monitor;
    glaise_status status;
    glaise_error *error;
} packing;

static char *store_vertex(char *out, const glaise_mesh *mesh, size_t vertex) {
    glaise_vec3 p = turn_z_up(mesh_vertex(mesh, vertex));
    out = number_write(store_text(out, "<vertex x=\""), (float)p.x);
    out = number_write(store_text(out, "\" y=\""), (float)p.y);
    out = number_write(store_text(out, "\" z=\""), (float)p.z);
    return store_text(out, "\"/>\n");
}

// What the row storers are given as their mesh.
typedef struct model_mesh {
    glaise_mesh mesh;
    palette palette;
} model_mesh;

static char *store_triangle(char *out, const glaise_mesh *mesh, size_t triangle) {
    const uint32_t *corners = mesh->indices + 3 * triangle;
    out = number_write_whole(store_text(out, "<triangle v1=\""), corners[0]);
    out = number_write_whole(store_text(out, "\" v2=\""), corners[1]);
    out = number_write_whole(store_text(out, "\" v3=\""), corners[2]);
    const uint32_t *colours = ((const model_mesh *)mesh)->palette.of_vertex;
    if (colours) {
        out = number_write_whole(store_text(out, "\" pid=\"2\" p1=\""), colours[corners[0]]);
        out = number_write_whole(store_text(out, "\" p2=\""), colours[corners[1]]);
        out = number_write_whole(store_text(out, "\" p3=\""), colours[corners[2]]);
    }
    return store_text(out, "\"/>\n");
}

static void write_resources(FILE *xml, const palette *colours) {
    fprintf(xml, "%s%s%s", MODEL_START, colours->count ? MATERIALS : "", RESOURCES);
    if (colours->count) {
        fputs("<m:colorgroup id=\"2\">\n", xml);
        for (size_t i = 0; i < colours->count; i++) {
            fprintf(xml, "<m:color color=\"#%06X\"/>\n", (unsigned)colours->colours[i]);
        }
        fputs("</m:colorgroup>\n", xml);
    }
    fprintf(xml, "<object id=\"1\" type=\"model\"%s>\n<mesh>\n<vertices>\n",
            colours->count ? " pid=\"2\" pindex=\"0\"" : "");
}

static glaise_status write_model(sink *xml, palette *colours, glaise_error *error) {
    if (xml->mesh->colours && !palette_build(colours, xml->mesh)) {
        return fail_memory(error);
    }
    write_resources(xml->stream, colours);
    TRY(sink_write_rows(xml, xml->mesh->vertex_count, store_vertex, error));
    fputs("</vertices>\n<triangles>\n", xml->stream);
    TRY(sink_write_rows(xml, xml->mesh->triangle_count, store_triangle, error));
    fputs(MODEL_END, xml->stream);
    return ferror(xml->stream) ? fail_memory(error) : GLAISE_OK;
}

static bool add_part(zip_t *archive, const char *name, const char *bytes, size_t size) {
    zip_source_t *source = zip_source_buffer(archive, bytes, size, 0);
    zip_int64_t added = source ? zip_file_add(archive, name, source, 0) : -1;
    if (added < 0) {
        zip_source_free(source);
        return false;
    }
    return zip_set_file_compression(archive, (part_id)added, ZIP_CM_DEFLATE, DEFLATE_LEVEL) == 0 &&
           zip_file_set_dostime(archive, (part_id)added, 0, FIRST_DOS_DATE, 0) == 0;
}

static void on_progress(zip_t *archive, double fraction, void *user) {
    (void)archive;
    packing *p = user;
    if (p->status == GLAISE_OK) {
        p->status = monitor_progress(p->monitor, "compressing", fraction, p->error);
    }
}

static int is_cancelled(zip_t *archive, void *user) {
    (void)archive;
    return ((packing *)user)->status != GLAISE_OK;
}

// The archive is made in memory, so that it can fail only for lack of memory.
static glaise_status pack(zip_source_t *store, const char *xml, size_t size, packing *p) {
    const double progress_step = 0.005;
    zip_t *archive = zip_open_from_source(store, ZIP_TRUNCATE, NULL);
    if (!archive) {
        return fail_memory(p->error);
    }
    zip_source_keep(store);
    if (add_part(archive, "[Content_Types].xml", CONTENT_TYPES, sizeof CONTENT_TYPES - 1) &&
        add_part(archive, RELATIONSHIPS_PART, RELATIONSHIPS, sizeof RELATIONSHIPS - 1) &&
        add_part(archive, USUAL_MODEL_PART, xml, size) &&
        zip_register_progress_callback_with_state(archive, progress_step, on_progress, NULL, p) ==
            0 &&
        zip_register_cancel_callback_with_state(archive, is_cancelled, NULL, p) == 0 &&
        zip_close(archive) == 0) {
        return p->status;
    }
    zip_discard(archive);
    return p->status != GLAISE_OK ? p->status : fail_memory(p->error);
}

static glaise_status copy_out(zip_source_t *store, FILE *stream, glaise_error *error) {
    if (zip_source_open(store) != 0) {
        return fail_memory(error);
    }
    char block[1 << 16];
    zip_int64_t got;
    while ((got = zip_source_read(store, block, sizeof block)) > 0) {
        fwrite(block, 1, (size_t)got, stream);
    }
    zip_source_close(store);
    return got == 0 ? GLAISE_OK : fail_memory(error);
}

glaise_status threemf_write(sink *out, glaise_error *error) {
    char *xml = NULL;
    size_t size = 0;
    model_mesh whole = {.mesh = *out->mesh};
    sink model = *out;
    model.mesh = &whole.mesh;
    model.stream = open_memstream(&xml, &size);
    if (!model.stream) {
        return fail_memory(error);
    }
    glaise_status status = write_model(&model, &whole.palette, error);
    palette_release(&whole.palette);
    bool closed = fclose(model.stream) == 0 && xml;
    zip_source_t *store = zip_source_buffer_create(NULL, 0, 0, NULL);
    if (status == GLAISE_OK) {
        packing p = {out->monitor, GLAISE_OK, error};
        status = closed && store ? pack(store, xml, size, &p) : fail_memory(error);
    }
    if (status == GLAISE_OK) {
        status = copy_out(store, out->stream, error);
    }
    zip_source_free(store);
    free(xml);
    return status;
}
