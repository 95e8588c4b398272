#include "clay/brick_map.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 512 };

static struct brick_map_entry *locate(const brick_map *map, uint64_t key) {
    uint64_t mixed = (key ^ key >> 29) * UINT64_C(0x9E3779B97F4A7C15);
    size_t i = (size_t)(mixed >> 32) & (map->capacity - 1);
    while (map->entries[i].key != key && map->entries[i].key != 0) {
        i = (i + 1) & (map->capacity - 1);
    }
    return &map->entries[i];
}

static bool grow(brick_map *map) {
    brick_map grown = {NULL, map->capacity ? map->capacity * 4 : FIRST_CAPACITY, map->count};
    grown.entries = calloc(grown.capacity, sizeof *grown.entries);
    if (!grown.entries) {
        return false;
    }
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->entries[i].key) {
            *locate(&grown, map->entries[i].key) = map->entries[i];
        }
    }
    free(map->entries);
    *map = grown;
    return true;
}

uint32_t *brick_map_insert(brick_map *map, int3 at) {
    if (2 * map->count >= map->capacity && !grow(map)) {
        return NULL;
    }
    struct brick_map_entry *entry = locate(map, brick_key(at));
    if (!entry->key) {
        *entry = (struct brick_map_entry){brick_key(at), BRICK_MAP_ABSENT};
        map->count++;
    }
    return &entry->value;
}

uint32_t brick_map_find(const brick_map *map, int3 at) {
    const struct brick_map_entry *entry = map->count ? locate(map, brick_key(at)) : NULL;
    return entry && entry->key ? entry->value : BRICK_MAP_ABSENT;
}

void brick_map_release(brick_map *map) {
    free(map->entries);
    *map = (brick_map){0};
}
