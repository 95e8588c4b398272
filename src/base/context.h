#pragma once

#include <glaise/base.h>

#include <stdatomic.h>

struct glaise_context {
    struct pool *pool;
    int threads;
    bool avx2;
    size_t memory_limit;
    atomic_size_t memory_used;
};
