#include "session/key_map.h"

#include <stdlib.h>

enum { LEAST_SLOTS = 256 };

typedef struct key_slot {
    uint64_t key;
    size_t rank; // the number plus one; 0 in a free slot
} key_slot;

static key_slot *find_slot(const key_map *map, uint64_t key) {
    uint64_t mixed = (key ^ key >> 29) * 0x9e3779b97f4a7c15U;
    size_t at = (size_t)(mixed >> 32) & (map->capacity - 1);
    while (map->slots[at].rank && map->slots[at].key != key) {
        at = (at + 1) & (map->capacity - 1);
    }
    return &map->slots[at];
}

static bool grow(key_map *map) {
    size_t capacity = map->capacity ? 2 * map->capacity : LEAST_SLOTS;
    key_map grown = {calloc(capacity, sizeof(key_slot)), map->count, capacity};
    if (!grown.slots) {
        return false;
    }
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->slots[i].rank) {
            *find_slot(&grown, map->slots[i].key) = map->slots[i];
        }
    }
    free(map->slots);
    *map = grown;
    return true;
}

bool key_map_number(key_map *map, uint64_t key, size_t *number) {
    if (2 * map->count >= map->capacity && !grow(map)) {
        return false;
    }
    key_slot *slot = find_slot(map, key);
    if (!slot->rank) {
        *slot = (key_slot){key, ++map->count};
    }
    *number = slot->rank - 1;
    return true;
}
