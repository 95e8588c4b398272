#include "base/pool.h"
#include "support/clay.h"

#include <pthread.h>

enum { ITEMS = 1000, ROUNDS = 200, THREADS = 4 };

typedef struct counting {
    glaise_context *context;
    int visits[ITEMS];
    atomic_int running[THREADS];
    atomic_bool clashed;
} counting;

static void visit(void *user, size_t begin, size_t end, int worker) {
    counting *job = user;
    if (atomic_fetch_add(&job->running[worker], 1) != 0) {
        job->clashed = true;
    }
    for (size_t i = begin; i < end; i++) {
        job->visits[i]++;
    }
    atomic_fetch_sub(&job->running[worker], 1);
}

static void *run_rounds(void *user) {
    counting *job = user;
    for (size_t round = 0; round < ROUNDS; round++) {
        parallel_for(job->context, ITEMS, 1 + round % 70, visit, job);
    }
    return NULL;
}

TEST(every_item_is_done_once_even_with_two_callers) {
    glaise_context *context = make_context(THREADS, false);
    static counting jobs[2];
    jobs[0].context = jobs[1].context = context;
    pthread_t other;
    REQUIRE(pthread_create(&other, NULL, run_rounds, &jobs[1]) == 0);
    run_rounds(&jobs[0]);
    pthread_join(other, NULL);
    for (int i = 0; i < 2 * ITEMS; i++) {
        REQUIRE(jobs[i % 2].visits[i / 2] == ROUNDS && !jobs[i % 2].clashed);
    }
    glaise_context_destroy(context);
}

static bool until_halfway(void *user, const char *stage, double fraction) {
    (void)user;
    (void)stage;
    return fraction < 0.5;
}

TEST(a_monitor_cancels_long_work) {
    static counting job;
    glaise_context *context = make_context(THREADS, false);
    glaise_monitor monitor = {.progress = until_halfway};
    CHECK_FAILS(
        parallel_for_monitored(context, ITEMS, 1, visit, &job, "counting", &monitor, &test_error),
        GLAISE_CANCELLED, "counting");
    REQUIRE(job.visits[0] == 1 && job.visits[ITEMS - 1] == 0);
    glaise_context_destroy(context);
}

TEST(a_def_from_an_earlier_release_gets_defaults_and_a_later_one_is_refused) {
    glaise_context_def def = glaise_context_defaults();
    def.threads = -7;
    glaise_context *context;
    CHECK_FAILS(glaise_context_create(&def, &context, &test_error), GLAISE_ERROR_ARGUMENT,
                "-7 threads");
    def.struct_size = offsetof(glaise_context_def, threads);
    CHECK_OK(glaise_context_create(&def, &context, &test_error));
    glaise_context_destroy(context);
    def.struct_size = sizeof def + 8;
    CHECK_FAILS(glaise_context_create(&def, &context, &test_error), GLAISE_ERROR_ARGUMENT,
                "struct_size");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_item_is_done_once_even_with_two_callers),
        cmocka_unit_test(a_monitor_cancels_long_work),
        cmocka_unit_test(a_def_from_an_earlier_release_gets_defaults_and_a_later_one_is_refused),
    };
    return RUN_TESTS(tests);
}
