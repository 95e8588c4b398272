#include "base/pool.h"

#include "base/error.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>

enum {
    // A press runs many short passes, and waking a thread takes as long as one of them. So idle
    // threads poll for about a tenth of a millisecond before they sleep.
    POLLS_BEFORE_SLEEP = 4000,
    PROGRESS_REPORTS = 32,
    LEAST_RANGES_PER_BATCH = 8, // for each thread, so that none waits long at a batch's end
};

typedef struct batch {
    parallel_task *task;
    void *job;
    size_t begin, end, grain;
} batch;

typedef struct worker {
    struct pool *pool;
    pthread_t thread;
    int index;
} worker;

struct pool {
    batch batch;
    atomic_long unclaimed; // ranges of the batch that no thread has taken; may fall below zero
    atomic_long unfinished;
    atomic_int sleepers;
    atomic_bool stopping;
    atomic_flag busy;
    pthread_mutex_t mutex;
    pthread_cond_t wake;
    int worker_count;
    worker workers[];
};

static void relax(void) {
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

static size_t range_count(const batch *work) {
    return (work->end - work->begin + work->grain - 1) / work->grain;
}

static void run_range(const batch *work, size_t range, int worker_index) {
    size_t begin = work->begin + range * work->grain;
    size_t end = work->end - begin < work->grain ? work->end : begin + work->grain;
    work->task(work->job, begin, end, worker_index);
}

// The batch is read only after a claim succeeds, and it cannot change until that range is finished.
static void run_unclaimed(struct pool *pool, int worker_index) {
    for (long left; (left = atomic_fetch_sub(&pool->unclaimed, 1)) > 0;) {
        run_range(&pool->batch, range_count(&pool->batch) - (size_t)left, worker_index);
        atomic_fetch_sub(&pool->unfinished, 1);
    }
}

static bool is_wanted(struct pool *pool) {
    return atomic_load(&pool->unclaimed) > 0 || atomic_load(&pool->stopping);
}

static void wait_until_wanted(struct pool *pool) {
    for (int poll = 0; poll < POLLS_BEFORE_SLEEP; poll++) {
        if (is_wanted(pool)) {
            return;
        }
        relax();
    }
    pthread_mutex_lock(&pool->mutex);
    atomic_fetch_add(&pool->sleepers, 1);
    if (!is_wanted(pool)) {
        pthread_cond_wait(&pool->wake, &pool->mutex);
    }
    atomic_fetch_sub(&pool->sleepers, 1);
    pthread_mutex_unlock(&pool->mutex);
}

static void wake_sleepers(struct pool *pool) {
    if (atomic_load(&pool->sleepers) > 0) {
        pthread_mutex_lock(&pool->mutex);
        pthread_cond_broadcast(&pool->wake);
        pthread_mutex_unlock(&pool->mutex);
    }
}

static void *worker_main(void *argument) {
    worker *self = argument;
    while (!atomic_load(&self->pool->stopping)) {
        run_unclaimed(self->pool, self->index);
        wait_until_wanted(self->pool);
    }
    return NULL;
}

static void run_batch(struct pool *pool, batch work) {
    size_t ranges = range_count(&work);
    if (ranges < 2 || pool->worker_count == 0 || atomic_flag_test_and_set(&pool->busy)) {
        for (size_t range = 0; range < ranges; range++) {
            run_range(&work, range, 0);
        }
        return;
    }
    pool->batch = work;
    atomic_store(&pool->unfinished, (long)ranges);
    atomic_store(&pool->unclaimed, (long)ranges);
    wake_sleepers(pool);
    run_unclaimed(pool, 0);
    for (size_t poll = 0; atomic_load(&pool->unfinished) > 0; poll++) {
        if (poll < POLLS_BEFORE_SLEEP) {
            relax();
        } else {
            sched_yield();
        }
    }
    atomic_flag_clear(&pool->busy);
}

void parallel_for(glaise_context *context, size_t count, size_t grain, parallel_task *task,
                  void *job) {
    run_batch(context->pool, (batch){task, job, 0, count, grain});
}

glaise_status parallel_for_monitored(glaise_context *context, size_t count, size_t grain,
                                     parallel_task *task, void *job, const char *stage,
                                     const glaise_monitor *monitor, glaise_error *error) {
    size_t ranges = count / grain / (monitor && monitor->progress ? PROGRESS_REPORTS : 1) + 1;
    size_t least = (size_t)context->threads * LEAST_RANGES_PER_BATCH;
    size_t step = (ranges < least ? least : ranges) * grain;
    for (size_t begin = 0; begin < count; begin += step) {
        TRY(monitor_progress(monitor, stage, (double)begin / (double)count, error));
        size_t end = count - begin < step ? count : begin + step;
        run_batch(context->pool, (batch){task, job, begin, end, grain});
    }
    return GLAISE_OK;
}

struct pool *pool_create(int threads) {
    struct pool *pool = calloc(1, sizeof *pool + (size_t)threads * sizeof(worker));
    if (!pool) {
        return NULL;
    }
    atomic_flag_clear(&pool->busy);
    pthread_mutex_init(&pool->mutex, NULL);
    pthread_cond_init(&pool->wake, NULL);
    for (; pool->worker_count < threads - 1; pool->worker_count++) {
        worker *next = &pool->workers[pool->worker_count];
        *next = (worker){.pool = pool, .index = pool->worker_count + 1};
        if (pthread_create(&next->thread, NULL, worker_main, next) != 0) {
            pool_destroy(pool);
            return NULL;
        }
    }
    return pool;
}

void pool_destroy(struct pool *pool) {
    atomic_store(&pool->stopping, true);
    wake_sleepers(pool);
    for (int i = 0; i < pool->worker_count; i++) {
        pthread_join(pool->workers[i].thread, NULL);
    }
    pthread_cond_destroy(&pool->wake);
    pthread_mutex_destroy(&pool->mutex);
    free(pool);
}
