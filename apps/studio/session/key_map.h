// Numbers the keys of patches in the order in which they first come.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Zero-initialise one, and free its `slots`.
typedef struct key_map {
    struct key_slot *slots;
    size_t count, capacity;
} key_map;

/// A new key gets the count so far. False if memory ran out.
bool key_map_number(key_map *map, uint64_t key, size_t *number);
