// The thread pool. Work is cut into fixed ranges, so results never depend on the thread count.
#pragma once

#include "base/context.h"

/// Does items `begin` up to `end`. `worker` is below the context's thread count, and no two
/// ranges run at once with the same one: use it to pick scratch memory.
typedef void parallel_task(void *job, size_t begin, size_t end, int worker);

/// Runs `task` over `count` items in ranges of `grain`, and returns when all are done. While the
/// pool is busy with another caller, this one works alone.
void parallel_for(glaise_context *context, size_t count, size_t grain, parallel_task *task,
                  void *job);

/// The same for long work: reports progress between batches, and stops early when cancelled.
glaise_status parallel_for_monitored(glaise_context *context, size_t count, size_t grain,
                                     parallel_task *task, void *job, const char *stage,
                                     const glaise_monitor *monitor, glaise_error *error);

struct pool *pool_create(int threads);
void pool_destroy(struct pool *pool);
