// Disjoint sets over an array of parents. The smallest member stands for its set.
#pragma once

#include <stddef.h>
#include <stdint.h>

static inline void sets_start(uint32_t *parents, size_t count) {
    for (size_t i = 0; i < count; i++) {
        parents[i] = (uint32_t)i;
    }
}

static inline uint32_t sets_find(uint32_t *parents, uint32_t member) {
    while (parents[member] != member) {
        parents[member] = parents[parents[member]];
        member = parents[member];
    }
    return member;
}

static inline void sets_join(uint32_t *parents, uint32_t a, uint32_t b) {
    a = sets_find(parents, a);
    b = sets_find(parents, b);
    parents[a > b ? a : b] = a > b ? b : a;
}
