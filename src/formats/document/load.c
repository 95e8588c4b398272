// Every checksum is verified, and the memory counted, before any clay is made.
#include "base/memory.h"
#include "base/pool.h"
#include "clay/clay.h"
#include "formats/bytes.h"
#include "formats/document/brick_codec.h"
#include "formats/document/document_file.h"
#include "formats/document/grid_codec.h"
#include "formats/document/hand_codec.h"
#include "formats/document/material_codec.h"
#include "formats/text.h"
#include "scene/document.h"

#define GET_NEWER_GLAISE "open it with a newer Glaise"

typedef struct brick_chunk {
    chunk chunk;
    size_t first_brick;
    glaise_status status;
} brick_chunk;

typedef struct loading {
    input file;
    ARRAY(brick_chunk) brick_chunks;
    ARRAY(chunk) other_chunks;
    size_t brick_count;
    bool has_unknown;
    brick_table table;
    ARRAY(grid) grids;
    glaise_document *document;
} loading;

static glaise_status check_header(const input *file, glaise_error *error) {
    if (!input_starts_with(file, DOCUMENT_SIGNATURE) || file->size < DOCUMENT_HEADER_SIZE) {
        return FAIL(
            error, GLAISE_ERROR_DATA,
            "this is not a Glaise document, or its start is damaged: check the file's extension");
    }
    uint32_t version = load_u32(file->bytes + strlen(DOCUMENT_SIGNATURE));
    if (version > DOCUMENT_VERSION) {
        return FAIL(
            error, GLAISE_ERROR_DATA,
            "the document has version %u, and this Glaise reads up to %d: " GET_NEWER_GLAISE,
            version, DOCUMENT_VERSION);
    }
    return version ? GLAISE_OK : chunk_damaged(&(chunk){0}, "it has no version", error);
}

static glaise_status list_chunk(loading *l, const chunk *c, glaise_error *error) {
    bool listed = true;
    if (chunk_is(c, TAG_BRICKS)) {
        if (c->size % CODED_BRICK_SIZE || c->size / CODED_BRICK_SIZE > BRICKS_PER_CHUNK) {
            return chunk_damaged(c, "bricks have the wrong size", error);
        }
        listed = ARRAY_PUSH(&l->brick_chunks, (brick_chunk){*c, l->brick_count, GLAISE_OK});
        l->brick_count += c->size / CODED_BRICK_SIZE;
    } else if (chunk_is(c, TAG_GRID) || chunk_is(c, TAG_PIECE) || chunk_is(c, TAG_MATERIAL) ||
               chunk_is(c, TAG_HAND)) {
        listed = ARRAY_PUSH(&l->other_chunks, *c);
    } else if (!chunk_is(c, TAG_END)) {
        quoted tag = quote_bytes(c->tag, CHUNK_TAG_SIZE);
        if (c->flags & CHUNK_REQUIRED) {
            return FAIL(error, GLAISE_ERROR_DATA,
                        "byte %zu: the document needs \"%s\", which this Glaise does not "
                        "know: " GET_NEWER_GLAISE,
                        c->offset, tag.text);
        }
        if (!l->has_unknown) {
            monitor_warn(
                l->file.monitor,
                "%s: a newer Glaise put more in it (\"%s\"), which saving over it would lose",
                l->file.path, tag.text);
        }
        l->has_unknown = true;
    }
    return listed ? GLAISE_OK : fail_memory(error);
}

static glaise_status list_chunks(loading *l, glaise_error *error) {
    size_t offset = DOCUMENT_HEADER_SIZE, number = 0;
    chunk c;
    do {
        TRY(chunk_next(&l->file, &offset, number++, &c, error));
        TRY(list_chunk(l, &c, error));
    } while (!chunk_is(&c, TAG_END));
    if (offset < l->file.size) {
        monitor_warn(l->file.monitor, "%s: %zu bytes after its end were ignored", l->file.path,
                     l->file.size - offset);
    }
    double bytes = (double)l->brick_count * sizeof(brick);
    for (size_t i = 0; i < l->other_chunks.count; i++) {
        bytes += (double)l->other_chunks.items[i].size;
    }
    return memory_check(l->file.context, bytes, "this document", error);
}

static glaise_status decode_bricks(loading *l, const brick_chunk *source) {
    const chunk *c = &source->chunk;
    size_t count = c->size / CODED_BRICK_SIZE;
    unsigned char *content = array_allocate(c->size, 1);
    glaise_status status = content ? chunk_unpack(c, content, NULL) : GLAISE_ERROR_MEMORY;
    for (size_t i = 0; i < count && status == GLAISE_OK; i++) {
        int16_t cells[BRICK_CELLS];
        const brick **made = &l->table.bricks.items[source->first_brick + i];
        if (brick_decode(content, i, count, cells)) {
            *made = brick_create(l->file.context, cells);
            status = *made ? GLAISE_OK : GLAISE_ERROR_MEMORY;
        } else {
            status = GLAISE_ERROR_DATA;
        }
    }
    free(content);
    return status;
}

static void decode_brick_chunks(void *job, size_t begin, size_t end, int worker) {
    (void)worker;
    loading *l = job;
    for (size_t i = begin; i < end; i++) {
        l->brick_chunks.items[i].status = decode_bricks(l, &l->brick_chunks.items[i]);
    }
}

