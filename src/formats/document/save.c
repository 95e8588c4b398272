#include "base/pool.h"
#include "clay/clay.h"
#include "formats/bytes.h"
#include "formats/document/brick_codec.h"
#include "formats/document/document_file.h"
#include "formats/document/grid_codec.h"
#include "formats/document/hand_codec.h"
#include "formats/document/material_codec.h"
#include "formats/output.h"
#include "scene/document.h"

enum { GRIDS_PER_PIECE = 1 + LAYER_COUNT };

typedef struct encoded_grid {
    char *content;
    size_t size;
} encoded_grid;

typedef struct saving {
    const glaise_document *document;
    const glaise_monitor *monitor;
    brick_table table;
    encoded_grid *grids; // for each piece, its shape and its layers. An empty layer has no content
    uint32_t grids_written;
    packed_chunk *brick_chunks;
    size_t brick_chunk_count;
    size_t chunks_written;
} saving;

static packed_chunk pack_brick_chunk(const brick_table *table, size_t number) {
    size_t first = number * BRICKS_PER_CHUNK, left = table->bricks.count - first;
    size_t count = left < BRICKS_PER_CHUNK ? left : BRICKS_PER_CHUNK;
    unsigned char *content = array_allocate(count, CODED_BRICK_SIZE);
    if (!content) {
        return (packed_chunk){NULL, 0};
    }
    for (size_t i = 0; i < count; i++) {
        brick_encode(table->bricks.items[first + i]->cells, content, i, count);
    }
    packed_chunk packed = chunk_pack(TAG_BRICKS, number, content, count * CODED_BRICK_SIZE);
    free(content);
    return packed;
}

static void pack_bricks(void *job, size_t begin, size_t end, int worker) {
    (void)worker;
    saving *s = job;
    for (size_t number = begin; number < end; number++) {
        s->brick_chunks[number] = pack_brick_chunk(&s->table, number);
    }
}

static glaise_status encode(saving *s, glaise_error *error) {
    const glaise_document *document = s->document;
    s->grids = calloc(document->pieces.count * GRIDS_PER_PIECE + 1, sizeof *s->grids);
    if (!s->grids) {
        return fail_memory(error);
    }
    for (size_t i = 0; i < document->pieces.count * GRIDS_PER_PIECE; i++) {
        const clay_state *state = &document->pieces.items[i / GRIDS_PER_PIECE].clay->now;
        size_t own = i % GRIDS_PER_PIECE;
        const grid *g = own ? &state->layers[own - 1] : &state->grid;
        if (!own || !grid_is_empty(g)) {
            TRY(grid_encode(g, &s->table, &s->grids[i].content, &s->grids[i].size, error));
        }
    }
    size_t count = (s->table.bricks.count + BRICKS_PER_CHUNK - 1) / BRICKS_PER_CHUNK;
    s->brick_chunks = calloc(count + 1, sizeof *s->brick_chunks);
    if (!s->brick_chunks) {
        return fail_memory(error);
    }
    s->brick_chunk_count = count;
    return parallel_for_monitored(document->context, count, 1, pack_bricks, s, "saving", s->monitor,
                                  error);
}

static glaise_status write_packed(saving *s, packed_chunk packed, FILE *stream,
                                  glaise_error *error) {
    if (!packed.bytes) {
        return fail_memory(error);
    }
    fwrite(packed.bytes, 1, packed.size, stream);
    s->chunks_written++;
    return GLAISE_OK;
}

static glaise_status write_chunk(saving *s, const char *tag, const char *content, size_t size,
                                 FILE *stream, glaise_error *error) {
    packed_chunk packed = chunk_pack(tag, s->chunks_written, content, size);
    glaise_status status = write_packed(s, packed, stream, error);
    free(packed.bytes);
    return status;
}

static glaise_status write_piece(saving *s, size_t index, FILE *stream, glaise_error *error) {
    const piece *p = &s->document->pieces.items[index];
    size_t size = PIECE_HEADER_SIZE + strlen(p->name);
    char *content = malloc(size);
    if (!content) {
        return fail_memory(error);
    }
    char *end =
        store_u64(store_double(content, p->clay->now.cell), (uint64_t)p->clay->now.grid.mass);
    store_text(store_u32(end, s->grids_written), p->name);
    glaise_status status = write_chunk(s, TAG_PIECE, content, size, stream, error);
    free(content);
    return status;
}

static glaise_status write_material(saving *s, const glaise_clay *clay, FILE *stream,
                                    glaise_error *error) {
    size_t size;
    char *content = material_encode(clay, s->grids_written + 1, &size);
    if (!content) {
        return fail_memory(error);
    }
    glaise_status status = write_chunk(s, TAG_MATERIAL, content, size, stream, error);
    free(content);
    return status;
}

static glaise_status write_whole_piece(saving *s, size_t index, FILE *stream, glaise_error *error) {
    uint32_t count = 0;
    for (size_t i = index * GRIDS_PER_PIECE; i < (index + 1) * GRIDS_PER_PIECE; i++) {
        if (s->grids[i].content) {
            TRY(write_chunk(s, TAG_GRID, s->grids[i].content, s->grids[i].size, stream, error));
            count++;
        }
    }
    TRY(write_piece(s, index, stream, error));
    const glaise_clay *clay = s->document->pieces.items[index].clay;
    if (material_is_worth_saving(clay)) {
        TRY(write_material(s, clay, stream, error));
    }
    s->grids_written += count;
    return GLAISE_OK;
}

static glaise_status write_document(void *user, FILE *stream, glaise_error *error) {
    saving *s = user;
    TRY(encode(s, error));
    char header[DOCUMENT_HEADER_SIZE];
    store_u32(store_text(header, DOCUMENT_SIGNATURE), DOCUMENT_VERSION);
    fwrite(header, 1, sizeof header, stream);
    for (size_t i = 0; i < s->brick_chunk_count; i++) {
        TRY(write_packed(s, s->brick_chunks[i], stream, error));
    }
    for (size_t i = 0; i < s->document->pieces.count; i++) {
        TRY(write_whole_piece(s, i, stream, error));
    }
    for (glaise_side side = GLAISE_RIGHT; side <= GLAISE_LEFT; side++) {
        const glaise_hand_pose *pose = glaise_document_hand(s->document, side);
        if (pose) {
            char content[CODED_HAND_SIZE];
            hand_encode(pose, content);
            TRY(write_chunk(s, TAG_HAND, content, sizeof content, stream, error));
        }
    }
    return write_chunk(s, TAG_END, "", 0, stream, error);
}

glaise_status document_file_save(const glaise_document *document, const char *path,
                                 const glaise_monitor *monitor, glaise_error *error) {
    saving s = {.document = document, .monitor = monitor};
    glaise_status status = output_write(path, write_document, &s, error);
    for (size_t i = 0; s.grids && i < document->pieces.count * GRIDS_PER_PIECE; i++) {
        free(s.grids[i].content);
    }
    for (size_t i = 0; i < s.brick_chunk_count; i++) {
        free(s.brick_chunks[i].bytes);
    }
    free(s.grids);
    free(s.brick_chunks);
    free(s.table.bricks.items);
    free(s.table.slots);
    return status;
}
