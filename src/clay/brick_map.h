// A hash table from a brick's place to a number.
#pragma once

#include "clay/brick.h"

#define BRICK_MAP_ABSENT UINT32_MAX

/// Zero-initialise one.
typedef struct brick_map {
    struct brick_map_entry {
        uint64_t key; ///< 0 for a free entry
        uint32_t value;
    } * entries;
    size_t capacity, count;
} brick_map;

/// The value at a place, which starts as BRICK_MAP_ABSENT. NULL if memory ran out.
uint32_t *brick_map_insert(brick_map *map, int3 at);

/// BRICK_MAP_ABSENT if there is none.
uint32_t brick_map_find(const brick_map *map, int3 at);

void brick_map_release(brick_map *map);
