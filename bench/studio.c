// The studio without its window: from a pointer event until its patches have reached the UI thread,
// with the default tool and size, on a ball of a million triangles.
#include "bench.h"

#include "input/input.h"

#include <semaphore.h>
#include <time.h>

enum { STROKES = 20, WIDE_STROKES = 3, MOVES = 50, EVENTS = STROKES * (MOVES + 1) };

static const double CELL = 0.245; // gives the new ball a million triangles
static const double LEAST_TRIANGLES = 1e6;
static const double PIXELS_PER_MOVE = 5;
static const double EVENT_PERIOD = 8; // milliseconds: a mouse at 125 Hz

typedef struct studio {
    session *session;
    studio_input *input;
    view_camera camera;
    sem_t news;
    size_t patches;
} studio;

static void wake(void *user) {
    sem_post(&((studio *)user)->news);
}

static void count_patches(void *user, piece_id piece, const glaise_patch *patches, size_t count) {
    (void)piece;
    (void)patches;
    ((studio *)user)->patches += count;
}

static void fail_on_failure(void *user, bool is_failure, const char *text) {
    (void)user;
    if (is_failure) {
        bench_fail(text);
    }
}

static void take_news(studio *s) {
    session_listener listener = {.patches = count_patches, .message = fail_on_failure, .user = s};
    if (session_poll(s->session, &listener)) {
        input_refresh(s->input);
    }
}

static void settle(studio *s) {
    session_wait(s->session);
    take_news(s);
}

static double time_event(studio *s, const pointer_event *event, bool is_first) {
    s->patches = 0;
    double start = now();
    if (is_first) {
        input_press(s->input, BUTTON_LEFT, event);
    } else {
        input_motion(s->input, event);
    }
    struct timespec patience = {.tv_sec = time(NULL) + 5};
    while (s->patches == 0) {
        if (sem_timedwait(&s->news, &patience) != 0) {
            bench_fail("a move of the pointer changed nothing");
        }
        take_news(s);
    }
    double taken = now() - start;
    nanosleep(&(struct timespec){.tv_nsec = (long)(1e6 * fmax(EVENT_PERIOD - taken, 0))}, NULL);
    return taken;
}

// Arcs all over the ball, which cross each other.
static void time_stroke(studio *s, int stroke, double times[MOVES + 1]) {
    s->camera.azimuth = 0.7 * stroke;
    double heading = 2.4 * stroke;
    pointer_event event = {.x = s->camera.width / 2 - 100 * cos(heading),
                           .y = s->camera.height / 2 - 100 * sin(heading)};
    for (int move = 0; move <= MOVES; move++) {
        times[move] = time_event(s, &event, move == 0);
        event.x += PIXELS_PER_MOVE * cos(heading + 0.02 * move);
        event.y += PIXELS_PER_MOVE * sin(heading + 0.02 * move);
    }
    input_interrupt(s->input);
    settle(s);
}

void bench_studio(void) {
    studio s = {.camera = view_camera_make(1280, 800)};
    sem_init(&s.news, 0, 0);
    session_def def = {.wake = wake, .user = &s, .threads = glaise_context_threads(bench_context)};
    must(session_create(&def, &s.session, &bench_error));
    s.input = input_create(s.session, &s.camera);
    if (!s.input) {
        bench_fail("out of memory");
    }
    session_new(s.session, SESSION_BALL);
    session_set_cell(s.session, CELL);
    settle(&s);
    double triangles = (double)session_now(s.session)->active->triangles;
    if (triangles < LEAST_TRIANGLES) {
        bench_fail("the ball has under a million triangles");
    }
    double times[EVENTS];
    double firsts[STROKES];
    for (int stroke = 0; stroke < STROKES; stroke++) {
        time_stroke(&s, stroke, times + stroke * (MOVES + 1));
        firsts[stroke] = times[stroke * (MOVES + 1)];
    }
    report("studio, input to mesh: median, ms", quantile(times, EVENTS, 0.5), AT_MOST, 8,
           "%.2f million triangles, radius %.0f cells", triangles / 1e6,
           input_settings(s.input)->radius / CELL);
    report("studio, input to mesh: 99th percentile, ms", quantile(times, EVENTS, 0.99), AT_MOST, 16,
           "a stroke's first event takes %.1f ms", quantile(firsts, STROKES, 0.5));
    input_settings(s.input)->radius = TOOLS[TOOL_PRESS].size;
    for (int stroke = 0; stroke < WIDE_STROKES; stroke++) {
        time_stroke(&s, STROKES + stroke, times + stroke * (MOVES + 1));
    }
    size_t count = WIDE_STROKES * (MOVES + 1);
    report("studio, twice that radius: median, ms", quantile(times, count, 0.5), AT_MOST, FRAME,
           "99th percentile %.1f ms", quantile(times, count, 0.99));
    input_destroy(s.input);
    session_destroy(s.session, true);
    sem_destroy(&s.news);
}
