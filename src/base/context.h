#pragma once

#include <glaise/base.h>

#include <stdatomic.h>

/// The working memory of a job on a mesh.
typedef struct memory_need {
    double fixed, per_triangle;
} memory_need;

struct glaise_context {
    struct pool *pool;
    int threads;
    bool avx2;
    size_t memory_limit;
    atomic_size_t memory_used;
    _Atomic uint64_t serial; ///< counts up, for things that must be told apart
    memory_need planned;     ///< for what will be done with the clay, so that refusals come early
};
