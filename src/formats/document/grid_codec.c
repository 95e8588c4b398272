#include "formats/document/grid_codec.h"

#include "base/memory.h"
#include "formats/bytes.h"

#include <xxhash.h>

enum {
    FIRST_SLOT_COUNT = 1 << 10,
    MAX_TILE_LEVEL = 8,
    TILE_ALIGNMENT = 0x26666, // that of the grid's tree, in which a tile is then a single link
    KIND_BRICK = 0,           // the kinds after it are solid tiles, of level 0 and up
    COLUMNS = 4,              // x, y, z and the brick, each as its step from the entry before
};

typedef struct grid_entry {
    uint32_t columns[COLUMNS];
    unsigned char kind;
} grid_entry;

typedef struct grid_listing {
    brick_table *table;
    ARRAY(grid_entry) entries;
    uint32_t last_brick;
} grid_listing;

static uint32_t *find_slot(const brick_table *table, const brick *b) {
    for (uint64_t hash = XXH3_64bits(b->cells, sizeof b->cells);; hash++) {
        uint32_t *slot = &table->slots[hash & (table->slot_count - 1)];
        const brick *held = *slot ? table->bricks.items[*slot - 1] : b;
        if (held == b ||
            (held->mass == b->mass && memcmp(held->cells, b->cells, sizeof b->cells) == 0)) {
            return slot;
        }
    }
}

static bool grow_slots(brick_table *table) {
    free(table->slots);
    table->slot_count = table->slot_count ? 8 * table->slot_count : FIRST_SLOT_COUNT;
    table->slots = calloc(table->slot_count, sizeof *table->slots);
    for (size_t i = 0; table->slots && i < table->bricks.count; i++) {
        *find_slot(table, table->bricks.items[i]) = (uint32_t)i + 1;
    }
    return table->slots != NULL;
}

static bool table_add(brick_table *table, const brick *b, uint32_t *index) {
    if (2 * table->bricks.count >= table->slot_count && !grow_slots(table)) {
        return false;
    }
    uint32_t *slot = find_slot(table, b);
    if (!*slot && ARRAY_PUSH(&table->bricks, b)) {
        *slot = (uint32_t)table->bricks.count;
    }
    *index = *slot - 1;
    return *slot != 0;
}

static grid_step list_region(void *user, grid_region region) {
    grid_listing *listing = user;
    if (!region.content || region.content == &brick_empty) {
        return region.content ? GRID_SKIP : GRID_ENTER;
    }
    unsigned char kind = KIND_BRICK;
    if (region.content == &brick_solid) {
        for (int32_t side = int_box_size(region.box).x; side; side /= 4) {
            kind++;
        }
    } else if (!table_add(listing->table, region.content, &listing->last_brick)) {
        return GRID_STOP;
    }
    int3 at = region.box.min;
    grid_entry entry = {{(uint32_t)at.x, (uint32_t)at.y, (uint32_t)at.z, listing->last_brick},
                        kind};
    return ARRAY_PUSH(&listing->entries, entry) ? GRID_SKIP : GRID_STOP;
}

static size_t column_offset(size_t count, size_t column, size_t entry) {
    return count + sizeof(uint32_t) * (column * count + entry);
}

glaise_status grid_encode(const grid *g, brick_table *table, char **content, size_t *size,
                          glaise_error *error) {
    grid_listing listing = {.table = table};
    bool listed = grid_walk(g, grid_extent(), list_region, &listing);
    size_t count = listing.entries.count;
    *size = count * GRID_ENTRY_SIZE;
    *content = listed ? array_allocate(count, GRID_ENTRY_SIZE) : NULL;
    grid_entry previous = {{0}, 0};
    for (size_t i = 0; *content && i < count; previous = listing.entries.items[i++]) {
        const grid_entry *entry = &listing.entries.items[i];
        (*content)[i] = (char)entry->kind;
        for (size_t column = 0; column < COLUMNS; column++) {
            store_u32(*content + column_offset(count, column, i),
                      entry->columns[column] - previous.columns[column]);
        }
    }
    free(listing.entries.items);
    return *content ? GLAISE_OK : fail_memory(error);
}

// Empty if the entry is not an aligned cube within the grid's extent.
static int_box entry_box(const grid_entry *entry) {
    int3 at = {(int32_t)entry->columns[0], (int32_t)entry->columns[1], (int32_t)entry->columns[2]};
    int level = entry->kind == KIND_BRICK ? 0 : entry->kind - 1;
    if (level > MAX_TILE_LEVEL || !int_box_contains(grid_extent(), (int_box){at, at})) {
        return int_box_none();
    }
    int32_t last = (1 << 2 * level) - 1;
    int3 biased = int3_offset(at, TILE_ALIGNMENT);
    int_box box = {at, int3_offset(at, last)};
    bool aligned = ((biased.x | biased.y | biased.z) & last) == 0;
    return aligned && int_box_contains(grid_extent(), box) ? box : int_box_none();
}

// A surface of n bricks encloses at most n to the 1.5 (Loomis and Whitney). Without this bound, a
// few bytes could state a solid too large to mesh, or to weigh in 64 bits.
static double most_filled(size_t entries) {
    const double always_allowed = 1 << 24;
    return always_allowed + pow((double)entries, 1.5);
}

static glaise_status put_entry(const chunk *c, const grid_entry *entry, const brick_table *table,
                               grid *g, double *filled, glaise_error *error) {
    int_box box = entry_box(entry);
    if (int_box_is_empty(box)) {
        return chunk_damaged(c, "clay lies out of place", error);
    }
    double side = int_box_size(box).x;
    *filled += side * side * side;
    if (*filled > most_filled(c->size / GRID_ENTRY_SIZE)) {
        return chunk_damaged(c, "solid clay has no surface around it", error);
    }
    bool stored;
    if (entry->kind != KIND_BRICK) {
        stored = grid_fill(g, box, &brick_solid);
    } else if (entry->columns[3] < table->bricks.count) {
        stored = grid_put(g, box.min, brick_share(table->bricks.items[entry->columns[3]]));
    } else {
        return chunk_damaged(c, "a brick is missing", error);
    }
    return stored ? GLAISE_OK : memory_exhausted(g->context, error);
}

glaise_status grid_decode(const chunk *c, const char *content, const brick_table *table, grid *g,
                          glaise_error *error) {
    if (c->size % GRID_ENTRY_SIZE) {
        return chunk_damaged(c, "a grid has the wrong size", error);
    }
    size_t count = c->size / GRID_ENTRY_SIZE;
    grid_entry entry = {{0}, 0};
    double filled = 0;
    for (size_t i = 0; i < count; i++) {
        entry.kind = (unsigned char)content[i];
        for (size_t column = 0; column < COLUMNS; column++) {
            entry.columns[column] += load_u32(content + column_offset(count, column, i));
        }
        TRY(put_entry(c, &entry, table, g, &filled, error));
    }
    return GLAISE_OK;
}