static glaise_status read_bricks(loading *l, glaise_error *error) {
    l->table.bricks.items = calloc(l->brick_count + 1, sizeof *l->table.bricks.items);
    if (!l->table.bricks.items) {
        return fail_memory(error);
    }
    l->table.bricks.count = l->brick_count;
    TRY(parallel_for_monitored(l->file.context, l->brick_chunks.count, 1, decode_brick_chunks, l,
                               READING, l->file.monitor, error));
    for (size_t i = 0; i < l->brick_chunks.count; i++) {
        const brick_chunk *done = &l->brick_chunks.items[i];
        if (done->status != GLAISE_OK) {
            return done->status == GLAISE_ERROR_MEMORY
                       ? memory_exhausted(l->file.context, error)
                       : chunk_damaged(&done->chunk, "its cells are not valid", error);
        }
    }
    return GLAISE_OK;
}

static glaise_status read_grid(loading *l, const chunk *c, const char *content,
                               glaise_error *error) {
    if (!ARRAY_PUSH(&l->grids, grid_empty(l->file.context))) {
        return fail_memory(error);
    }
    return grid_decode(c, content, &l->table, &l->grids.items[l->grids.count - 1], error);
}

static grid_step stop_at_layer_brick(void *user, grid_region region) {
    (void)user;
    return !region.content                                                             ? GRID_ENTER
           : brick_is_uniform(region.content) || brick_is_shape(region.content->cells) ? GRID_SKIP
                                                                                       : GRID_STOP;
}

// `content` ends in a zero.
static glaise_status read_piece(loading *l, const chunk *c, const char *content,
                                glaise_error *error) {
    if (c->size < PIECE_HEADER_SIZE || load_u32(content + 16) >= l->grids.count) {
        return chunk_damaged(c, "a piece has no grid", error);
    }
    const grid *g = &l->grids.items[load_u32(content + 16)];
    glaise_clay_def def = glaise_clay_defaults();
    def.cell = double_from_bits(load_u64(content));
    if (clay_check_cell(def.cell, NULL) != GLAISE_OK) {
        return chunk_damaged(c, "the cell size is out of range", error);
    }
    if (!grid_walk(g, grid_extent(), stop_at_layer_brick, NULL)) {
        return chunk_damaged(c, "a piece's cells are not distances", error);
    }
    if (load_u64(content + 8) != (uint64_t)g->mass) {
        return chunk_damaged(c, "a piece's mass does not match its cells", error);
    }
    glaise_clay *clay;
    TRY(glaise_clay_create(l->file.context, &def, &clay, error));
    grid_assign(&clay->now.grid, g);
    glaise_status status =
        glaise_document_add_piece(l->document, content + PIECE_HEADER_SIZE, clay, error);
    glaise_clay_destroy(clay);
    return status;
}

static glaise_status read_material(loading *l, const chunk *c, const char *content,
                                   glaise_error *error) {
    size_t count = l->document->pieces.count;
    if (count == 0) {
        return chunk_damaged(c, "a material has no piece", error);
    }
    return material_decode(c, content, l->grids.items, l->grids.count,
                           l->document->pieces.items[count - 1].clay, error);
}

static glaise_status read_hand(loading *l, const chunk *c, const char *content,
                               glaise_error *error) {
    return hand_decode(c, content, l->document, error);
}

static glaise_status read_other(loading *l, const chunk *c, glaise_error *error) {
    char *content = malloc(c->size + 1);
    if (!content) {
        return fail_memory(error);
    }
    content[c->size] = '\0';
    glaise_status status = chunk_unpack(c, content, error);
    if (status == GLAISE_OK) {
        status = (chunk_is(c, TAG_GRID)    ? read_grid
                  : chunk_is(c, TAG_PIECE) ? read_piece
                  : chunk_is(c, TAG_HAND)  ? read_hand
                                           : read_material)(l, c, content, error);
    }
    free(content);
    return status;
}

static glaise_status read_document(loading *l, glaise_error *error) {
    TRY(check_header(&l->file, error));
    TRY(list_chunks(l, error));
    TRY(read_bricks(l, error));
    TRY(glaise_document_create(l->file.context, &l->document, error));
    for (size_t i = 0; i < l->other_chunks.count; i++) {
        TRY(read_other(l, &l->other_chunks.items[i], error));
    }
    return GLAISE_OK;
}

static void loading_release(loading *l) {
    for (size_t i = 0; i < l->grids.count; i++) {
        grid_release(&l->grids.items[i]);
    }
    for (size_t i = 0; i < l->table.bricks.count; i++) {
        brick_release(l->file.context, l->table.bricks.items[i]);
    }
    free(l->grids.items);
    free(l->table.bricks.items);
    free(l->brick_chunks.items);
    free(l->other_chunks.items);
    input_release(&l->file);
}

glaise_status document_file_load(glaise_context *context, const char *path,
                                 const glaise_monitor *monitor, glaise_document **document,
                                 glaise_error *error) {
    loading l = {0};
    glaise_status status = input_open(context, path, monitor, &l.file, error);
    if (status == GLAISE_OK) {
        status = read_document(&l, error);
    }
    status = error_name_file(input_explain(&l.file, status, error), path, error);
    loading_release(&l);
    if (status != GLAISE_OK) {
        glaise_document_destroy(l.document);
    }
    *document = status == GLAISE_OK ? l.document : NULL;
    return status;
}
